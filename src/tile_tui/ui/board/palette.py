"""The board's colours, read from the theme and numbered so that a pixel is one byte."""

from __future__ import annotations

from typing import NamedTuple

from rich.color import Color as RichColor
from rich.style import Style
from textual.color import Color
from textual.css.styles import RenderStyles
from textual.widget import Widget

from tile_tui.engine.cells import DOUBLER, EMPTY, HALVER
from tile_tui.ui.terminal.abilities import fit_to_palette, snap_to_palette

LARGEST_THEMED_TILE = 131072
TILE_CLASSES = {1 << n: f"tile-{1 << n}" for n in range(LARGEST_THEMED_TILE.bit_length())}
CELL_CLASSES = {
    EMPTY: "empty",
    DOUBLER: "doubler",
    HALVER: "halver",
    **TILE_CLASSES,
    2 * LARGEST_THEMED_TILE: "tile-beyond",
}
BOARD_CLASSES = {"tray", "hint", "played", "mark", "tile", *CELL_CLASSES.values()}
SIDES = ("top", "right", "bottom", "left")

# The terminal's own background and text colour. Neither can be named in the other's role.
PAPER, INK = 0, 1


class Edge(NamedTuple):
    colour: int
    dashed: bool


class Paint(NamedTuple):
    fill: int
    ink: int
    edges: dict[str, Edge]
    text_style: Style


class Palette:
    def __init__(self, widget: Widget, *, limited: bool) -> None:
        """`limited` is for terminals with 256 colours."""
        self._colours = [RichColor.default(), RichColor.default()]
        self._numbers: dict[tuple[RichColor, bool], int] = {}
        styles, self._fade = widget.get_component_styles, 1 - widget.styles.text_opacity
        page = widget.background_colors[1]
        tray = _over(page, styles("tray").background)
        self.page = self._number(page, PAPER)
        self.tray = self._number(tray, PAPER)
        self.hint = self._number(_over(tray, styles("hint").color), INK)
        self.played = self._number(_over(tray, styles("played").color), INK)
        self.mark = self._number(_over(tray, styles("mark").color), INK)
        self._gate_colours = {
            gate: self._number(_over(tray, styles(CELL_CLASSES[gate]).color), INK)
            for gate in (DOUBLER, HALVER)
        }
        self._paints: dict[int, Paint] = {}

        fills: dict[int, Color] = {}
        for cell, name in CELL_CLASSES.items():
            own = styles(name)
            fill = _over(tray, own.background)
            ink = _over(fill, own.color)
            if self._fade and tray.ansi is None and fill.ansi is None and ink.ansi is None:
                fill, ink = fill.blend(tray, self._fade), ink.blend(tray, self._fade)
            if limited and cell != EMPTY and fill.ansi is None:
                others = {EMPTY, cell // 2} if cell > EMPTY else set()
                neighbours = [snap_to_palette(fills[other]) for other in others]
                fill, ink = fit_to_palette(fill, ink, neighbours)
            fills[cell] = fill
            layers = [styles("tile"), own] if cell > EMPTY else [own]
            self._paints[cell] = self._paint(fill, ink, layers)
        paints = self._paints.values()
        areas = {self.page, self.tray, self.hint, self.played, self.mark}
        areas.update(self._gate_colours.values())
        self.strokes = {paint.ink for paint in paints} - areas - {paint.fill for paint in paints}
        """The colours that only ever draw labels."""
        self.is_rgb = tray.ansi is None and all(fill.ansi is None for fill in fills.values())

    @property
    def has_ansi_colours(self) -> bool:
        """Apart from the two defaults, which count only if the page or a tile uses them."""
        used = {self.page, self.tray, self.hint, self.played, self.mark}
        used.update(number for paint in self._paints.values() for number in paint[:2])
        return bool(used & {PAPER, INK}) or any(
            colour.triplet is None for colour in self._colours[2:]
        )

    def paint(self, cell: int) -> Paint:
        return self._paints[min(cell, 2 * LARGEST_THEMED_TILE)]

    def gate_colour(self, gate: int) -> int:
        """For the marks of a passage."""
        return self._gate_colours[gate]

    def style(self, front: int | None, back: int) -> Style:
        colours = self._colours
        # The terminal's own colours cannot be blended, so the terminal is asked to dim them.
        dim = True if self._fade and not self.is_rgb else None
        if front == PAPER or back == INK:
            return Style(
                color=colours[back], bgcolor=colours[front or PAPER], reverse=True, dim=dim
            )
        return Style(
            color=None if front is None else colours[front], bgcolor=colours[back], dim=dim
        )

    def _paint(self, fill: Color, ink: Color, layers: list[RenderStyles]) -> Paint:
        text_style = Style.combine(layer.text_style for layer in layers)
        fill_number, ink_number = self._number(fill, PAPER), self._number(ink, INK, stroke=True)
        if text_style.reverse:
            fill_number, ink_number = ink_number, fill_number
        edges = {}
        for layer in layers:
            for side, (kind, colour) in zip(SIDES, layer.border, strict=True):
                if kind:
                    number = self._number(_over(fill, colour), INK, stroke=True)
                    # An edge in the default colour is whichever of the two shows on this tile.
                    edges[side] = Edge(
                        PAPER if number == fill_number == INK else number, kind == "dashed"
                    )
        return Paint(fill_number, ink_number, edges, text_style + Style(reverse=False))

    def _number(self, colour: Color, default: int, *, stroke: bool = False) -> int:
        """One tile's ink can be another's fill, so a stroke has a number of its own."""
        if colour.ansi == -1:
            return default
        if (key := (colour.rich_color, stroke)) not in self._numbers:
            self._numbers[key] = len(self._colours)
            self._colours.append(colour.rich_color)
        return self._numbers[key]


def _over(below: Color, colour: Color) -> Color:
    """Blend a see-through colour. The terminal's own colours are unknown, so they do not blend."""
    if colour.is_transparent:
        return below
    return (
        colour.with_alpha(1.0) if below.ansi is not None and colour.ansi is None else below + colour
    )
