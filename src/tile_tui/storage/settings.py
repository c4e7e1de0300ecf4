"""settings.toml: read forgivingly, and changed one key at a time."""

import io
import os
import re
import tomllib
from collections import deque
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from tile_tui.coach.settings import GuardSetting, Level
from tile_tui.game.game import MAX_UNDO_LEVELS
from tile_tui.game.text import decode, encode_like, unreadable
from tile_tui.game.wording import SYMBOL_CHOICES
from tile_tui.storage.files import (
    StorageError,
    cause_of,
    locked,
    make_folder,
    read_limited,
    replace_file,
)
from tile_tui.storage.paths import DEFAULT_THEME, theme_files
from tile_tui.storage.toml_repair import SKIPPED, repaired

VERSION = 1

Value = str | int | bool

_MOST_PROBLEMS = 4
_MOST_LINES = 1000
_MOST_CHARACTERS = 50_000
_MOST_DOTS = 300  # Both TOML libraries need quadratic time for dotted names.
_FORMER_LEVELS = ("auto", "256", "512", "1024", "2048")
_TRUTHS = {"yes": True, "on": True, "1": True, "no": False, "off": False, "0": False}


class Settings(NamedTuple):
    symbols: str = "auto"
    theme: str = DEFAULT_THEME
    undo_levels: int = MAX_UNDO_LEVELS
    exit_press: str = "short"
    animation: bool = True
    debug: bool = False
    keys: Mapping[str, object] = MappingProxyType({})
    """The `[keys]` table as written; the keymap checks it."""
    level: str = Level.PERSON
    clock: bool = False
    guard: str = GuardSetting.OFF

    def with_values(self, values: Mapping[str, Any]) -> "Settings":
        return self._replace(**values)


def allowed_values() -> dict[str, tuple[Value, ...]]:
    return {
        "symbols": SYMBOL_CHOICES,
        "theme": tuple(theme_files()),
        "undo_levels": tuple(range(MAX_UNDO_LEVELS + 1)),
        "exit_press": ("short", "long"),
        "animation": (True, False),
        "level": tuple(level.value for level in Level),
        "guard": tuple(setting.value for setting in GuardSetting),
        "clock": (False, True),
        "debug": (False, True),
    }


def match_value(given: object, allowed: tuple[Value, ...]) -> Value | None:
    """The allowed value that someone meant, whatever its letter case, spacing or quoting."""
    if isinstance(given, float) and given.is_integer():
        given = int(given)
    if isinstance(given, str) and given in allowed:
        return given
    text = str(given).strip().casefold()
    if isinstance(allowed[0], bool) and text in _TRUTHS:
        return _TRUTHS[text]
    spellings = (text, text.removesuffix(".tcss"))
    return next((value for value in allowed if str(value).casefold() in spellings), None)


def load_settings(path: Path) -> tuple[Settings, list[str]]:
    """The settings, with defaults for whatever is wrong, and a message for each such thing."""
    try:
        return _settings_in(path, _read(path))
    except StorageError as error:
        return Settings(), [f"{error}. Using the defaults; the file is left as it is."]


def _settings_in(path: Path, data: bytes) -> tuple[Settings, list[str]]:
    typed = _lines(path, data)
    lines = _as_toml(path, typed)
    try:
        document = tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        raise StorageError(f"{path} is not valid TOML: {error}") from None
    problems = [
        f"{path}, line {number}: {_why_skipped(typed[number - 1])}."
        for number, line in enumerate(lines, 1)
        if line == f"{SKIPPED}{number}"
    ]
    values: dict[str, Any] = {"keys": {}}
    allowed = allowed_values()
    for table, written in _entries(document):
        try:
            _take(written, table[written], allowed, values)
        except ValueError as problem:
            problems.append(f"{path}{_line_of(written, lines)}: {problem}.")
    if (more := len(problems) - _MOST_PROBLEMS) > 1:
        problems[_MOST_PROBLEMS:] = [f"{path}: {more} more lines are wrong."]
    return Settings().with_values(values), problems


def _why_skipped(line: str) -> str:
    if re.search("[\udc80-\udcff]", line):
        return "this line is not UTF-8, and is skipped; save the file as UTF-8"
    return 'this is not a line such as theme = "light", and is skipped'


def _line_of(name: str, lines: list[str]) -> str:
    starts = re.compile(rf"""[\s\["']*{re.escape(name)}\W""").match
    return next((f", line {number}" for number, line in enumerate(lines, 1) if starts(line)), "")


def _entries(document: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    """Each setting as its table and name. One that is added below `[keys]` still counts."""
    for written, value in document.items():
        yield document, written
        if plain_name(written) == "keys" and isinstance(value, dict):
            yield from ((value, name) for name in value if _is_setting(name, value[name]))


def _is_setting(name: str, given: object) -> bool:
    """`guard` is also the name of an action, and then its value is a key or a list of keys."""
    if plain_name(name) == "guard":
        return str(given).strip().lower() in (*GuardSetting, "true", "false", "yes", "no", "on")
    return plain_name(name) in Settings._fields


def _take(
    written: str, given: object, allowed: dict[str, tuple[Value, ...]], values: dict[str, Any]
) -> None:
    key = plain_name(written)
    if key == "keys":
        if not isinstance(given, dict):
            raise ValueError('keys must be a [keys] table, with lines such as undo = ["z"]')
        values[key] |= {n: keys for n, keys in given.items() if not _is_setting(n, keys)}
    elif key == "version":
        if str(given).strip() != str(VERSION):
            raise ValueError(f"version {_show(given)} is newer or unknown; reading it as {VERSION}")
    elif key not in allowed:
        raise ValueError(f"{_show(written)} is not a setting; use {', '.join(allowed)} or keys")
    elif key == "guard" and (is_on := match_value(given, (False, True))) is not None:
        values[key] = GuardSetting.BLUNDERS if is_on else GuardSetting.OFF  # It was once a switch.
    elif key == "level" and match_value(given, _FORMER_LEVELS):
        values[key] = Level.PERSON
    elif (value := match_value(given, allowed[key])) is not None:
        values[key] = value
    else:
        choices = ", ".join(map(_show, allowed[key]))
        used = _show(values.get(key, Settings._field_defaults[key]))
        raise ValueError(f"{key} cannot be {_show(given)}; use {choices}. Using {used}")


def save_setting(path: Path, key: str, value: Value) -> None:
    """Change one line in the file as it is now, so other windows' changes and comments survive."""
    try:
        make_folder(path.parent)
        with locked(path):
            data = _read(path)
            expected = _settings_in(path, data)[0].with_values({key: value})
            changed = encode_like(_with_setting(path, _lines(path, data), key, value), data)
            if _settings_in(path, changed)[0] != expected:
                raise ValueError(f"the file is left as it is; change {key} in it by hand")
            replace_file(path, changed)
    except (OSError, ValueError) as error:
        raise StorageError(f"{path}: {cause_of(error)}") from None


def _with_setting(path: Path, lines: list[str], key: str, value: Value) -> str:
    import tomlkit  # It is slow to import, and most games change no setting.

    valid = _as_toml(path, lines)
    names = {plain_name(name) for _, name in _entries(tomllib.loads("\n".join(valid)))}
    # New lines go to the top, where they part no comment from the line that it describes.
    added = [f"{name} = {VERSION}" for name in ("version", key) if name not in names]
    top = 1 if valid and re.match(r"version\b", valid[0]) else 0
    document = tomlkit.parse("".join(f"{line}\n" for line in valid[:top] + added + valid[top:]))
    *_, (table, name) = (entry for entry in _entries(document) if plain_name(entry[1]) == key)
    table[name] = value
    # A line that has not changed is written as it was typed, even if it had to be repaired.
    typed = {line: deque[str]() for line in valid}
    for line, original in zip(valid, lines, strict=True):
        typed[line].append(original)
    end = "\r\n" if lines and lines[0].endswith("\r\n") else "\n"
    *written, _ = document.as_string().split("\n")
    kept = [typed[line].popleft() if typed.get(line) else line + end for line in written]
    *body, last = kept
    return "".join(line if line.endswith(("\r", "\n")) else line + end for line in body) + last


def plain_name(written: str) -> str:
    return re.sub(r"[-\s]+", "_", written.strip().lower())


def _read(path: Path) -> bytes:
    return read_limited(path, 1) if os.path.exists(path) else b""  # noqa: PTH110 (never raises)


def _lines(path: Path, data: bytes) -> list[str]:
    """Each line keeps its line end, so that joining the lines gives the same file."""
    try:
        return io.StringIO(decode(data), newline="").readlines()
    except UnicodeError as error:
        raise StorageError(f"{path}: {unreadable(error)}") from None


def _as_toml(path: Path, lines: list[str]) -> list[str]:
    if len(lines) > _MOST_LINES or sum(map(len, lines)) > _MOST_CHARACTERS:
        limits = f"{_MOST_LINES:,} lines or {_MOST_CHARACTERS:,} characters"
        raise StorageError(f"{path} is past the limit of {limits}")
    if sum(line.count(".") for line in lines if not line.lstrip().startswith("#")) > _MOST_DOTS:
        raise StorageError(f"{path} is past the limit of {_MOST_DOTS} dots outside comment lines")
    return repaired([line.rstrip("\r\n") for line in lines])


def _show(value: object) -> str:
    text = f'"{value}"' if isinstance(value, str) else str(value).lower()
    return text if len(text) <= 40 else text[:37] + "..."
