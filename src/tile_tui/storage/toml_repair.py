"""Making valid TOML of a file that someone typed, so that a wrong line costs only itself."""

import json
import re
import tomllib

from tile_tui.game.text import unify_spacing

SKIPPED = "# Skipped line "
_LONGEST_VALUE_LINES = 100
_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_CLOSING = re.compile(r"[\]}]|'{3}|\"{3}")
# `*+` never gives characters back, so a long run of spaces is scanned only once.
_HEADING = re.compile(r"""\s*\[+\s*+["']?(?P<name>[^\[\]"'=]*+)["']?\s*\]+\s*(#.*)?""")
_ASSIGNMENT = re.compile(
    r"""\s*+["']?(?P<name>[\w .-]{1,100}?)["']?\s*[=:](?P<value>.*?)(?P<comment>\s[#;].*|\b#.*)?"""
)


def repaired(lines: list[str]) -> list[str]:
    """A line for each line, without line ends. One that cannot be read begins with `SKIPPED`."""
    if not _error_in(lines):
        return lines
    lines = [unify_spacing(line).strip("\x1a") for line in lines]
    done: list[str] = []
    places: dict[tuple[str, str], range] = {}
    table = ""
    while len(done) < len(lines):
        start = len(done)
        done += _statement_at(start, lines)
        if heading := _HEADING.fullmatch(done[start]):
            table = heading["name"].strip()
            # TOML allows a table's name only once. Names are read without their spaces.
            done[start] = f"[{json.dumps(table + ' ' * start)}]"
        elif found := _ASSIGNMENT.fullmatch(done[start]):
            # Of two lines for one setting, the later one counts.
            for number in places.get((table, found["name"]), ()):
                done[number] = f"# Repeated line {number + 1}"
            places[table, found["name"]] = range(start, len(done))
    return done


def _statement_at(start: int, lines: list[str]) -> list[str]:
    statement: list[str] = []
    for line in lines[start : start + (_LONGEST_VALUE_LINES if "=" in lines[start] else 1)]:
        statement.append(line)
        if len(statement) == 1 or _CLOSING.search(line):
            if not (error := _error_in(statement)):
                return statement
            if not error.endswith("(at end of document)"):  # More lines cannot correct it.
                break
    meant = _as_meant(lines[start])
    return [meant if meant and not _error_in([meant]) else f"{SKIPPED}{start + 1}"]


def _as_meant(line: str) -> str | None:
    """Put the quotes in. These values are written alike in JSON and in TOML."""
    if heading := _HEADING.fullmatch(line):
        return f"[{json.dumps(heading['name'])}]"
    if not (found := _ASSIGNMENT.fullmatch(line)):
        return None
    text = found["value"].strip()
    value: object = text.strip(_QUOTES)
    if text.startswith("[") and text.endswith("]"):
        value = [word.strip().strip(_QUOTES) for word in text[1:-1].split(",") if word.strip()]
    name = "_".join(found["name"].split())
    comment = re.sub(r"^\s;", " #", found["comment"] or "")
    return f"{name} = {json.dumps(value, ensure_ascii=False)}{comment}"


def _error_in(lines: list[str]) -> str | None:
    try:
        # A byte that is not UTF-8 may stand in a comment. In a value it fails to encode.
        json.dumps(tomllib.loads("\n".join(lines)), ensure_ascii=False, default=str).encode()
    except (ValueError, RecursionError) as error:
        return str(error)
    return None
