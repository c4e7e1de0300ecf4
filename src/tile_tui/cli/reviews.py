"""The command that reviews a game."""

from argparse import Namespace

from tile_tui.cli.inputs import read_game_file
from tile_tui.cli.output import print_json, print_table, progress_bar
from tile_tui.cli.records import last_game
from tile_tui.cli.sessions import open_session
from tile_tui.coach.answers import AUTO
from tile_tui.coach.figures import figure_name, figure_text, player_phrase
from tile_tui.coach.reasons import directions_of, likely_line
from tile_tui.coach.report import evaluation_of
from tile_tui.engine.modes import Mode
from tile_tui.game.game import Game
from tile_tui.game.timeline import Timeline
from tile_tui.game.wording import count
from tile_tui.storage.games import timeline_of
from tile_tui.storage.store import as_imported
from tile_tui.training import habit_counts
from tile_tui.training.review import ACCURACY_MEANS, Mistake, Review, ending_of, haste_of


def review(options: Namespace) -> int:
    # No board is drawn here, so sentences name tiles by their values.
    options.symbols = "numeric"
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
            result = session.helpdesk.review(game, timeline).run(progress)[-1]
    if options.json:
        print_json(_as_json(result, game.mode))
    elif result.moves or result.mistakes:
        _print_summary(result, timeline)
        _print_mistakes(result)
    else:
        print("The game has no move to review.")
    return 0


def _print_summary(result: Review, timeline: Timeline) -> None:
    print(
        f"{count(result.moves, 'move')}, judged for {player_phrase(result.method, result.level)}."
    )
    if result.shown_accuracy is not None:
        print(f"Accuracy {result.accuracy:.0f}%: {ACCURACY_MEANS}.")
    for line in filter(None, (ending_of(timeline), haste_of(result, timeline), *result.story)):
        print(line)
    if habit := result.next_habit:
        print(f"Next game: {habit.rule.lower()}. Its lesson: tile-tui learn {habit}")


def _print_mistakes(result: Review) -> None:
    if not result.mistakes:
        return
    rows = [
        (
            f"{m.turn} (undone)" if m.undone else m.turn,
            m.grade,
            f"{m.played.value} {figure_text(m.own, m.advice)}",
            f"{m.best.direction.value} {figure_text(m.best, m.advice)}",
            m.why.in_full,
        )
        for m in result.worst_first
    ]
    print(f"\n{figure_name(result.mistakes[0].advice)}, after the move played and the better one:")
    print_table([("Move", "Grade", "Played", "Better", "Why"), *rows], words_last=True)


def _as_json(result: Review, mode: Mode) -> dict[str, object]:
    return {
        "accuracy": result.accuracy,
        "moves": result.moves,
        "choices": result.choices,
        "evaluation": evaluation_of(result.method),
        "method": result.method,
        "level": result.level,
        "habits": habit_counts.as_json(result.habits),
        "mistakes": [_mistake_as_json(mistake, mode) for mistake in result.worst_first],
    }


def _mistake_as_json(mistake: Mistake, mode: Mode) -> dict[str, object]:
    played, best = mistake.own, mistake.best
    line = likely_line(mistake.board, mode, best.direction)
    return {
        "turn": mistake.turn,
        "played": played.direction.value,
        "best": best.direction.value,
        "grade": mistake.grade,
        "cost": round(mistake.cost, 4),
        "value_played": round(played.value, 1),
        "value_best": round(best.value, 1),
        "goal": mistake.advice.goal,
        "chance_played": played.chance and round(played.chance, 4),
        "chance_best": best.chance and round(best.chance, 4),
        "reason": mistake.why.kind,
        "habit": mistake.why.habit,
        "why": mistake.why.sentence,
        "line": [way.value for way in directions_of(line)],
        "undone": mistake.undone,
    }
