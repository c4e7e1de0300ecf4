import pytest

from tests.helpers import LEFT, RIGHT, settled
from tile_tui.engine import Board
from tile_tui.engine.cells import DOUBLER, HALVER
from tile_tui.engine.modes import MODES
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.session.placing import Placing


@pytest.fixture
def follow(new_window):
    def start(text, mode="classic", **settings):
        session = new_window(Game.tracked(MODES[mode], Board.parse(text)), **settings)
        return session, Placing(session)

    return start


def test_a_slide_waits_for_its_tile_and_is_then_saved_and_listed(follow, new_window):
    session, placing = follow("2 . .|. . .|. . 4")
    placing.slide(LEFT)
    placing.slide(RIGHT)
    placing.place(0)
    assert (session.game.state.turns, str(placing.state.board)) == (0, "2 . .|. . .|4 . .")
    placing.type("4")
    assert str(session.game.board) == "2 . .|. 2 .|4 . ."
    assert len(settled(session).store.records.past_games()) == 1
    assert (new_window().game, session.game.restarted().by_hand) == (session.game, True)


def test_with_many_free_cells_a_row_and_a_column_place_the_tile(follow):
    session, placing = follow(". . . 2|. . . .|. . . .|. . . .")
    placing.slide(LEFT)
    for digit in "944":
        placing.type(digit)
    assert str(session.game.board) == "2 . . .|. . . .|. . . .|. . . 2"


def test_the_last_tile_and_gate_are_corrected_with_no_undo(follow, new_window):
    session, placing = follow(". . 2|. . .", "doom", undo_levels=0)
    placing.type("4")
    placing.slide(LEFT)
    placing.type("1")
    for gate, digit in ((DOUBLER, "1"), (HALVER, "2")):
        settled(session)
        placing.add_gate(gate)
        placing.type(digit)
    placing.type("4")
    assert (str(session.game.board), session.game.help.undos) == ("2 4 .|/2 . .", 0)
    settled(session)
    assert Timeline(new_window().game.record).end == session.game.state


def test_a_mode_without_gates_takes_none_and_a_slide_can_be_taken_back(follow):
    session, placing = follow(". . 2|. . .")
    placing.slide(LEFT)
    assert (placing.cancel(), placing.cancel(), placing.state) == (True, False, session.game.state)
    placing.slide(LEFT)
    placing.place(1, 4)
    placing.add_gate(DOUBLER)
    assert (placing.waiting, str(session.game.board)) == (None, "2 4 .|. . .")
