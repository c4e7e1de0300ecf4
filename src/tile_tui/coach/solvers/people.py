"""One model of how people play 4x4, for every level.

The board is turned so that its largest tiles are at the top left. Each move gets a score, which is
a weighted sum of features of its afterstate, and Gumbel noise is added: a conditional logit.
tools/fit_people.py fits the weights, and people.json credits the games that it fitted them to.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tile_tui.coach.answers import Level
from tile_tui.coach.profiles import Person, profile_for
from tile_tui.coach.solvers.batch import DIRECTIONS, Floats, look_up, stack
from tile_tui.coach.solvers.network import FOLDER, load
from tile_tui.coach.solvers.packed import (
    LINE_COUNT,
    PackedPlayer,
    PackedSlides,
    every_line,
    pack,
)
from tile_tui.coach.solvers.players import RuleOfThumb, move_values
from tile_tui.engine.board import Board, Direction
from tile_tui.engine.modes import Mode

Scores = NDArray[np.int32]

WEIGHTS_FILE = Path(__file__).with_name("people.json")
MOVE_FEATURES = ("up", "down", "left", "largest tile at home", "log2(1 + points)")

# Processors disagree on a logarithm's last digit, and a game would then diverge. So scores are
# whole numbers, with the two lowest bits kept free for the direction.
_UNITS = 1024
_DIRECTION_BITS = np.arange(4, dtype=np.int32)[:, None]
_TABLE_STARTS = LINE_COUNT * np.arange(8).reshape(2, 4, 1, 1)
_NO_MOVE = np.array(-1 << 30, np.int32)
_EVERY = (0, 1, 2, 3)


class LineFeature(NamedTuple):
    """A figure for every possible line, added up over some of the rows and columns."""

    figures: NDArray[np.integer]
    rows: tuple[int, ...] = ()
    columns: tuple[int, ...] = ()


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


class Softmax(PackedPlayer):
    """Plays by scores that are look-ups, with Gumbel noise."""

    def __init__(
        self,
        weights: Mapping[str, float],
        features: Mapping[str, LineFeature],
        points_per_unit: float | None = None,
    ) -> None:
        """`points_per_unit` adds the corner network's opinion."""
        *ways, at_home, log_points = (weights[name] for name in MOVE_FEATURES)
        points = 4 * np.arange(LINE_COUNT)
        for_points = log_points * np.log2(1 + points)
        lines = np.zeros((8, LINE_COUNT), np.float32)
        for name, (figures, rows, columns) in features.items():
            scores = np.float32(weights[name]) * figures
            for line in (*rows, *(4 + column for column in columns)):
                lines[line] += scores
        if points_per_unit:
            lines += _corner_network() / np.float32(points_per_unit)
            for_points += points / points_per_unit
        self._lines, self._for_points = _whole(lines).ravel(), _whole(for_points)
        self._ways, self._at_home = _whole([*ways, 0])[:, None] + _DIRECTION_BITS, _whole(at_home)
        self._gumbel = _whole(-np.log(-np.log((np.arange(256) + 0.5) / 256)))

    def favourites(
        self, slides: PackedSlides, mode: Mode, noise: NDArray[np.uint8]
    ) -> NDArray[np.intp]:
        # The direction is in the lowest bits, so a quick `max` does the work of `argmax`.
        return np.asarray(self.noisy_scores(slides, noise).max(axis=0) & 3, np.intp)

    def noisy_scores(self, slides: PackedSlides, noise: NDArray[np.uint8]) -> Scores:
        return self.scores(slides) + look_up(self._gumbel, noise.astype(np.intp, order="C"))

    def scores(self, slides: PackedSlides) -> Scores:
        """Shape (4, count), without noise."""
        places = np.add(slides.lines, _TABLE_STARTS, order="C")
        scores = look_up(self._lines, places).reshape(8, 4, -1).sum(axis=0, dtype=np.int32)
        scores += look_up(self._for_points, slides.points.astype(np.intp) >> 2)
        scores += np.multiply(self._at_home, slides.cornered, dtype=np.int32)
        scores += np.multiply(_NO_MOVE, ~slides.moved, dtype=np.int32)
        scores += self._ways
        return np.asarray(scores)


def _whole(scores: ArrayLike) -> Scores:
    return np.asarray(4 * np.rint(_UNITS * np.asarray(scores)), np.int32)


def player_for(person: Person, weights: Mapping[str, float] | None = None) -> Softmax:
    fitted = weights or json.loads(WEIGHTS_FILE.read_bytes())["weights"]
    sharpened = {name: person.sharpness * weight for name, weight in fitted.items()}
    return Softmax(sharpened, line_features(), person.points_per_unit)


@cache
def _corner_network() -> Floats:
    """Its tuples are an outer and an inner line, read both ways, so it is eight tables too."""
    learned = load(FOLDER / "corner.npz")
    counts = learned.at(np.arange(2 * LINE_COUNT))
    forwards = counts.reshape(2, 16, 16, 16, 16).astype(np.float32) * learned.unit
    outer, inner = (forwards + forwards.transpose(0, 4, 3, 2, 1)).reshape(2, LINE_COUNT)
    return np.array([outer, inner, inner, outer] * 2)


def usual_order(board: Board, mode: Mode) -> list[Direction]:
    """The legal moves, from the one that a person would most likely play."""
    boards = stack([board])
    if profile_for(board, mode, Level.REACHES_512).person:
        scores = _typical_person().scores(PackedSlides(pack(boards)))[:, 0].tolist()
    else:
        scores = move_values(boards, mode, RuleOfThumb(), depth=0)[:, 0].tolist()
    return sorted(board.legal_moves, key=lambda way: -scores[DIRECTIONS.index(way)])


@cache
def _typical_person() -> Softmax:
    return player_for(Person(sharpness=1))
