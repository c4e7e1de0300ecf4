"""The help of a game that was stored before format 7, which did not note when help came.

The migration of the database and the reader of rescued games both use this.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tile_tui.engine.modes import MODES
from tile_tui.game.help import NO_GUARD, Help
from tile_tui.game.record import Record, Timeline
from tile_tui.storage.checks import load_board


def upgraded_snapshot(
    columns: Mapping[str, Any], stop_turns: Sequence[int], read_moves: Callable[[], bytes]
) -> dict[str, Any]:
    """Where the time of the help is not known, the game keeps what release 3.0 showed."""
    saved: dict[str, Any] = json.loads(columns["snapshot"])
    mode, old_stops = MODES[columns["mode"]], sum(saved.pop("stops", {}).values())
    guard = saved.pop("guard", "habits" if old_stops else NO_GUARD)
    found = Help(columns["undos"], columns["hints"], old_stops + len(stop_turns), guard)
    goal = mode.goal_on(load_board(saved["start"]).size)
    win_turn = next((turn for tile, turn, *_ in saved["splits"] if goal and tile >= goal), None)

    win = None
    if saved.get("win"):
        win_guard, hints, undos = saved["win"]
        stops = old_stops + sum(win_turn is None or turn <= win_turn for turn in stop_turns)
        win = Help(undos, hints, stops, win_guard)
    elif "win" not in saved and goal and saved["best_tile"] >= goal:
        win = found._replace(hints=max(found.hints - old_stops, 0))  # A stop counted as a hint.

    if not (found.hints or found.stops):
        # Release 3.0 did not count an undo as help, except beside a win.
        found = found._replace(alone_score=saved["peak_score"], alone_tile=saved["best_tile"])
        if win and not win.is_alone:
            found = found._replace(alone_tile=0, played_on=True)
    elif goal and win and win.is_alone:
        timeline = Timeline(Record(mode, load_board(saved["start"]), read_moves()))
        last = timeline.end.turns
        score = timeline.state_at(min(win_turn or last, last)).score
        found = found._replace(alone_score=score, alone_tile=goal, played_on=True)
    else:
        found = found._replace(played_on=True)
    return saved | {"help": found._asdict(), "win": win and win._asdict()}
