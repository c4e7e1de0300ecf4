"""Many 4x4 games at once, each played to its end by a judge.

A judge has `merits(slides, mode, noise)`, which gives a figure for each move of each board. It
plays the legal move with the highest. `noise` has a random byte for each of those moves.
"""

import numpy as np

from benchmarks.packed import PackedSlides, pack, with_new_tile
from tile_tui.coach.solvers.batch import RandomStreams, look_up, percent, stack
from tile_tui.coach.solvers.people import LINE_COUNT, Model
from tile_tui.engine.mirrors import Mirror, upright_mirror

GAMES_AT_ONCE = 2048
STRIDE = 8
"""Moves between two looks at which games have ended."""
GUMBEL = -np.log(-np.log((np.arange(256, dtype=np.float32) + 0.5) / 256))


class Softmax:
    """Plays by the odds of a model of people. Its home is the top left corner."""

    def __init__(self, weights, features):
        self.model = Model.of(weights, features)

    def merits(self, slides, mode, noise):
        model = self.model
        places = np.add(slides.lines, LINE_COUNT * np.arange(8).reshape(2, 4, 1, 1), order="C")
        scores = look_up(model.lines, places).sum(axis=(0, 1)) + model.ways[:, None]
        scores += np.float32(model.at_home) * slides.cornered
        scores += model.log_points * np.log2(1 + slides.points)
        return scores + look_up(GUMBEL, noise.astype(np.intp, order="C"))


def play_on(afterstates, games, mode, judge):
    """So many games from each board: their lengths and packed last boards, a row for each start."""
    boards = pack(stack(afterstates)).repeat(games)
    # Every start gets the same seeds, which takes some noise out of comparing two.
    seeds = np.tile(RandomStreams(np.arange(games, dtype=np.uint32)).roll(), len(afterstates))
    lengths, playing, begun = np.zeros(len(boards), int), np.arange(0), 0
    while begun < len(boards) or len(playing):
        # Games that end make room for others, so that the batch stays full.
        fresh = np.arange(begun, min(begun + GAMES_AT_ONCE - len(playing), len(boards)))
        playing, begun = np.concatenate((playing, fresh)), begun + len(fresh)
        streams = RandomStreams(seeds[playing])
        boards[playing], moves = play_a_stride(boards[playing], mode, judge, streams)
        seeds[playing] = streams.states
        lengths[playing] += moves
        playing = playing[moves == STRIDE]
    return lengths.reshape(-1, games), boards.reshape(-1, games)


def play_a_stride(boards, mode, judge, streams):
    """The boards afterwards, and the moves made. A stuck board is full, so it stays as it is."""
    count, moves = len(boards), np.zeros(len(boards), int)
    rolls = streams.rolls(STRIDE)
    exponents = 1 + (percent(rolls) < mode.four_percent).astype(np.uint64)
    noises = streams.rolls(STRIDE).view(np.uint8).reshape(STRIDE, count, 4).transpose(0, 2, 1)
    for roll, exponent, noise in zip(rolls, exponents, noises, strict=True):
        slides = PackedSlides(with_new_tile(boards, roll, exponent))
        merits = np.where(slides.moved, judge.merits(slides, mode, noise), -np.inf)
        chosen = merits.argmax(axis=0) * count + np.arange(count)
        boards = look_up(slides.boards, chosen)
        moves += look_up(slides.moved, chosen)
    return boards, moves


def gains_of(corrections, judge, games=1000, *, upright=True):
    """For each comparison: by what share the judge lasts longer after the better move."""
    if not corrections:
        return []
    starts = []
    for found in corrections:
        mirror = upright_mirror(found.board) if upright else Mirror()
        starts += (mirror.board(found.board.slide(way).board) for way in found.ways)
    lengths, _ = play_on(starts, games, corrections[0].mode, judge)
    better, worse = 1 + lengths.mean(axis=1).reshape(-1, 2).T
    return (better / worse - 1).tolist()
