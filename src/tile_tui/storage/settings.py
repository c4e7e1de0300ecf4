"""settings.toml: read forgivingly, and changed one key at a time."""

import io
import json
import os
import re
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from tile_tui.coach.answers import AUTO, LEVEL_CHOICES, GuardSetting
from tile_tui.game.game import MAX_UNDO_LEVELS
from tile_tui.game.text import decode, encode_like, unreadable
from tile_tui.game.wording import SYMBOL_CHOICES
from tile_tui.storage import toml_lines
from tile_tui.storage.files import (
    StorageError,
    cause_of,
    locked,
    make_folder,
    read_limited,
    replace_file,
)
from tile_tui.storage.paths import DEFAULT_THEME, theme_files

VERSION = 1

Value = str | int | bool

_MOST_PROBLEMS = 4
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
    level: str = AUTO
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
        "level": LEVEL_CHOICES,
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
        statements = _statements(path, _lines(path, _read(path)))
    except StorageError as error:
        return Settings(), [f"{error}. Using the defaults; the file is left as it is."]
    values: dict[str, object] = {}
    keys: dict[str, object] = {}
    allowed, problems = allowed_values(), []
    for statement in statements:
        try:
            _take(statement, allowed, values, keys)
        except ValueError as problem:
            problems.append(f"{path}, line {statement.lines.start + 1}: {problem}.")
    if (more := len(problems) - _MOST_PROBLEMS) > 1:
        problems[_MOST_PROBLEMS:] = [f"{path}: {more} more lines are wrong."]
    return Settings(keys=keys).with_values(values), problems


def _take(
    statement: toml_lines.Statement,
    allowed: dict[str, tuple[Value, ...]],
    values: dict[str, object],
    keys: dict[str, object],
) -> None:
    table, written, given = statement.table or "", statement.key, statement.value
    if re.search("[\udc80-\udcff]", f"{written}{_strings_in(given)}"):
        raise ValueError("this line is not UTF-8, and is skipped; save the file as UTF-8")
    if written is None:
        if plain_name(table) != "keys":
            raise ValueError(f"{_show(table)} is not a table; the only one is [keys]")
    elif not written:
        raise ValueError('this is not a line such as theme = "light", and is skipped')
    elif (key := _setting_in(statement)) is None:
        if plain_name(table) == "keys":
            keys[written] = given
    elif key == "version":
        if str(given).strip() != str(VERSION):
            raise ValueError(f"version {_show(given)} is newer or unknown; reading it as {VERSION}")
    elif key == "keys":
        if not isinstance(given, dict):
            raise ValueError('keys must be a [keys] table, with lines such as undo = ["z"]')
        keys.update(given)
    elif key not in allowed:
        raise ValueError(f"{_show(written)} is not a setting; use {', '.join(allowed)} or keys")
    elif key == "guard" and (is_on := match_value(given, (False, True))) is not None:
        values[key] = GuardSetting.BLUNDERS if is_on else GuardSetting.OFF  # It was once a switch.
    elif (value := match_value(given, allowed[key])) is not None:
        values[key] = value
    else:
        choices = ", ".join(map(_show, allowed[key]))
        used = _show(values.get(key, Settings._field_defaults[key]))
        raise ValueError(f"{key} cannot be {_show(given)}; use {choices}. Using {used}")


def _setting_in(statement: toml_lines.Statement) -> str | None:
    """A setting that is added at the end of the file falls under `[keys]`, and still counts."""
    name = plain_name(statement.key or "")
    strayed = plain_name(statement.table or "") == "keys" and name in Settings._fields
    return name if name and (strayed or statement.table is None) else None


def _strings_in(value: object) -> str:
    parts = value if isinstance(value, list) else [value]
    return "".join(part for part in parts if isinstance(part, str))


def save_setting(path: Path, key: str, value: Value) -> None:
    """Change one line in the file as it is now, so other windows' changes and comments survive."""
    try:
        make_folder(path.parent)
        with locked(path):
            data = _read(path)
            lines = _lines(path, data)
            if "version" not in map(_setting_in, _statements(path, lines)):
                _set(path, lines, "version", VERSION)
            _set(path, lines, key, value)
            replace_file(path, encode_like("".join(lines), data))
    except (OSError, ValueError) as error:
        raise StorageError(f"{path}: {cause_of(error)}") from None


def _set(path: Path, lines: list[str], key: str, value: Value) -> None:
    statements = _statements(path, lines)
    # These values are written alike in JSON and in TOML.
    line = f"{key} = {json.dumps(value, ensure_ascii=False)}"
    if own := [statement for statement in statements if _setting_in(statement) == key]:
        first, last = own[-1].lines[0], own[-1].lines[-1]
        lines[first : last + 1] = [line + own[-1].comment + _line_end(lines[last])]
        return
    if top := [statement for statement in statements if statement.table is None]:
        place = top[-1].lines.stop
    else:
        place = 0 if statements else len(lines)
    line_end = (_line_end(lines[0]) if lines else "") or "\n"
    if place and not _line_end(lines[place - 1]):
        lines[place - 1] += line_end
    lines.insert(place, line + line_end)


def _line_end(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]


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


def _statements(path: Path, lines: list[str]) -> list[toml_lines.Statement]:
    bare = [line.rstrip("\r\n") for line in lines]
    found = list(islice(toml_lines.statements(bare), toml_lines.MAX_STATEMENTS + 1))
    if len(found) > toml_lines.MAX_STATEMENTS:
        raise StorageError(f"{path} is past the limit of {toml_lines.MAX_STATEMENTS:,} settings")
    return found


def _show(value: object) -> str:
    text = f'"{value}"' if isinstance(value, str) else str(value).lower()
    return text if len(text) <= 40 else text[:37] + "..."
