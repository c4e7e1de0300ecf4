"""The command that lets the coach play."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import islice
from statistics import fmean

from tile_tui.cli.output import print_json, progress_bar
from tile_tui.cli.sessions import open_session
from tile_tui.engine.chance import SEED_LIMIT
from tile_tui.engine.modes import CLASSIC, MODES, Mode
from tile_tui.engine.state import State, opening, play
from tile_tui.game.game import fresh_seed
from tile_tui.game.progress import Progress, unwatched
from tile_tui.lessons.requests import AskMove, final_answer
from tile_tui.levels import Level


def autoplay(options: Namespace) -> int:
    mode = MODES.get(options.mode, CLASSIC)
    size = options.size or mode.size
    with open_session(options) as session:
        level = session.helpdesk.level_for(opening(mode, size, 0))
    first_seed = fresh_seed() if options.seed is None else options.seed
    games = []
    for number in range(options.games):
        seed, best_tile = (first_seed + number) % SEED_LIMIT, 0
        with progress_bar(f"Game {number + 1} of {options.games}") as progress:
            for state in islice(
                self_play(mode, size, seed, level, progress), options.max_moves + 1
            ):
                best_tile = max(best_tile, state.board.best_tile)
                progress(state.turns / options.max_moves)
        games.append(
            {"seed": seed, "score": state.score, "turns": state.turns, "best_tile": best_tile}
        )
        if not options.json:
            print(
                f"Seed {seed}: {state.turns} moves, score {state.score}, best tile {best_tile}",
                flush=True,
            )
    mean = round(fmean(game["score"] for game in games))
    if options.json:
        print_json({"mode": mode.id, "mean_score": mean, "games": games})
    elif options.games > 1:
        print(f"Mean score {mean} over {options.games} games")
    return 0


def self_play(
    mode: Mode,
    size: tuple[int, int],
    seed: int,
    level: Level = Level.BEST,
    progress: Progress = unwatched,
) -> Iterator[State]:
    """Each state of a game that the coach plays, from the opening to the end."""
    state: State | None = State(opening(mode, size, seed))
    while state:
        yield state
        direction = final_answer(AskMove(state.board, mode, level), progress)
        state = play(mode, seed, state, direction) if direction else None
