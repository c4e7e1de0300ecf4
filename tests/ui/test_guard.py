from itertools import islice

import pytest

from benchmarks.players import allowed_moves
from tests.helpers import CORNERED, DOWN, LEFT, RIGHT, UP, position, seeded
from tests.ui.player import Player
from tile_tui.coach.answers import Advice, Option
from tile_tui.coach.solvers.coach import Coach
from tile_tui.storage.settings import load_settings


async def test_a_stop_says_why_drops_the_keys_behind_it_and_yields_to_a_second_press(playing):
    async with playing(position(CORNERED), guard="blunders") as player:
        await player.press("up", "up", "right", "u", "b")
        await player.sees("Stopped")
        await player.press("up", "right")
        assert "Up pulls your 512 out of its corner." in player.words
        marks = player.board.marks
        assert (marks.played, marks.cells, marks.best) == (UP, (15,), None)
        assert (player.screen, player.game.state.turns) == ("GameScreen", 0)
        await player.press_later("up")
        assert (player.game.state.last_move.direction, player.game.help.stops) == (UP, 1)
        assert "Stopped" not in player.text


async def test_the_hint_key_answers_a_stop(playing):
    async with playing(position(CORNERED), guard="blunders") as player:
        await player.press("up")
        await player.sees("Stopped")
        await player.press("i")
        await player.sees("Rating")
        assert (player.board.marks.best, player.board.marks.played) == (RIGHT, UP)
        assert player.app.screen.in_symbols(player.session.guard.stop.why.sentence) in player.words


async def test_a_burst_of_sound_moves_and_other_keys_is_played_in_order(playing):
    steps = list(islice(allowed_moves(1), 30))
    keys = [key for key, _ in steps]
    async with playing(seeded(), guard="habits") as player:
        await player.press(*keys[:20], "u", *keys[19:], "b")
        await player.until(lambda: player.screen == "RecordsScreen")
        assert (player.game.state, player.game.help.undos) == (steps[-1][1].state, 1)


@pytest.mark.parametrize("size", [(80, 24), (64, 24)], ids=["usual", "panel only for a stop"])
async def test_a_stop_has_a_preview_in_the_panel_and_is_played_out_without_a_hint(playing, size):
    async with playing(position(CORNERED), guard="blunders", size=size) as player:
        board = player.game.board
        await player.press("up")
        await player.sees("Preview: after up")
        assert player.boards == [board, board.slide(UP).board]
        await player.press_later("f")
        await player.sees("After up:")
        await player.press_later("escape")
        await player.sees("Try another move")
        assert player.boards == [board, board.slide(UP).board]
        await player.press_later("right")
        await player.until(lambda: "Preview" not in player.text)
        assert (player.boards, player.game.state.turns) == ([player.game.board], 1)


async def test_a_stop_before_the_first_screen_is_drawn_has_its_preview_too(new_app):
    app = new_app(position(CORNERED), guard="blunders")
    app.session.guard.watch(app.session.guard_question())
    assert not app.session.guard.allows_typed(UP)
    async with app.run_test() as pilot:
        await Player(pilot).sees("Preview: after up")


NEARLY_FULL_6X6 = "|".join(
    ["2 4 8 16 32 64", "128 256 512 2 4 8"] * 2 + ["16 32 64 128 256 512", "2 2 8 16 32 64"]
)
NEARLY_FULL_6X4 = "|".join(" ".join(row.split()[:4]) for row in NEARLY_FULL_6X6.split("|"))


@pytest.mark.parametrize(
    ("text", "way", "size"),
    [
        (CORNERED, UP, (44, 20)),
        (NEARLY_FULL_6X6, LEFT, (80, 24)),
        (NEARLY_FULL_6X4, LEFT, (80, 18)),
    ],
    ids=["small window", "wide board", "tall board"],
)
async def test_without_room_the_preview_is_on_the_board_until_esc(playing, text, way, size):
    async with playing(position(text), guard="blunders", size=size) as player:
        board = player.game.board
        await player.press(way.value)
        await player.sees("Preview.")
        assert player.boards == [board.slide(way).board]
        await player.press_later("escape")
        await player.sees("Try another move")
        assert (player.boards, player.board.marks.played) == ([board], way)


@pytest.fixture
def unsolved(monkeypatch, hold):
    """Solving a board takes until the function that this gives is called."""
    solved = []

    def solve(coach, boards):
        solved.extend(boards)
        return [Advice(tuple(Option(way, 0, 0) for way in b.legal_moves)) for b in boards]

    monkeypatch.setattr(Coach, "advise_all", solve)
    monkeypatch.setattr(Coach, "is_quick", lambda coach, board: bool(solved))
    return hold("advise_all")


async def test_on_an_unsolved_board_a_move_waits_behind_a_progress_bar(playing, unsolved):
    async with playing(position("2 2 . .|. . . ."), guard="blunders") as player:
        await player.press("left")
        await player.sees("Solving this board")
        await player.press("escape")
        assert (player.screen, player.game.state.turns) == ("GameScreen", 0)
        await player.press("down")
        await player.sees("Solving this board")
        unsolved()
        await player.until(lambda: player.game.state.turns)
        assert (player.screen, player.game.state.last_move.direction) == ("GameScreen", DOWN)


@pytest.mark.usefixtures("unsolved")
async def test_an_only_move_needs_no_solving(playing):
    async with playing(position("2 4 8 16|. . . ."), guard="blunders") as player:
        await player.press("down")
        assert (player.screen, player.game.state.turns) == ("GameScreen", 1)


async def test_if_the_coach_fails_the_guard_says_so_once_and_the_game_goes_on(playing, failing):
    with failing():
        async with playing(position(CORNERED), guard="habits") as player:
            await player.press("up", "down")
            await player.until(lambda: player.notices)
            (notice,) = player.notices
            assert (player.game.state.turns, "The guard stops nothing" in notice) == (2, True)


@pytest.mark.parametrize(("mode", "guard"), [("classic", "off"), ("survivor", "habits")])
async def test_nothing_is_rated_unless_the_guard_could_stop_a_move(playing, failing, mode, guard):
    with failing():
        async with playing(position(f"{CORNERED}|2 . . .", mode), guard=guard) as player:
            await player.press("up")
            assert (player.game.state.turns, player.notices) == (1, [])


async def test_the_chooser_starts_on_step_1_and_habits_marks_the_chain(playing, home):
    async with playing(position(CORNERED)) as player:
        await player.press("g", "down", "escape")
        assert (player.session.step, player.board.marks.path) == ("off", ())
        await player.press("g", "enter")
        assert (player.screen, player.board.marks.path) == ("GameScreen", (15, 14, 13, 12))
        assert load_settings(home / "settings.toml")[0].guard == "habits"
        await player.press("up")
        await player.sees("Stopped")
        await player.press_later("up")
        assert "512 is not in a corner" in player.text


@pytest.mark.parametrize(
    "keys", ["tg", ["t", "6", *"n" * 15, "enter"]], ids=["menu", "last lesson"]
)
async def test_training_leads_to_a_guarded_game(playing, keys):
    async with playing(seeded(mode="survivor")) as player:
        await player.press(*keys)
        assert (player.screen, player.game.mode.id) == ("GameScreen", "classic")
        assert "Guard: habits" in player.text
