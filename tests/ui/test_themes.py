import os
from itertools import combinations, pairwise

import pytest
from textual.color import Color

from tests.helpers import position, seeded
from tile_tui.engine.cells import DOUBLER, EMPTY, HALVER
from tile_tui.game.wording import SYMBOL_SETS
from tile_tui.storage.paths import BUILT_IN_THEMES, built_in_theme
from tile_tui.ui.board.palette import TILE_CLASSES, Palette
from tile_tui.ui.terminal.abilities import (
    Depth,
    advertise_colours,
    contrast,
    detect,
    distance,
    snap_to_palette,
)
from tile_tui.ui.terminal.theming import ThemeError, load_built_in, load_theme, usable_theme

COLOURED = ("dark", "light", "classic", "contrast")
TILES = [*TILE_CLASSES, 1 << 18]
EASY_TO_TELL_APART = 15


def colours(palette, cell):
    paint = palette.paint(cell)
    style = palette.style(paint.ink, paint.fill)
    return style.bgcolor, style.color


def rgb(palette, cell):
    return [Color(*colour.get_truecolor()) for colour in colours(palette, cell)]


@pytest.fixture
def write_theme(home):
    def write(data, name="mine"):
        (home / "themes").mkdir(exist_ok=True)
        (home / "themes" / f"{name}.tcss").write_bytes(
            data if isinstance(data, bytes) else data.encode()
        )
        return name

    return write


def test_contrast_is_wcags():
    assert contrast(Color.parse("#000"), Color.parse("#fff")) == pytest.approx(21)
    assert contrast(Color.parse("#777"), Color.parse("#fff")) == pytest.approx(4.48, abs=0.01)


@pytest.mark.parametrize("theme", COLOURED)
async def test_labels_are_readable_and_neighbours_differ(playing, theme):
    async with playing(seeded(), theme=theme) as player:
        board = player.app.screen_stack[0].board
        for symbols in SYMBOL_SETS:
            board.symbols = symbols
            await player.settle()
            for limited in (False, True):
                palette = Palette(board, limited=limited)
                shown = snap_to_palette if limited else lambda colour: colour
                seen = {
                    cell: list(map(shown, rgb(palette, cell)))
                    for cell in [EMPTY, DOUBLER, HALVER, *TILES]
                }
                assert [cell for cell in seen if cell and contrast(*seen[cell]) < 4.5] == []
                pairs = [*pairwise(TILES), (EMPTY, 2)]
                assert [
                    p for p in pairs if distance(seen[p[0]][0], seen[p[1]][0]) < EASY_TO_TELL_APART
                ] == []


@pytest.mark.parametrize("theme", COLOURED)
def test_the_text_around_the_board_is_readable(theme):
    colour = {
        name: Color.parse(value) for name, value in load_built_in(theme).theme.variables.items()
    }
    for text in ("foreground", "muted", "accent", "success", "warning", "error"):
        assert (
            min(contrast(colour[text], colour[back]) for back in ("background", "surface")) >= 4.5
        )


async def test_in_the_contrast_theme_lightness_alone_tells_neighbours_apart(playing):
    async with playing(seeded(), theme="contrast") as player:
        palette = Palette(player.app.screen_stack[0].board, limited=False)
        assert (
            min(contrast(rgb(palette, a)[0], rgb(palette, b)[0]) for a, b in pairwise(TILES)) >= 3
        )


async def test_the_terminal_theme_uses_the_sixteen_colours(playing):
    async with playing(seeded(), theme="terminal") as player:
        palette = Palette(player.app.screen_stack[0].board, limited=False)
        numbers = [[colour.number for colour in colours(palette, cell)] for cell in TILES]
        assert all(0 <= fill < 16 and 0 <= ink < 16 and fill != ink for fill, ink in numbers)
        assert all(a[0] % 8 != b[0] % 8 for a, b in pairwise(numbers))


@pytest.mark.parametrize("theme", BUILT_IN_THEMES)
async def test_symbol_sets_and_gates_have_shapes_of_their_own(playing, theme):
    def shape(palette, cell):
        return {side: edge.dashed for side, edge in palette.paint(cell).edges.items()}

    async with playing(position("2 128|. ."), theme=theme) as player:
        board, sets = player.app.screen_stack[0].board, []
        for symbols in SYMBOL_SETS:
            board.symbols = symbols
            await player.settle()
            palette = Palette(board, limited=False)
            sets.append(shape(palette, 128))
            special = [shape(palette, cell) for cell in (DOUBLER, HALVER, 1, 2)]
            assert special[0] != special[1]
            assert special[2] == special[3]  # The forbidden 1 is drawn as a tile.
        assert all(a != b for a, b in combinations(sets, 2))


async def test_a_players_theme_need_only_say_what_differs(playing, write_theme):
    name = write_theme("$background: navy;\n$mine: red;\n.tile-2 { background: $mine; }")
    async with playing(seeded(), theme=name) as player:
        palette = Palette(player.app.screen_stack[0].board, limited=False)
        assert player.app.screen.styles.background == Color.parse("navy")
        assert [rgb(palette, cell)[0].hex for cell in (2, 8)] == ["#FF0000", "#55AEF0"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_theme_as_windows_saves_it(write_theme, encoding):
    text = built_in_theme("light").read_text()
    saved = write_theme(text.replace("\n", "\r\n").encode(encoding), "saved")
    assert load_theme(saved) == load_theme(write_theme(text))


@pytest.mark.parametrize(
    "third_line",
    [
        ".tile-2 { colour: red; }",
        ".tile-2 { color: reddish; }",
        ".tile-2 { color: $nothing; }",
        ".tile-2 { color red }",
        ".tile-2 { color: red;",
        ".tile-2 { border: [/b]; }",
        "}",
        "$accent: reddish;",
        "$accent: ;",
        "$scrollbar: 12;",
        "/* tile-tui theme 2 */",
        "/* never /* closed",
    ],
)
def test_a_broken_theme_is_named_with_its_line(write_theme, third_line):
    with pytest.raises(ThemeError, match=r"mine\.tcss, line 3\b"):
        load_theme(write_theme(f"/* a\ncomment */ $x: red;\n{third_line}"))


@pytest.mark.parametrize(
    ("css", "limit"),
    [
        (".a { color: red; }\n" * 3000, "50,000 characters"),
        ("$a: red;\n" * 1001, "1,000 uses of variables"),
        (".a, .b {" * 12 + "color: red;" + "}" * 12, "5,000 selectors"),
        (".a {" * 100 + "color: red;" + "}" * 100, "5,000 selectors"),
    ],
    ids=range(4),
)
def test_a_theme_that_would_be_slow_to_parse_is_refused(write_theme, css, limit):
    with pytest.raises(ThemeError, match=rf"mine\.tcss .*limit of .*{limit}"):
        load_theme(write_theme(css))


def test_rules_that_follow_each_other_do_not_count_as_nested(write_theme):
    assert load_theme(write_theme(".a, .b { .c, .d { color: red; } }\n" * 100))


@pytest.mark.parametrize(
    ("system", "no_color", "depth", "theme"),
    [
        ("truecolor", "", Depth.TRUE, "light"),
        ("256", "", Depth.PALETTE, "light"),
        ("standard", "", Depth.SIXTEEN, "terminal"),
        ("truecolor", "1", Depth.NONE, "mono"),
    ],
)
def test_the_theme_follows_what_the_terminal_can_show(monkeypatch, system, no_color, depth, theme):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    assert (detect(system).depth, usable_theme("light", depth)) == (depth, theme)


@pytest.mark.parametrize(
    ("term", "advertised"),
    [
        ("vte-256color", ""),
        *((name, "truecolor") for name in ("alacritty", "xterm-ghostty", "xterm-direct", "foot")),
    ],
)
def test_a_terminal_is_known_by_its_name(monkeypatch, term, advertised):
    monkeypatch.setenv("TERM", term)
    monkeypatch.setenv("COLORTERM", "")
    advertise_colours()
    assert os.environ["COLORTERM"] == advertised


async def test_a_transparent_background_is_the_terminals_own_and_the_panel_takes_a_theme(
    playing, home
):
    (home / "themes").mkdir()
    css = "$background: transparent;\nUndoStack { border: double red; }"
    css += "Heading > .title { color: red; }"
    (home / "themes" / "glass.tcss").write_text(css)
    async with playing(seeded(), theme="glass") as player:
        assert player.app.screen.get_style_at(0, 0).bgcolor.is_default
        assert player.app.screen.get_style_at(56, 1).color.triplet == (255, 0, 0)
        assert ("╔═ Undo" in player.text, player.notices) == (True, [])
