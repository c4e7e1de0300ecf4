import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from itertools import cycle

from tile_tui.coach import keeping_habits
from tile_tui.coach.habits import holds_corner
from tile_tui.coach.lessons import GameFigures, Habit, SlipTally
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import MODES
from tile_tui.game.game import Game, Kind
from tile_tui.session.coach_tasks import drills_task
from tile_tui.storage.records import high_scores
from tile_tui.training.statistics import statistics_of

LEFT, RIGHT, UP, DOWN = Direction.LEFT, Direction.RIGHT, Direction.UP, Direction.DOWN
KEY_OF = {LEFT: "a", DOWN: "s", RIGHT: "d", UP: "w"}
ONE_MOVE_FROM_WINNING = "1024 1024 . .|. . . .|. . . .|. . . ."
# Left is the only move worth making, and whichever tile follows it ends the game.
ONE_MOVE_FROM_THE_END = "8 8 32|64 128 256|512 8 16"
# Right ends the game 9 times in 10, and left is safe.
ONE_SAFE_MOVE = "4 64 8 32|8 16 256 2|4 8 32 512|2 2 8 2"
# Up pulls the largest tile out of its corner, and right is best.
CORNERED = ". . . .|2 . . .|4 8 16 2|32 64 256 512"
# Left ends the game, whichever tile follows.
NEARLY_LOST = "8 8 32 4|64 128 256 32|512 8 16 64|8 32 64 128"


def seeded(seed=1, mode="classic", size=None):
    return Game.new(MODES[mode], size or MODES[mode].size, seed)


def position(text, mode="classic", *, ranks=False):
    game = Game.from_position(MODES[mode], Board.parse(text), seed=1)
    return replace(game, kind=Kind.REGULAR) if ranks else game


def played(game, turns):
    """The game after going round the four directions for so many turns, or to its end."""
    end = game.state.turns + turns
    for direction in cycle(KEY_OF):
        if game.state.turns == end or game.board.is_stuck:
            return game
        game = game.slid(direction, 9) or game
    raise AssertionError


def keys_of(game):
    return "".join(KEY_OF[move.direction] for move in game.record.moves())


def play(session, turns):
    start = session.game.state.turns
    for move in played(session.game, turns).record.moves(start):
        session.slide(move.direction)
    return session


def settled(session):
    """The session, once all that it has played is on disk."""
    wait_until(lambda: not session.store.saver.flush())
    return session


def warnings_of(session):
    heard = []
    session.notices.listen(heard.append)
    return heard


def next_sitting(session):
    return session.trainer.sitting_of(drills_task(session).run())


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)


def connect(path):
    return closing(sqlite3.connect(path, isolation_level=None))


def rows(session, table=("classic", "4x4")):
    return high_scores(session.store.records.past_games()).get(table, [])


def by_the_habits(turns):
    game = seeded(2)
    while game.state.turns < turns:
        game = game.slid(keeping_habits(game.board)[0], 0)
    return game


def out_of_the_corner(turns, *, tidy_turns=150):
    """A tidy game, whose largest tile then stays out of the corners for so many moves."""
    game = by_the_habits(tidy_turns)
    while turns:
        after = (game.slid(way, 0) for way in game.board.legal_moves)
        game = min(after, key=lambda each: (holds_corner(each.board), -each.board.cells.count(0)))
        turns -= not holds_corner(game.board)
    return game


def statistics(session):
    """Of the only mode and size that was played, with the figures that have been counted."""
    (found,) = statistics_of(session.store.records.past_games()).values()
    return found._replace(counted=session.store.learning.figures([g.id for g in found.games]))


def stop(session, way):
    session.guard.watch(session.guard_question())
    assert not session.guard.allows_typed(way)
    session.keep_stop(session.guard.stop)


def finish(session, step, *, wins, slips=0):
    """Win or lose a new game in one move, on a step of the guard, which has stopped one."""
    session.change_setting("guard", step)
    game = position(ONE_MOVE_FROM_WINNING if wins else NEARLY_LOST, ranks=True)
    session.start(game if step == "off" else game.stopped(DOWN))
    session.slide(LEFT)
    stored = session.store.game(settled(session).game_id).handle.stored
    figures = GameFigures(slips={Habit.BURY: SlipTally(slips, 0.5)} if slips else {}, moves=100)
    session.trainer.keep_figures(stored, figures)
    return session
