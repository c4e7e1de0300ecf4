"""The coach's commands."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import islice
from statistics import fmean

from tile_tui.cli.inputs import STANDARD_INPUT, read_game_file, read_position
from tile_tui.cli.output import complain, print_json, print_table, progress_bar
from tile_tui.cli.records import last_game, open_store
from tile_tui.coach.answers import NETWORK
from tile_tui.engine import PositionError
from tile_tui.engine.chance import SEED_LIMIT
from tile_tui.engine.modes import CLASSIC, MODES, Mode
from tile_tui.engine.state import State, opening, play
from tile_tui.game.game import Game, fresh_seed
from tile_tui.game.progress import Progress, unwatched
from tile_tui.game.timeline import Timeline
from tile_tui.game.wording import count
from tile_tui.lessons import jobs
from tile_tui.lessons.hints import Hint, basis_of, chance_text
from tile_tui.lessons.requests import AskHint, AskMove, AskReview, level_for
from tile_tui.lessons.review import ACCURACY_MEANS, Mistake, Review, ending_of, haste_of
from tile_tui.lessons.training import keep_review
from tile_tui.levels import AUTO, Level
from tile_tui.storage import paths
from tile_tui.storage.files import StorageError
from tile_tui.storage.rows import timeline_of
from tile_tui.storage.settings import load_settings
from tile_tui.storage.store import as_imported


def hint(options: Namespace) -> int:
    if options.board != STANDARD_INPUT:
        found = _hint_for(options.board, options)
        print_json(_hint_as_json(found)) if options.json else print(found.sentence)
        return 0
    status = 0
    for number, line in enumerate(sys.stdin or (), 1):
        if not line.strip():
            continue
        try:
            print_json(_hint_as_json(_hint_for(line.rstrip("\r\n"), options)), indent=None)
        except PositionError as error:
            # An object even so, or the answers would fall out of step with the lines.
            print_json({"error": str(error)}, indent=None)
            complain(f"line {number}: {error}")
            status = 1
    return status


def final_hint(request: AskHint, *, bar: bool = True) -> Hint:
    with progress_bar("Solving this board") as progress:
        *_, last = jobs.hints(request, progress if bar else unwatched)
    return last


def _hint_for(position: str, options: Namespace) -> Hint:
    board, mode = read_position(position, options.mode)
    store = open_store() if options.level == AUTO else None
    level = level_for(options.level, Game.from_position(mode, board), store)
    return final_hint(AskHint(board, mode, level))


def _hint_as_json(found: Hint) -> dict[str, object]:
    advice = found.advice
    moves = {option.direction.value: option for option in advice.options}
    return {
        "best": advice.best and advice.best.value,
        "values": {way: round(move.value, 1) for way, move in moves.items()},
        **_method_as_json(advice.method, advice.level),
        "goal": advice.goal,
        "why": found.why.sentence,
        "chances": {way: round(m.chance, 4) for way, m in moves.items() if m.chance is not None},
        "points": {way: round(m.points, 1) for way, m in moves.items() if m.points is not None},
        "risks": {way: move.risk for way, move in moves.items()},
    }


def _method_as_json(method: str, level: Level) -> dict[str, str]:
    return {
        "evaluation": NETWORK if method == NETWORK else "general",
        "method": method,
        "level": level,
    }


def review(options: Namespace) -> int:
    store = open_store()
    if options.file:
        timeline = read_game_file(options.file)
        game, choice = as_imported(Game.imported(timeline)), options.level or AUTO
    else:
        game = last_game(store)
        timeline = timeline_of(game)
        choice = options.level or load_settings(paths.settings_file())[0].level
    with progress_bar("Reviewing") as progress:
        *_, result = jobs.review(
            AskReview.of(game, level_for(choice, game, store), timeline), progress
        )
    if result.moves or game.taken_back:
        try:
            store.note_help(game)
            keep_review(store, game, result)
        except StorageError as error:
            complain(f"the review is not noted in your records: {error}")
    if options.json:
        print_json(
            {
                "accuracy": result.accuracy,
                "moves": result.moves,
                "choices": result.choices,
                **_method_as_json(result.method, result.level),
                "mistakes": [_mistake_as_json(mistake) for mistake in result.worst_first],
            }
        )
    else:
        _print_review(result, timeline)
    return 0


def _print_review(result: Review, timeline: Timeline) -> None:
    if not (result.moves or result.mistakes):
        print("The game has no move to review.")
        return
    print(f"{count(result.moves, 'move')}, judged for {basis_of(result.method, result.level)}.")
    if result.shown_accuracy is not None:
        print(f"Accuracy {result.accuracy:.0f}%: {ACCURACY_MEANS}.")
    if result.habit:
        print(f"Costliest habit: {result.habit}")
    for remark in filter(None, (haste_of(result, timeline), ending_of(timeline))):
        print(remark)
    if not result.mistakes:
        print("No clear mistake found.")
        return
    rows = [
        (
            f"{m.turn}{' (undone)' * m.undone}",
            m.grade,
            f"{m.played.value} {chance_text(m.own, m.advice)}",
            f"{m.best.direction.value} {chance_text(m.best, m.advice)}",
            m.advice.goal,
            m.why.sentence,
        )
        for m in result.worst_first
    ]
    print_table([("Move", "Grade", "Played", "Better", "To make", "Why"), *rows], words_last=True)


def _mistake_as_json(mistake: Mistake) -> dict[str, object]:
    played, best = mistake.own.chance, mistake.best.chance
    return {
        "turn": mistake.turn,
        "played": mistake.played.value,
        "best": mistake.best.direction.value,
        "grade": mistake.grade,
        "cost": round(mistake.cost, 4),
        "goal": mistake.advice.goal,
        "chance_played": played and round(played, 4),
        "chance_best": best and round(best, 4),
        "reason": mistake.why.name,
        "why": mistake.why.sentence,
        "undone": mistake.undone,
    }


def autoplay(options: Namespace) -> int:
    mode = MODES.get(options.mode, CLASSIC)
    size, level = options.size or mode.size, options.level
    level = level_for(level, Game.new(mode, size), open_store() if level == AUTO else None)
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
        direction = jobs.move(AskMove(state.board, mode, level), progress)
        state = play(mode, seed, state, direction) if direction else None
