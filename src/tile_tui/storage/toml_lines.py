"""TOML, one statement at a time, so that each can be reported or replaced by its lines.

Every statement of a valid file goes through tomllib. Only what that refuses is read as it was
probably meant, and costs no more than its own line.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from tile_tui.game.text import unify_spacing

# These keep the time short, whatever is in the file. tomllib is quadratic in a key's dots.
MAX_STATEMENTS = 1000
_MOST_DOTS = 2000
_MOST_FALSE_STARTS = 20
_LONGEST_GUESSED_LINE = 2000

_TOKEN = r"""(?sx)
    "{3}(?:\\.|[^\\])*?"{3,5} | '{3}.*?'{3,5} | "(?:\\.|[^"\\\n])*+" | '[^'\n]*+'
    | (?P<comment>\#[^\n]*) | (?P<open>[\[{]) | (?P<close>[\]}]) | (?P<end>\n)
    """
_LOOSE_HEADING = r"""(\[+)\s*["']?([^\[\]"'=]*?)["']?\s*\]+\s*(#.*)?"""
_LOOSE_ASSIGNMENT = r"""["']?([\w .-]+?)["']?\s*[=:]\s*(.*)"""
_QUOTES = "\"'\u2018\u2019\u201c\u201d"


class Statement(NamedTuple):
    lines: range
    """Counted from 0."""
    table: str | None
    """The heading that it stands under, or None at the top of the file."""
    key: str | None
    """None for a table's heading, and empty for a line that cannot be read."""
    value: object = None
    comment: str = ""


def statements(lines: list[str]) -> Iterator[Statement]:
    """`lines` are without their line ends."""
    text = "\n".join(lines) + "\n"
    table, number, offset, false_starts = None, 0, 0, 0
    while number < len(lines):
        line, taken = unify_spacing(lines[number]).strip(), 1
        if line[:1] not in ("", "#", "\x1a"):
            statement = None
            if false_starts < _MOST_FALSE_STARTS:
                source, comment = _extent(text, offset)
                statement = _as_toml(source, comment, number, table)
                false_starts += statement is None and "\n" in source
            statement = statement or _as_meant(line, number, table)
            table, taken = statement.table, len(statement.lines)
            yield statement
        offset += sum(len(line) + 1 for line in lines[number : number + taken])
        number += taken


def _extent(text: str, start: int) -> tuple[str, str]:
    """The statement that begins here, which ends outside any string or bracket; and its comment."""
    depth = 0
    for token in re.compile(_TOKEN).finditer(text, start):
        if token["open"]:
            depth += 1
        elif token["close"]:
            depth -= 1
        elif depth <= 0 and (token["end"] or token["comment"]):
            source = text[start : token.start()]
            gap = source[len(source.rstrip()) :]
            return source, gap + token["comment"] if token["comment"] else ""
    return text[start:], ""


def _as_toml(source: str, comment: str, number: int, table: str | None) -> Statement | None:
    if (parsed := _parse(source) or _parse(unify_spacing(source))) is None:
        return None
    lines = range(number, number + source.count("\n") + 1)
    ((key, value),) = parsed.items()
    if not unify_spacing(source).lstrip().startswith("["):
        return Statement(lines, table, key, value, comment)
    # `[keys.extra]` and `[[keys]]` are not the table `keys`.
    return Statement(lines, key if value == {} else source.strip(), None)


def _as_meant(line: str, number: int, table: str | None) -> Statement:
    """Read a value that lacks its quotes, or has a capital letter."""
    here = range(number, number + 1)
    if len(line) > _LONGEST_GUESSED_LINE:
        return Statement(here, table, "")
    if heading := re.fullmatch(_LOOSE_HEADING, line):
        return Statement(here, heading[2] if heading[1] == "[" else line, None)
    line, comment = re.split(r"(?=\s#)|$", line, maxsplit=1)
    if not (found := re.fullmatch(_LOOSE_ASSIGNMENT, line.strip())):
        return Statement(here, table, "")
    text = found[2]
    if len(text) > 1 and text[0] + text[-1] == "[]":
        words = [word.strip().strip(_QUOTES) for word in text[1:-1].split(",") if word.strip()]
        return Statement(here, table, found[1], words, comment)
    return Statement(here, table, found[1], text.strip(_QUOTES), comment)


def _parse(source: str) -> dict[str, Any] | None:
    import tomllib  # Most launches have no settings to read.

    with suppress(ValueError, RecursionError):
        if source.count(".") <= _MOST_DOTS and len(parsed := tomllib.loads(source)) == 1:
            return parsed
    return None
