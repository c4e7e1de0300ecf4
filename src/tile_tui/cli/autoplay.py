"""The command that lets the coach play."""

from argparse import Namespace
from itertools import count
from statistics import fmean

from tile_tui import bots
from tile_tui.cli.output import print_json, progress_bar
from tile_tui.cli.sessions import open_session
from tile_tui.coach.answers import Level
from tile_tui.engine import Board, Direction
from tile_tui.engine.chance import SEED_LIMIT
from tile_tui.engine.modes import CLASSIC, MODES, Mode
from tile_tui.game.game import fresh_seed
from tile_tui.progress import Progress
from tile_tui.training.requests import load_coach


def autoplay(options: Namespace) -> int:
    mode = MODES.get(options.mode, CLASSIC)
    with open_session(options) as session:
        level = session.helpdesk.level_for(session.game.board)
    first_seed = fresh_seed() if options.seed is None else options.seed
    results = []
    for number in range(options.games):
        with progress_bar(f"Game {number + 1} of {options.games}") as progress:
            game = _play(mode, level, (first_seed + number) % SEED_LIMIT, options, progress)
        results.append(game)
        if not options.json:
            facts = f"{game.turns} moves, score {game.score}, best tile {game.best_tile}"
            print(f"Seed {game.seed}: {facts}", flush=True)
    mean = round(fmean(game.score for game in results))
    if options.json:
        fields = ("seed", "score", "turns", "best_tile")
        games = [{name: getattr(game, name) for name in fields} for game in results]
        print_json({"mode": mode.id, "mean_score": mean, "games": games})
    elif options.games > 1:
        print(f"Mean score {mean} over {options.games} games")
    return 0


def _play(
    mode: Mode, level: Level, seed: int, options: Namespace, progress: Progress
) -> bots.Result:
    coach, turns = load_coach(mode, level, progress), count()

    def bot(board: Board) -> Direction | None:
        progress(next(turns) / options.max_moves)
        return coach.move(board)

    return bots.play(bot, seed, mode=mode.id, size=options.size, max_moves=options.max_moves)
