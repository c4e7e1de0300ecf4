"""The coach's commands."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import islice
from statistics import fmean

from tile_tui.cli.inputs import STANDARD_INPUT, read_game_file, read_position
from tile_tui.cli.output import complain, print_json, print_table, progress_bar
from tile_tui.cli.records import last_game
from tile_tui.cli.sessions import open_session
from tile_tui.coach.answers import Figure, Method
from tile_tui.coach.explain.figures import figure_name, figure_text, player_phrase
from tile_tui.engine import PositionError
from tile_tui.engine.chance import SEED_LIMIT
from tile_tui.engine.modes import CLASSIC, MODES, Mode
from tile_tui.engine.state import State, opening, play
from tile_tui.game.game import Game, fresh_seed
from tile_tui.game.progress import Progress, unwatched
from tile_tui.game.timeline import Timeline
from tile_tui.game.wording import count
from tile_tui.lessons.hints import Hint
from tile_tui.lessons.requests import AskHint, AskMove, final_answer
from tile_tui.lessons.review import ACCURACY_MEANS, Mistake, Review, ending_of, haste_of
from tile_tui.levels import AUTO, Level
from tile_tui.session import Session
from tile_tui.storage.rows import timeline_of
from tile_tui.storage.store import as_imported


def hint(options: Namespace) -> int:
    with open_session(options) as session:
        session.notices.listen(complain)
        if options.board == STANDARD_INPUT:
            return _hint_each_line(options, session)
        found = _hint_for(options.board, options, session)
    print_json(_hint_as_json(found)) if options.json else print(found.sentence)
    return 0


def _hint_each_line(options: Namespace, session: Session) -> int:
    status = 0
    for number, line in enumerate(sys.stdin or (), 1):
        if not line.strip():
            continue
        try:
            found = _hint_for(line.rstrip("\r\n"), options, session)
            print_json(_hint_as_json(found), indent=None)
        except PositionError as error:
            # An object even so, or the answers would fall out of step with the lines.
            print_json({"error": str(error)}, indent=None)
            complain(f"line {number}: {error}")
            status = 1
    return status


def final_hint(request: AskHint, *, bar: bool = True) -> Hint:
    with progress_bar("Solving this board") as progress:
        return final_answer(request, progress if bar else unwatched)


def _hint_for(position: str, options: Namespace, session: Session) -> Hint:
    board, mode = read_position(position, options.mode)
    return final_hint(AskHint(board, mode, session.helpdesk.level_for(board)))


def _hint_as_json(found: Hint) -> dict[str, object]:
    advice = found.advice
    moves = {option.direction.value: option for option in advice.options}
    values = {way: round(move.value, 1) for way, move in moves.items()}
    return {
        "best": advice.best and advice.best.value,
        "values": values,
        "figure": advice.figure,
        **_method_as_json(advice.method, advice.level),
        "goal": advice.goal,
        "why": found.why.sentence,
        "chances": {way: round(m.chance, 4) for way, m in moves.items() if m.chance is not None},
        "points": values if advice.figure is Figure.POINTS else {},
        "risks": {way: move.risk for way, move in moves.items()},
    }


def _method_as_json(method: Method, level: Level) -> dict[str, str]:
    return {
        "evaluation": "network" if method is Method.NETWORK else "general",
        "method": method,
        "level": level,
    }


def review(options: Namespace) -> int:
    if options.file:
        options.level = options.level or AUTO
    with open_session(options) as session:
        if options.file:
            timeline = read_game_file(options.file)
            game = as_imported(Game.imported(timeline))
        else:
            game = last_game(session.store)
            timeline = timeline_of(game)
        with progress_bar("Reviewing") as progress:
            result = session.helpdesk.review(game, timeline).run(progress)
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
    print(
        f"{count(result.moves, 'move')}, judged for {player_phrase(result.method, result.level)}."
    )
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
            f"{m.turn} (undone)" if m.undone else m.turn,
            m.grade,
            f"{m.played.value} {figure_text(m.own, m.advice)}",
            f"{m.best.direction.value} {figure_text(m.best, m.advice)}",
            m.why.sentence,
        )
        for m in result.worst_first
    ]
    print(f"{figure_name(result.mistakes[0].advice)}, after the move played and the better one:")
    print_table([("Move", "Grade", "Played", "Better", "Why"), *rows], words_last=True)


def _mistake_as_json(mistake: Mistake) -> dict[str, object]:
    played, best = mistake.own.chance, mistake.best.chance
    return {
        "turn": mistake.turn,
        "played": mistake.played.value,
        "best": mistake.best.direction.value,
        "grade": mistake.grade,
        "cost": round(mistake.cost, 4),
        "value_played": round(mistake.own.value, 1),
        "value_best": round(mistake.best.value, 1),
        "goal": mistake.advice.goal,
        "chance_played": played and round(played, 4),
        "chance_best": best and round(best, 4),
        "reason": mistake.why.name,
        "why": mistake.why.sentence,
        "undone": mistake.undone,
    }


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
