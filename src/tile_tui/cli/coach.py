"""The commands that ask the coach: hint, review and autoplay."""

import itertools
import sys
from argparse import Namespace

from tile_tui import bots
from tile_tui.cli.io import (
    STANDARD_INPUT,
    complain,
    open_session,
    print_json,
    print_table,
    progress_bar,
    read_game_file,
    read_position,
)
from tile_tui.cli.plain import board_lines
from tile_tui.cli.records import last_game
from tile_tui.coach.answers import Method
from tile_tui.coach.explaining import Comparison
from tile_tui.coach.report import Report, first_moves
from tile_tui.coach.settings import Level
from tile_tui.coach.wording import figure_name, figure_text, player_phrase
from tile_tui.engine import Board, Direction, PositionError
from tile_tui.engine.chance import SEED_LIMIT
from tile_tui.engine.modes import CLASSIC, MODES, Mode
from tile_tui.engine.notation import quote
from tile_tui.engine.pasted import split_grid
from tile_tui.game.game import Game, fresh_seed
from tile_tui.game.wording import amount, totals, with_symbols
from tile_tui.progress import Progress
from tile_tui.session.coach_tasks import review_task
from tile_tui.session.session import Session
from tile_tui.storage.games import timeline_of
from tile_tui.storage.store import as_imported
from tile_tui.training.account import Account
from tile_tui.training.requests import hint_line, load_coach
from tile_tui.training.review import NO_MISTAKE, Mistake, Review
from tile_tui.training.statistics import mean_of
from tile_tui.training.steps import slip_tallies, summary_of


def hint(options: Namespace) -> int:
    with open_session(options) as session:
        session.notices.listen(complain)
        if options.board == STANDARD_INPUT:
            return _hint_each_line(options, session)
        found, report = _hint_for(options.board, options, session)
    if options.json:
        print_json(report.as_json())
    else:
        # Other programs' codes can look alike, so the player must see what was understood.
        print(with_symbols(hint_line(found)), *board_lines(found.board, "numeric"), sep="\n")
    return 0


def _hint_each_line(options: Namespace, session: Session) -> int:
    status = 0
    for number, line in enumerate(sys.stdin or (), 1):
        if not line.strip():
            continue
        try:
            _, report = _hint_for(line.rstrip("\r\n"), options, session)
            print_json(report.as_json(), indent=None)
        except PositionError as error:
            # An object even so, or the answers would fall out of step with the lines.
            print_json({"error": str(error)}, indent=None)
            complain(f"line {number}: {error}")
            status = 1
    return status


def _hint_for(position: str, options: Namespace, session: Session) -> tuple[Comparison, Report]:
    board, mode = read_position(position, options, complain)
    if options.board == STANDARD_INPUT and board.size == (2, 2) and len(split_grid(position)) == 1:
        raise PositionError(
            f"{quote(position)} could be one row of a larger board: "
            "write each position on one line, with | between its rows"
        )
    with progress_bar("Solving this board") as progress:
        coach = load_coach(mode, session.level, progress)
        found = coach.hint(board)
        return found, coach.report(found)


def review(options: Namespace) -> int:
    with open_session(options) as session:
        if options.file:
            timeline = read_game_file(options.file)
            game = as_imported(Game.imported(timeline))
        else:
            game = last_game(session.store)
            timeline = timeline_of(game)
        with progress_bar("Reviewing") as progress:
            result = review_task(session, game, timeline).run(progress)
    if options.json:
        print_json(_review_as_json(result, Account(game, timeline)))
    elif result.moves or result.mistakes:
        _print_moments(result, game, Account(game, timeline))
        _print_mistakes(result)
    else:
        print("The game has no move to review.")
    return 0


def _print_moments(result: Review, game: Game, account: Account) -> None:
    player = player_phrase(result.method, result.level)
    if game.mode.has_gates and result.method is Method.NETWORK:
        player = "a fallible program"
    facts = ", ".join(f"{name.lower()} {n}" for name, n in summary_of(game, result.figures).items())
    lines = [*account.sentences, "", f"Judged for {player}: {facts}."]
    if tallies := slip_tallies(result.figures):
        listed = ", ".join(f"{name.lower()} {slips}" for name, slips in tallies.items())
        lines.append(f"Slips, the costliest habit first: {listed}.")
    for moment in result.moments:
        found = moment.comparison
        played = f"{found.worse.value} ({moment.note})" if moment.note else found.worse.value
        lines += [
            "",
            f"Move {moment.turn}: {found.better.value} was better than {played}.",
        ]
        lines += filter(None, [*board_lines(found.board, "numeric"), found.why.in_full])
    if not result.moments:
        lines.append(NO_MISTAKE)
    if tip := result.tip:
        lines += ["", tip.sentence, f"Its lesson: tile-tui learn {tip.lesson}"]
    print(with_symbols("\n".join(lines)))


def _print_mistakes(result: Review) -> None:
    if len(result.mistakes) == len(result.moments):
        return
    rows = [
        (
            f"{m.turn} ({m.note})" if m.note else m.turn,
            f"{m.own.direction.value} {figure_text(m.own, m.comparison.advice)}",
            f"{m.best.direction.value} {figure_text(m.best, m.comparison.advice)}",
            m.cause_name,
        )
        for m in result.mistakes
    ]
    names = dict.fromkeys(figure_name(m.comparison.advice) for m in result.mistakes)
    figures = " or ".join(filter(None, names))
    print(f"\nEvery mistake. {figures}, after each move:" if figures else "\nEvery mistake:")
    print_table([("Move", "Played", "Better", "Cause"), *rows], words_last=True)


def _review_as_json(result: Review, account: Account) -> dict[str, object]:
    tip, figures, best_moves = result.tip, result.figures, result.figures.best_moves
    by_habit = {habit: tally.slips for habit, tally in figures.slips.items()}
    slips = {"count": figures.slip_count, "moves": figures.moves, "habits": by_habit}
    worst_first = sorted(result.mistakes, key=lambda mistake: -mistake.own.cost)
    return {
        "summary": with_symbols(" ".join(account.sentences)),
        "moves": result.moves,
        "method": result.method,
        "level": result.level,
        "habits": {habit: kept._asdict() for habit, kept in result.figures.habits.items()},
        "best_moves": round(best_moves.share, 4) if best_moves.of else None,
        "slips": slips if figures.moves else None,
        "mistakes": [_mistake_as_json(mistake) for mistake in worst_first],
        "moments": [moment.turn for moment in result.moments],
        "next_habit": tip and tip.lesson,
        "advice": tip and tip.sentence,
    }


def _mistake_as_json(mistake: Mistake) -> dict[str, object]:
    played, best, found = mistake.own, mistake.best, mistake.comparison
    line = load_coach(found.mode, found.advice.level).line(found, found.better)
    return {
        "turn": mistake.turn,
        "played": played.direction.value,
        "best": best.direction.value,
        "grade": mistake.grade,
        "cost": round(played.cost, 4),
        "value_played": round(played.value, 1),
        "value_best": round(best.value, 1),
        "goal": found.advice.goal,
        "chance_played": played.chance and round(played.chance, 4),
        "chance_best": best.chance and round(best.chance, 4),
        "habit": found.why.habit,
        "cause": found.why.cause,
        "why": with_symbols(found.why.sentence),
        "line": [way.value for way in first_moves(line)],
        "undone": mistake.undone,
        "stopped": mistake.stopped,
    }


def autoplay(options: Namespace) -> int:
    mode = MODES.get(options.mode, CLASSIC)
    level = Level(options.level)
    first_seed = fresh_seed() if options.seed is None else options.seed
    results = []
    for number in range(options.games):
        with progress_bar(f"Game {number + 1} of {options.games}") as progress:
            game = _play(mode, level, (first_seed + number) % SEED_LIMIT, options, progress)
        results.append(game)
        if not options.json:
            facts = totals(game.turns, game.score, game.best_tile)
            print(f"Seed {game.seed}: {facts}", flush=True)
    mean = mean_of([game.score for game in results])
    if options.json:
        fields = ("seed", "score", "turns", "best_tile")
        games = [{name: getattr(game, name) for name in fields} for game in results]
        print_json({"mode": mode.id, "mean_score": mean, "games": games})
    elif options.games > 1:
        print(f"Mean score {amount(mean, commas=False)} over {options.games} games")
    return 0


def _play(
    mode: Mode, level: Level, seed: int, options: Namespace, progress: Progress
) -> bots.Result:
    coach, turns = load_coach(mode, level), itertools.count()

    def bot(board: Board) -> Direction | None:
        progress(next(turns) / options.max_moves)
        return coach.advise(board).best

    return bots.play(bot, seed, mode=mode.id, size=options.size, max_moves=options.max_moves)
