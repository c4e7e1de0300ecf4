from dataclasses import replace

import pytest

from tests.helpers import LEFT, ONE_MOVE_FROM_WINNING, RIGHT, UP, played, position, seeded
from tile_tui.engine import Board
from tile_tui.engine.cells import HALVER
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.engine.state import Move, Spawn, State
from tile_tui.game.clock import Lap, Split
from tile_tui.game.game import Game, Kind
from tile_tui.game.record import BrokenRecordError, Record, Timeline, pack_move, pack_time
from tile_tui.game.wording import labels, symbols_for


def test_undo_restores_everything_and_the_same_move_brings_the_same_tile():
    before = played(seeded(mode="endgame"), 20)
    after = played(before, 1)
    undone = after.undone()
    assert (undone.state, undone.record) == (before.state, before.record)
    assert undone.slid(after.state.last_move.direction, 9).state == after.state


def test_undo_spends_a_level_and_redo_gives_it_back():
    game = played(seeded(), 12)
    undone = game.undone().undone()
    assert (len(game.past), len(undone.past), undone.help.undos) == (9, 7, 2)
    redone = undone.redone(9).redone(9)
    assert (redone.state, redone.past, redone.record) == (game.state, game.past, game.record)
    assert redone.redone(9) is None


def test_a_move_ends_redo():
    assert played(played(seeded(), 5).undone(), 1).redone(9) is None


def test_raising_the_limit_restores_no_level():
    assert len(played(seeded(), 12).limited(2).limited(9).past) == 2


def test_no_level_means_no_undo():
    assert seeded().undone() is None
    assert position(". 2|. .").slid(LEFT, 0).undone() is None


def test_undo_erases_neither_the_peak_nor_the_win():
    game = position(ONE_MOVE_FROM_WINNING).slid(LEFT, 9).undone()
    assert (game.state.score, game.peak_score, game.won) == (0, 2048, True)


def test_a_gate_can_win():
    game = position("x2 1024 . .|. . . .|. . . .", "doom")
    assert (game.won, game.slid(LEFT, 9).won) == (False, True)


def test_the_undo_stack_lists_moves_with_their_points_latest_first():
    game = played(position("2 2 . .|8 8 . .|. . . .").slid(LEFT, 9), 1)
    assert [(row.turn, row.points) for row in game.undo_rows[1:]] == [(1, 20), (0, 0)]
    assert (game.undo_rows[1].direction, game.undo_rows[1].made) == (LEFT, (16, 4))


@pytest.mark.parametrize(
    ("mode", "day", "seed", "opening"),
    [
        ("doom", "2026-03-01", 893742467, ". . 2 .|. . . .|. . 2 .|. . . ."),
        ("doom", "2026-03-02", 72159145, ". . . .|. . . .|. . 2 .|. . . 2"),
        ("1024", "2026-03-01", 291772619, ". . . 4|. . . 4|. . . .|. . . ."),
    ],
)
def test_the_daily_game_is_the_same_in_every_release(mode, day, seed, opening):
    game = Game.daily(MODES[mode], (4, 4), day)
    assert (game.seed, str(game.board)) == (seed, opening)


def test_a_restart_keeps_the_kind_of_game():
    regular = played(seeded(1), 5).restarted()
    assert (regular.kind, regular.state.turns, regular.seed_chosen) == (Kind.REGULAR, 0, False)
    assert regular.seed != 1
    daily = Game.daily(CLASSIC, (4, 4), "2026-03-01")
    assert played(daily, 5).restarted().record == daily.record
    source = played(seeded(), 10)
    practice = played(Game.branch(source.record, source.state), 5).restarted()
    assert (practice.kind, practice.state) == (Kind.PRACTICE, source.state)


def test_the_timeline_finds_the_state_at_every_turn():
    games = [seeded(mode="survivor")]
    for _ in range(140):
        games.append(played(games[-1], 1))
    timeline = Timeline(games[-1].record)
    assert [timeline.state_at(turn) for turn in range(141)] == [game.state for game in games]
    assert timeline.milestones[32] == next(g.state.turns for g in games if g.best_tile == 32)


@pytest.mark.parametrize(
    ("symbols", "expected"),
    [
        ("numeric", "1 2 4 8 1024 2048 134217728"),
        ("exponent", "0 1 2 3 10 11 27"),
        ("alphabetic", "@ A B C J K AA"),
        ("roman", "N I II III X XI XXVII"),
    ],
)
def test_labels(symbols, expected):
    assert [labels(1 << n, symbols)[0] for n in (0, 1, 2, 3, 10, 11, 27)] == expected.split()


def test_shorter_labels():
    assert [labels(1 << n, "numeric")[-1] for n in (17, 20, 40)] == ["128K", "1M", "^40"]
    assert labels(1 << 18, "roman") == ("XVIII", "18")


def test_auto_symbols():
    assert [symbols_for("auto", MODES[mode]) for mode in ("1024", "doom")] == [
        "exponent",
        "numeric",
    ]
    assert symbols_for("roman", MODES["1024"]) == "roman"


def test_an_imported_game_stands_at_its_end_and_remembers_a_tile_that_was_halved():
    timeline = Timeline(position("/2 64|. .", "doom").slid(LEFT, 9).record)
    game = Game.imported(timeline)
    assert (game.kind, game.record, game.seed) == (Kind.IMPORTED, timeline.record, 0)
    assert (game.state, game.best_tile, game.board.best_tile) == (timeline.end, 64, 32)


def test_tries_at_a_daily_game_share_one_family():
    first = Game.daily(MODES["classic"], (4, 4), "2026-01-01")
    assert first.family == "2026-01-01 classic 4x4"
    assert replace(first, family="older").restarted().family == "older"


def test_a_new_game_starts_with_nothing_counted():
    for game, chosen in ((seeded(7), True), (Game.new(MODES["classic"], (4, 4)), False)):
        assert (game.kind, game.seed_chosen, game.record.seed) == ("regular", chosen, game.seed)
        assert (game.origin, game.state) == (State(game.record.start),) * 2
        assert (game.peak_score, game.peak_turns, game.elapsed) == (0, 0, 0)
    practice = position("2 4|. .")
    assert (practice.seed, practice.record.seed, practice.best_tile) == (1, 1, 4)


def test_a_branch_takes_over_the_figures_of_its_state_but_not_the_seed():
    game = seeded()
    for move in played(game, 9).record.moves():
        game = game.slid(move.direction, 9, lambda: Lap(100, True))
    state = game.past[-1]
    branch = Game.branch(game.record, state, Kind.AUTOPLAY)
    assert (branch.peak_score, branch.peak_turns, branch.elapsed) == (state.score, 8, 800)
    assert (branch.record.seed, branch.record.turns, branch.restarted().kind) == (
        None,
        8,
        "autoplay",
    )


def test_undo_redo_and_hints_are_counted_and_an_undone_move_is_noted_once():
    start = position("2 2 .|. . .")
    moved = start.slid(LEFT, 9)
    game = moved.undone().redone(9).undone().hinted().hinted()
    assert (game.help.undos, game.help.hints, game.own_moves) == (2, 2, 1)
    assert game.taken_back == ((1, start.board, LEFT, False),)
    assert (game.peak_score, game.peak_turns, game.record.turns) == (4, 1, 0)
    assert start.slid(LEFT, 9, own=False).own_moves == 0
    assert moved.limited(1) is moved


def test_times_are_packed_up_to_their_limit():
    record = position("2 2 .|. . .").slid(LEFT, 9, lambda: Lap(1 << 40, True)).record
    assert (record.durations(), record._replace(times=b"").durations()) == ([(1 << 32) - 2], [None])
    assert pack_time(None) == b"\xff" * 4


def test_a_move_is_stored_in_three_bytes():
    move = Move(RIGHT, Spawn(63, 4), Spawn(5, HALVER))
    assert (pack_move(move), pack_move(Move(UP, Spawn(1, 2)))) == (b"\x03\x7f\x85", b"\0\x01\0")


def test_a_timeline_knows_its_splits_and_each_choice():
    game = position("2 2 4|. . .")
    for _ in range(2):
        game = game.slid(LEFT, 9, lambda: Lap(100, True))
    timeline = Timeline(game.record)
    assert (timeline.splits, timeline.time_at(1)) == ([Split(8, 2, 200)], 100)
    choices = [(state.board, LEFT) for state in game.past]
    assert [list(timeline.choices(*turns)) for turns in ((), (1,), (0, 1))] == [
        choices,
        choices[1:],
        choices[:1],
    ]


def test_a_record_keeps_its_seed_as_it_grows():
    assert played(seeded(7), 3).record.seed == 7


def test_a_made_up_record_cannot_double_a_tile_past_the_limit():
    def merged(tile):
        start = Board(2, 2, (tile, tile, 0, 0))
        return Timeline(Record(CLASSIC, start).plus(Move(LEFT, Spawn(3, 2))))

    assert merged(1 << 9_999).best_tile == 1 << 10_000
    with pytest.raises(BrokenRecordError, match=r"move 1: a tile passes the limit of 2\^10000$"):
        merged(1 << 10_000)
