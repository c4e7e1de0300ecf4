"""A game's best moves and habits, which measure how it was played with or without the guard."""

from collections.abc import Mapping

from tile_tui.coach.answers import Advice, Choice
from tile_tui.coach.habits import count_habits, habits_apply
from tile_tui.coach.lessons import GameFigures, Tally
from tile_tui.coach.profiles import LARGEST_TILE_FOR_A_PERSON
from tile_tui.coach.settings import Level
from tile_tui.engine import Board
from tile_tui.game.game import Game
from tile_tui.game.record import BrokenRecordError, Timeline
from tile_tui.progress import Progress, part_of
from tile_tui.training.requests import load_coach


def figures_of(
    game: Game, timeline: Timeline, rated: Mapping[Board, Advice], progress: Progress
) -> GameFigures:
    """`rated` holds any advice that is known already."""
    if not habits_apply(game.record.start, game.mode):
        return GameFigures()
    earlier = {(move.turn, move.board): move.direction for move in game.legal_taken_back[::-1]}
    made = enumerate(timeline.choices(), 1)
    tries = [Choice(board, earlier.get((turn, board), way)) for turn, (board, way) in made]
    habits = count_habits(tries, game.mode, progress)

    tries = [one for one in tries if one.board.best_tile <= LARGEST_TILE_FOR_A_PERSON]
    advised = {board: advice for board, advice in rated.items() if advice.level is Level.PERSON}
    new = [board for board, _ in tries if board not in advised]
    advised.update(
        zip(new, load_coach(game.mode, Level.PERSON, progress).advise_all(new), strict=True)
    )
    found = [advised[b].option(way).is_best for b, way in tries if len(advised[b].options) > 1]
    return GameFigures(habits, Tally(sum(found), len(found)))


def count_games(games: Mapping[int, Game], progress: Progress) -> dict[int, GameFigures]:
    """A damaged game has no figures."""
    counted: dict[int, GameFigures] = {}
    for done, (game_id, game) in enumerate(games.items()):
        share = part_of(progress, done / len(games), (done + 1) / len(games))
        try:
            counted[game_id] = figures_of(game, Timeline(game.record), {}, share)
        except BrokenRecordError:
            counted[game_id] = GameFigures()
    return counted
