"""Making valid TOML of a file that someone typed, so that a wrong line costs only itself."""

import json
import re
import tomllib

from tile_tui.game.text import unify_spacing

SKIPPED = "# Skipped line "
_LONGEST_VALUE_LINES = 100
_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_HEADING = re.compile(r"""\s*\[+\s*["']?(?P<name>[^\[\]"'=]*?)["']?\s*\]+\s*(#.*)?""")
_ASSIGNMENT = re.compile(
    r"""\s*["']?(?P<name>[\w .-]{1,100}?)["']?\s*[=:](?P<value>.*?)(?P<comment>\s[#;].*|\b#.*)?"""
)


def repaired(lines: list[str]) -> list[str]:
    """A line for each line, without line ends. One that cannot be read begins with `SKIPPED`."""
    if _is_toml(lines):
        return lines
    done: list[str] = []
    places: dict[tuple[str, str], range] = {}
    table = ""
    while len(done) < len(lines):
        start = len(done)
        done += _statement_at(start, lines)
        if heading := _HEADING.fullmatch(done[start]):
            table = heading["name"]
            # TOML allows a table's name only once. Names are read without their spaces.
            done[start] = f"[{json.dumps(table + ' ' * start)}]"
        elif found := _ASSIGNMENT.fullmatch(done[start]):
            # Of two lines for one setting, the later one counts.
            for number in places.get((table, found["name"]), ()):
                done[number] = f"# Repeated line {number + 1}"
            places[table, found["name"]] = range(start, len(done))
    return done


def _statement_at(start: int, lines: list[str]) -> list[str]:
    ahead = lines[start : start + _LONGEST_VALUE_LINES]
    line = unify_spacing(ahead[0]).strip("\x1a")
    for length in range(1, len(ahead) + 1 if "=" in line else 2):
        if _is_toml(statement := [line, *map(unify_spacing, ahead[1:length])]):
            return statement
    meant = _as_meant(line)
    return [meant if meant and _is_toml([meant]) else f"{SKIPPED}{start + 1}"]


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


def _is_toml(lines: list[str]) -> bool:
    try:
        # A byte that is not UTF-8 may stand in a comment. In a value it fails to encode.
        json.dumps(tomllib.loads("\n".join(lines)), ensure_ascii=False, default=str).encode()
    except (ValueError, RecursionError):
        return False
    return True
