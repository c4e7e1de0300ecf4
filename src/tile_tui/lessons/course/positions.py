"""The lessons' positions. tools/pick_positions.py picks them, where the playouts agree."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from tile_tui.coach.answers import Advice, Level
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import CLASSIC
from tile_tui.lessons.drills import Drill

BANK_FILE = Path(__file__).with_name("positions.json")
LEVEL = Level.REACHES_512
# The topics beside the five habits.
EXCEPTION, HOMECOMING = "exception", "homecoming"


def positions(topic: str) -> list[Drill]:
    return [
        Drill(CLASSIC, Board.parse(board), Direction(tempting), Advice.from_json(advice))
        for board, tempting, advice in bank()[topic]
    ]


@cache
def bank() -> Any:
    return json.loads(BANK_FILE.read_bytes())
