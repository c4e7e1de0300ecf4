"""How large tiles can be in a given space.

Widths are in columns and heights in half rows, which makes the two units about equally long.
"""

from typing import NamedTuple

# Four characters of label, and one for the chevron.
_NARROWEST_TILE = 5


class Geometry(NamedTuple):
    rows: int
    columns: int
    tile_width: int
    tile_height: int
    gap_x: int
    gap_y: int
    lines: int
    """The terminal rows that the board takes."""
    inset: bool = False
    """Tiles of three rows, less a quarter row above and below, so that a label is centred."""

    @property
    def width(self) -> int:
        return self.columns * (self.tile_width + self.gap_x) + self.gap_x

    @property
    def height(self) -> int:
        if self.inset:
            return self.rows * self.tile_height + 2
        return min(self.rows * (self.tile_height + self.gap_y) + self.gap_y, 2 * self.lines)

    @property
    def wall(self) -> int:
        """The tray's rim, above and below."""
        return self.gap_y or self.inset

    def top_in(self, lines: int) -> int:
        """The half row on which the board begins, when it is centred in so many lines."""
        top = (lines - self.lines) // 2 * 2
        if self.inset:
            top += 1 if self.lines > 3 * self.rows + 1 else -1
        return top

    def corner(self, row: float, column: float) -> tuple[int, int]:
        return (
            self.gap_x + round(column * (self.tile_width + self.gap_x)),
            self.wall + round(row * (self.tile_height + self.gap_y)),
        )


def fit(width: int, lines: int, size: tuple[int, int], *, half_rows: bool) -> Geometry | None:
    """The largest square-looking tiles that fit, or None. ASCII cannot draw `half_rows`."""
    rows, columns = size
    for pitch in range(lines // rows, 0, -1):
        if not half_rows and pitch > 1 and pitch % 2:
            continue  # The label needs a middle row.
        gap_x = 2 if pitch >= (8 if half_rows else 4) else 1
        gap_y = 0 if pitch == 1 else gap_x if half_rows else 2
        tile_height = 2 * pitch - gap_y
        # Four block digits need eleven columns to stand apart.
        tile_width = min(
            max(tile_height + 1, 11 if tile_height == 9 else 6), (width - gap_x) // columns - gap_x
        )
        if half_rows and pitch == 3 and tile_width >= _NARROWEST_TILE and 3 * rows <= lines:
            # An odd width centres the single digits, which are the commonest.
            tile_width = min(7, (width - gap_x) // columns - gap_x)
            return Geometry(rows, columns, tile_width, 6, gap_x, 0, min(3 * rows + 2, lines), True)
        # The smallest boards may go without their bottom edge.
        needed = rows * pitch + (1 if gap_y else 0)
        if tile_width >= max(_NARROWEST_TILE, tile_height) and (needed <= lines or pitch <= 2):
            return Geometry(
                rows, columns, tile_width, tile_height, gap_x, gap_y, min(needed, lines)
            )
    return None


def least_space(size: tuple[int, int]) -> tuple[int, int]:
    """The columns and lines below which `fit` gives None."""
    return size[1] * (_NARROWEST_TILE + 1) + 1, size[0]


def too_small(size: tuple[int, int], bars: int) -> str:
    columns, lines = least_space(size)
    return f"Too small: needs {columns}x{lines + bars}"
