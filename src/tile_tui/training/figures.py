"""A game's slips, best moves and habits. They measure play with or without the guard."""

from collections.abc import Mapping

from tile_tui.coach.answers import Advice, Choice
from tile_tui.coach.habits import count_habits
from tile_tui.coach.judging import slip_habit
from tile_tui.coach.lessons import GameFigures, Habit, SlipTally, Tally
from tile_tui.coach.profiles import has_slips
from tile_tui.coach.settings import Level
from tile_tui.engine import Board
from tile_tui.engine.modes import Mode
from tile_tui.game.game import Game
from tile_tui.game.record import BrokenRecordError, Timeline
from tile_tui.progress import Progress, part_of
from tile_tui.training.requests import load_coach


def figures_of(
    game: Game, timeline: Timeline, rated: Mapping[Board, Advice], progress: Progress
) -> GameFigures:
    """`rated` holds any advice that is known already. Only the game's own moves are counted."""
    start = game.continued_after
    earlier = {(move.turn, move.board): move.direction for move in game.legal_taken_back[::-1]}
    made = enumerate(timeline.choices(start), start + 1)
    tries = [Choice(board, earlier.get((turn, board), way)) for turn, (board, way) in made]
    habits = count_habits(tries, game.mode, progress) if tries else {}

    tries = [one for one in tries if has_slips(one.board, game.mode)]
    advised = {board: advice for board, advice in rated.items() if advice.habits}
    if new := [board for board, _ in tries if board not in advised]:
        coach = load_coach(game.mode, Level.PERSON, progress)
        advised.update(zip(new, coach.advise_all(new), strict=True))
    figures = count_slips([(one, advised[one.board]) for one in tries], game.mode)
    return figures._replace(habits=habits)


def count_slips(tries: list[tuple[Choice, Advice]], mode: Mode) -> GameFigures:
    slips: dict[Habit, SlipTally] = {}
    for (board, way), advice in tries:
        if habit := slip_habit(board, mode, advice, way):
            so_far = slips.get(habit, SlipTally())
            slips[habit] = SlipTally(so_far.slips + 1, so_far.cost + advice.option(way).cost)
    found = [advice.option(way).is_best for (_, way), advice in tries if len(advice.options) > 1]
    return GameFigures(best_moves=Tally(sum(found), len(found)), slips=slips, moves=len(tries))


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
