"""Finding the rows and cells in a position, however it was typed or pasted."""

import re

Grid = list[list[str]]
"""Rows of words. A blank word is an empty cell."""

_OPEN, _CLOSE = r"[\[({]", r"[\])}]"
_RULED_LINE = re.compile(r"[\s|:+=\u2500-\u257f-]*[=\u2500\u2501\u2550-][\s|:+=\u2500-\u257f-]*")
_GATE_OR_SLASH = re.compile(r"((?<![\w.])/2(?![\w.]))|/")
_WRITTEN_EMPTY = (".", "_", "0")


def split_grid(text: str) -> Grid:
    lines = [line for line in _unbracketed(text).splitlines() if not _RULED_LINE.fullmatch(line)]
    lines = [re.sub("[\u2502\u2503\u2551]", "|", line) for line in lines if line.strip(" ")]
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
    between_rows = rf"{_CLOSE}\s*[,;]?\s*{_OPEN}"
    if re.search(between_rows, text):
        text = re.sub(between_rows, "\n", " ".join(text.split()))
    return re.sub(f"{_OPEN}|{_CLOSE}", " ", text)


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
    if separator == "|":
        framed = all(not row[0] and not row[-1] for row in grid)
        return [row[1:-1] for row in grid] if framed else grid
    return _without_trimmings(grid, separator)


def _without_trimmings(grid: Grid, separator: str) -> Grid:
    """A blank at the end of a row is an empty cell, or else only a separator left over."""
    if len({len(row) for row in grid}) > 1:
        filled = [row for row in grid if any(row)]
        bare = [separator.join(row).strip(separator).split(separator) for row in filled]
        return bare if all(all(row) for row in bare) and bare else grid
    spells_empty = any(field in _WRITTEN_EMPTY for row in grid for field in row)
    first = int(not any(row[0] for row in grid))
    last = len(grid[0]) - (not any(row[-1] for row in grid))
    trimmed = [row[first:last] for row in grid]
    if len(grid) == 1:
        return grid if round(len(grid[0]) ** 0.5) ** 2 == len(grid[0]) else trimmed
    if spells_empty or len(trimmed[0]) == len(grid):
        return trimmed
    from_spreadsheet = separator == "\t" and len(grid[0]) == len(grid)
    return grid if from_spreadsheet or not all(all(row) for row in trimmed) else trimmed
