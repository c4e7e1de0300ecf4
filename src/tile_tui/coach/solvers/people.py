"""A model of how people play 4x4.

The board is turned so that its largest tiles are at the top left. Each move gets a score, which is
a weighted sum of features of its afterstate, and its odds are `exp(score)`: a conditional logit.
tools/fit_people.py fits the weights, and people.json credits the games that it fitted them to.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tile_tui.coach.solvers.batch import Floats, Slides, exponents_of, flat, look_up
from tile_tui.coach.solvers.once import once

WEIGHTS_FILE = Path(__file__).with_name("people.json")
MOVE_FEATURES = ("up", "down", "left", "largest tile at home", "log2(1 + points)")
LINE_COUNT = 1 << 16
"""A line of four cells is a number, with four bits for each cell's exponent."""

_EVERY = (0, 1, 2, 3)


class LineFeature(NamedTuple):
    """A figure for every possible line, added up over some of the rows and columns."""

    figures: NDArray[np.integer]
    rows: tuple[int, ...] = ()
    columns: tuple[int, ...] = ()


def every_line() -> NDArray[np.int8]:
    """Shape (4, LINE_COUNT): the exponents along each line, from its top or left end."""
    numbers = np.arange(LINE_COUNT, dtype=np.uint16)
    return np.array([numbers >> shift & 15 for shift in (0, 4, 8, 12)], np.int8)


def line_features() -> dict[str, LineFeature]:
    """Tiles count as their exponents. Lines run from the top, and from the left."""
    tiles = every_line().astype(np.int16)
    near, far = tiles[:-1], tiles[1:]
    climbs = far * far - near * near

    def total(parts: NDArray[np.integer]) -> NDArray[np.integer]:
        return np.asarray(parts.sum(axis=0, dtype=np.int16))

    rises, falls = total(np.maximum(climbs, 0)), total(np.maximum(-climbs, 0))
    pairs = (near == far) * far
    split_pairs = (tiles[:-2] == tiles[2:]) * tiles[2:]
    return {
        "pairs in a row": LineFeature(total(pairs), rows=_EVERY),
        "pairs in a column": LineFeature(total(pairs), columns=_EVERY),
        "pairs in a column, squared": LineFeature(total(pairs * pairs), columns=_EVERY),
        "split pairs in a column": LineFeature(total(split_pairs), columns=_EVERY),
        "halves under a tile": LineFeature(total((near == far + 1) * far), columns=_EVERY),
        "disorder": LineFeature(np.minimum(rises, falls), _EVERY, _EVERY),
        "rises away from home": LineFeature(rises, (0,), _EVERY),
        "tiles": LineFeature(total(tiles), rows=_EVERY),
    }


class Model(NamedTuple):
    lines: Floats
    """Shape (8, LINE_COUNT): what each of the four rows, and then each column, adds to a score."""
    ways: Floats
    at_home: float
    log_points: float

    @classmethod
    def of(cls, weights: Mapping[str, float], features: Mapping[str, LineFeature]) -> "Model":
        *ways, at_home, log_points = (weights[name] for name in MOVE_FEATURES)
        lines = np.zeros((8, LINE_COUNT), np.float32)
        for name, (figures, rows, columns) in features.items():
            lines[[*rows, *(4 + column for column in columns)]] += weights[name] * figures
        return cls(lines, np.array([*ways, 0], np.float32), at_home, log_points)

    def scores(self, slides: Slides) -> Floats:
        """Shape (4, count). The boards must be upright."""
        cells = exponents_of(slides.boards).astype(np.int32)
        both = np.concatenate((cells.swapaxes(0, 1), cells), axis=1)
        lines = both[0] | both[1] << 4 | both[2] << 8 | both[3] << 12
        lines += LINE_COUNT * np.arange(8, dtype=np.int32)[:, None]
        scores = look_up(self.lines, lines).sum(axis=0).reshape(4, -1) + self.ways[:, None]
        is_at_home = slides.boards[0, 0].reshape(4, -1) >= flat(slides.before).max(axis=0)
        scores += self.at_home * is_at_home + self.log_points * np.log2(1 + slides.points)
        return np.asarray(scores)


@once
def fitted_model() -> Model:
    return Model.of(json.loads(WEIGHTS_FILE.read_bytes())["weights"], line_features())
