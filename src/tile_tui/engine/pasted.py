"""Finding the rows and cells in a position, however it was typed or pasted."""

import json
import re
import unicodedata
from contextlib import suppress
from math import isqrt

from tile_tui.engine.cells import EMPTY, Cells
from tile_tui.engine.notation import (
    EXAMPLE,
    MIN_SIDE,
    Grid,
    PositionError,
    parse_cell,
    parse_exponent,
    parse_grid,
    quote,
)

_OPEN, _CLOSE = r"[\[({]", r"[\])}]"
_RULED_LINE = re.compile(r"(?=.*[=\u2500\u2501\u2550-])[\s|:+=\u2500-\u257f-]*")
_GATE_OR_SLASH = re.compile(r"((?<![\w.])/2(?![\w.]))|/")
_WRITTEN_EMPTY = {".", "_", "0"}
_CODE_FENCE = re.compile(r"^[ \t]*(```|~~~)[a-zA-Z]*[ \t\r]*$|`", re.MULTILINE)
_LINK = re.compile(r"(https?://)?(www\.)?2048verse\.com/p/(?P<code>[0-9a-zA-Z]+)/?([?#]\S*)?")
_ZERO_DECIMALS = re.compile(r"(?<=[0-9])\.00?(?![\w.])")
_DECIMAL_COMMA = re.compile(r"(?<![\w.,])([0-9]+),(0+)(?![\w.,])")
_BETWEEN_CELLS = re.compile(r".\t|; *[0-9;]|^ *\|.*\|.*\||-[ :]*\|[ :]*-", re.MULTILINE)
_NUMPY_EXTRAS = re.compile(r"\b(np\.|numpy\.)?array(?=\()|,\s*dtype=[\w.]+|(?<=[0-9])\.(?![\w.])")
_COMPACT_SIZES = {8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4)}
# 2048EndgameTablebase fills the rest of a 4x4 code with f, which no real board has so many of.
_PADDED_CODE = re.compile(
    "ffff([^f]{8})ffff|([^f]{3})f([^f]{3})f([^f]{3})fffff|([^f]{12})ffff", re.IGNORECASE
)
_LONGEST_POSITION = 10_000


def split_grid(text: str) -> Grid:
    text = re.sub("[\u2502\u2503\u2551]", "|", _unbracketed(text))
    lines = [line for line in _without_decimals(text).splitlines() if line.strip(" ")]
    lines = [line for line in _without_blank_header(lines) if not _RULED_LINE.fullmatch(line)]
    for bar in "|;":
        if table := _as_table(lines, bar):
            return table
    text = _GATE_OR_SLASH.sub(lambda found: found[1] or "|", "\n".join(lines))
    rows = [row for row in re.split(r"[|;\n]", text) if row.strip(" ")]
    separator = "," if "," in text else "\t"
    if table := _as_table(rows, separator):
        return table
    return [words for row in rows if (words := _split_loosely(row))]


def _unbracketed(text: str) -> str:
    """JSON, Python and numpy write a row in brackets, and may break lines anywhere."""
    text = re.sub("[\"']", "", text)
    if "[" in text:
        text = _NUMPY_EXTRAS.sub("", text)
    between_rows = rf"{_CLOSE}\s*+[,;]?\s*{_OPEN}"
    if re.search(between_rows, text):
        text = re.sub(between_rows, "\n", " ".join(text.split()))
    return re.sub(f"{_OPEN}|{_CLOSE}", " ", text)


def _without_decimals(text: str) -> str:
    """A comma is the decimal sign if every comma can be one, and something else parts the cells."""
    dotted = _DECIMAL_COMMA.sub(r"\1.\2", text)
    is_table = len(text.strip("\r\n").splitlines()) > 1 and _BETWEEN_CELLS.search(text)
    return _ZERO_DECIMALS.sub("", dotted if is_table and "," not in dotted else text)


def _without_blank_header(lines: list[str]) -> list[str]:
    """A Markdown table must have a header, so people leave it blank."""
    ruled = [number for number, line in enumerate(lines) if _RULED_LINE.fullmatch(line)]
    if ruled != [1] or set(lines[0].replace(" ", "")) != {"|"}:
        return lines
    if len(re.findall("-+", lines[1])) == len(lines) - 1:  # With its header, the table is square.
        raise PositionError("the blank header could be a row: delete it, or write '.' in its cells")
    return lines[2:]


def _split_loosely(row: str) -> list[str]:
    """Spaces and commas alike part these cells, and only two commas together leave a blank."""
    row = row.strip().strip(",").strip()
    return re.split(r"\s*,\s*|\s+", row) if row else []


def _as_table(lines: list[str], separator: str) -> Grid | None:
    """The cells between separators, if no more than one word stands between any two."""
    lines = [line for line in lines if line.strip() or separator in line]
    grid = [[field.strip() for field in line.split(separator)] for line in lines]
    if not grid or any(len(row) < 2 for row in grid):
        return None
    if any(re.search(r"[\s,]", field) for row in grid for field in row):
        return None
    if separator == "|" and all(not row[0] and not row[-1] for row in grid):
        return [row[1:-1] for row in grid]
    return _without_margins(grid)


def _without_margins(grid: Grid) -> Grid:
    """Blank rows and columns at a table's edges are either empty cells or spare separators."""
    rows = [number for number, row in enumerate(grid) if any(row)]
    columns = [number for row in grid for number, field in enumerate(row) if field]
    if not rows or (len(grid) == 1 and isqrt(len(grid[0])) ** 2 == len(grid[0])):
        return grid
    first, last = min(columns), max(columns)
    inner = [row[first : last + 1] for row in grid[rows[0] : rows[-1] + 1]]
    fields = [field for row in inner for field in row]
    if inner == grid or len(grid) == 1 or (all(fields) and _WRITTEN_EMPTY.intersection(fields)):
        return inner
    is_square = all(len(row) == len(grid) for row in grid)
    is_standard = [len(row) for row in inner] == [4, 4, 4, 4]
    if is_square != is_standard:
        return grid if is_square else inner
    raise PositionError(
        f"the table is {len(grid)}x{len(grid[0])} with its blank edges, and "
        f"{len(inner)}x{len(inner[0])} without them: write '.' in each empty cell, or delete them"
    )


def parse_position(
    text: str,
    *,
    exponents: bool = False,
    refuse_unclear: bool = True,
) -> tuple[int, int, Cells]:
    """Read any notation into rows, columns and cells. docs/formats.md lists them."""
    if len(text) > _LONGEST_POSITION:
        raise PositionError(f"the position is past the limit of {_LONGEST_POSITION:,} characters")
    text = _CODE_FENCE.sub("", unicodedata.normalize("NFKC", text).lstrip("\ufeff"))
    if link := _LINK.fullmatch(text.strip()):
        text = link["code"]
    if "grid" in text and "{" in text:
        text, exponents = _rows_of_web_game(text), False
    pasted_table = "\t" in text and "\n" in text.strip("\r\n")
    if re.fullmatch(r"[0-9a-zA-Z]+", text.strip()) and not pasted_table:
        return _parse_compact(text.strip())
    _refuse_thousands(text)
    if refuse_unclear:
        _refuse_unclear_separators(text)
    grid = split_grid(text)
    if not any(grid):
        raise PositionError(f"the position is empty: {EXAMPLE}")
    if len(grid) == 1 or all(len(row) == 1 for row in grid):
        words = [word for row in grid for word in row]
        if _is_compact(words):
            return _parse_compact("".join(words))
        grid = _as_square(words)
    parse = parse_exponent if exponents else parse_cell
    return parse_grid(grid, parse)


def _rows_of_web_game(text: str) -> str:
    """The original game's `gameState`, which lists columns. A console may quote and escape it."""
    try:
        state = json.loads(text[text.index("{") : text.rindex("}") + 1].replace('\\"', '"'))
        rows = zip(*state["grid"]["cells"], strict=True)
        return "|".join(
            " ".join(str(tile["value"]) if tile else "." for tile in row) for row in rows
        )
    except (ValueError, LookupError, TypeError, RecursionError):
        raise PositionError(
            "this is not a whole gameState of the web game; copy all of it, from { to }"
        ) from None


def _refuse_thousands(text: str) -> None:
    for found in re.finditer(r"(?<![0-9])(?=([0-9]{1,3}(?:,[0-9]{3}){1,4})(?![0-9]))", text):
        if (value := int(found[1].replace(",", ""))) >= 1000 and value.bit_count() == 1:
            raise PositionError(
                f"{quote(found[1])} could be one tile or two: leave the comma out, "
                f"as in '{value} 2|4 .'"
            )


def _refuse_unclear_separators(text: str) -> None:
    number = _DECIMAL_COMMA.pattern
    if found := re.search(f'{number}( +|","|\t){number}', _without_decimals(text)):
        raise PositionError(f"the commas in {quote(found[0])} could be decimal signs: {EXAMPLE}")
    widths = [len(row) for part in text.split("/") if (row := _split_loosely(part))]
    is_grid = len(widths) > 1 and min(widths) == max(widths) > 1
    is_one_row = not re.search(r"[|;\n]", text.strip().rstrip("|;"))
    if is_grid and is_one_row and re.search(r"[\s,]/2\b", text):
        raise PositionError("'/2' could be a gate, or a new row and a 2: put '|' between the rows")


def _as_square(words: list[str]) -> Grid:
    side = isqrt(len(words))
    if side < MIN_SIDE or side * side != len(words):
        raise PositionError(f"a list of {len(words)} cells makes no square board: {EXAMPLE}")
    return [words[start : start + side] for start in range(0, len(words), side)]


def _is_compact(words: list[str]) -> bool:
    """Whether these are a compact code's rows, as in `1200 0000 0000 0000`, and not tiles."""
    tiles = 0
    for word in words:
        with suppress(PositionError):
            tiles += not word.startswith("0") and parse_cell(word) > EMPTY
    return (
        all(re.fullmatch(f"[0-9a-zA-Z]{{{len(words[0])}}}", word) for word in words)
        and (len(words), len(words[0])) in _COMPACT_SIZES.values()
        and (2 * tiles < len(words) or any(word.startswith("0") for word in words))
    )


def _is_a_word(text: str) -> bool:
    """No game has only tiles of 1024 and up, nor a run of them with one past 131072."""
    runs = re.findall("[a-z]{3,}", text.lower())
    return text.isalpha() or any(max(run) > "h" and re.search("[aeiouy]", run) for run in runs)


def _parse_compact(text: str) -> tuple[int, int, Cells]:
    if text[:2].lower() == "0x":
        if len(text) != 2 + 16:
            raise PositionError(
                f"{quote(text)} has {len(text) - 2} characters after its 0x, and a board has 16: "
                "put back any leading zeros"
            )
        text = text[2:]
    if padded := _PADDED_CODE.fullmatch(text):
        text = "".join(filter(None, padded.groups()))
    if _is_a_word(text):
        raise PositionError(f"{quote(text)} is a word, not a position: {EXAMPLE}")
    if len(text) not in _COMPACT_SIZES:
        raise PositionError(
            f"{quote(text)} is not a position: {EXAMPLE}, "
            f"or one character a cell, 8, 9, 12 or 16 in all, not {len(text)}"
        )
    rows, columns = _COMPACT_SIZES[len(text)]
    return rows, columns, tuple(EMPTY if digit == "0" else 1 << int(digit, 36) for digit in text)
