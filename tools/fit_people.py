"""Fit the coach's model of people to a folder of logs: `python -m tools.fit_people FOLDER`.

A log is one person's games on 4x4, in a `.txt` file. A line is the board before a move, as sixteen
hexadecimal exponents row by row from the top, then U, D, L or R. A blank line ends a game.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tile_tui.coach.answers import Choice
from tile_tui.coach.solvers.batch import DIRECTIONS, Slides, exponents_of, flat, stack
from tile_tui.coach.solvers.people import MOVE_FEATURES, WEIGHTS_FILE, line_features
from tile_tui.engine import Board, Direction
from tile_tui.engine.mirrors import upright_mirror
from tile_tui.engine.modes import CLASSIC

LETTERS = {direction.name[0]: direction for direction in Direction}
NEWTON_STEPS = 10


class Moves(NamedTuple):
    features: np.ndarray
    """Shape (4, moves, features)."""
    legal: np.ndarray
    played: np.ndarray


def read_logs(folder):
    """Each person's games, as lists of choices."""
    people = {path.stem: read_log(path) for path in sorted(Path(folder).glob("*.txt"))}
    if not people:
        raise ValueError(f"{folder} holds no .txt log")
    return people


def read_log(path):
    games = [[]]
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if not line.strip():
            games.append([])
            continue
        try:
            code, letter = line.split()
            choice = Choice(Board.parse(code), LETTERS[letter.upper()])
        except (ValueError, KeyError):
            choice = None
        if not choice or choice.board.size != (4, 4) or not choice.board.slide(choice.played).moved:
            raise ValueError(f"{path}, line {number}: not a 4x4 board and a legal move")
        games[-1].append(choice)
    return [game for game in games if game]


def at_home(games):
    """All the moves, each turned so that its board's home is at the top left."""
    turned = [(upright_mirror(board), board, way) for game in games for board, way in game]
    slides = Slides(stack([mirror.board(board) for mirror, board, _ in turned]), CLASSIC)
    return slides, np.array([DIRECTIONS.index(mirror.direction(way)) for mirror, _, way in turned])


def describe(slides, played, features):
    shape = slides.moved.shape
    cells, places = exponents_of(slides.boards), 16 ** np.arange(4)
    rows, columns = np.einsum("rcn,c->rn", cells, places), np.einsum("rcn,r->cn", cells, places)
    is_at_home = slides.boards[0, 0].reshape(shape) >= flat(slides.before).max(axis=0)
    found = [np.broadcast_to(way[:, None], shape) for way in np.eye(4)[:3]]
    found += [is_at_home, np.log2(1 + slides.points)]
    for feature in features.values():
        lines = [*rows[list(feature.rows)], *columns[list(feature.columns)]]
        found.append(feature.figures[np.array(lines)].sum(axis=0).reshape(shape))
    return Moves(np.stack(found, axis=-1, dtype=float), slides.moved, played)


def fit(people, features):
    """Newton's method on the conditional logit, with a light pull towards zero."""
    x, legal = (np.concatenate([moves[part] for moves in people], axis=1) for part in (0, 1))
    played = np.concatenate([moves.played for moves in people])
    weights = np.zeros(x.shape[-1])
    for _ in range(NEWTON_STEPS):
        scores = np.where(legal, x @ weights, -np.inf)
        shares = np.exp(scores - scores.max(axis=0))
        shares /= shares.sum(axis=0)
        centred = x - (shares[..., None] * x).sum(axis=0)
        slope = centred[played, np.arange(len(played))].sum(axis=0) - weights
        each = centred.reshape(-1, len(weights))
        curvature = (each * shares.reshape(-1, 1)).T @ each + np.eye(len(weights))
        weights += np.linalg.solve(curvature, slope)
    return dict(zip((*MOVE_FEATURES, *features), weights.round(4).tolist(), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="a folder of logs; the project has none of its own")
    try:
        people = read_logs(parser.parse_args().folder)
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    features = line_features()
    weights = fit([describe(*at_home(games), features) for games in people.values()], features)
    model = json.loads(WEIGHTS_FILE.read_bytes()) | {"weights": weights}
    WEIGHTS_FILE.write_text(json.dumps(model, indent=2) + "\n", encoding="utf-8")
    print(f"Wrote {WEIGHTS_FILE}. If these are other people's logs, change its credits.")


if __name__ == "__main__":
    main()
