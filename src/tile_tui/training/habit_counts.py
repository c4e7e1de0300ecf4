"""How often a game kept each habit. This is exact, and needs no playout."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tile_tui.coach.answers import Habit
from tile_tui.coach.habits import Position, habits_apply
from tile_tui.game.record import Timeline
from tile_tui.progress import Progress, unwatched


class Count(NamedTuple):
    kept: int = 0
    of: int = 0
    """The moves on which the habit decided."""

    @property
    def share(self) -> float:
        return self.kept / self.of


HabitCounts = Mapping[Habit, Count]
"""Empty where the habits do not apply."""


def count_habits(timeline: Timeline, progress: Progress = unwatched) -> HabitCounts:
    """A move that breaks one habit is out of the running, so the later ones do not judge it."""
    record = timeline.record
    if not habits_apply(record.start, record.mode):
        return {}
    counts = dict.fromkeys(Habit, Count())
    for turn, (board, played) in enumerate(timeline.choices()):
        for habit, kept, _ in Position(board, record.mode).narrowings():
            counts[habit] = Count(counts[habit].kept + (played in kept), counts[habit].of + 1)
            if played not in kept:
                break
        if turn % 64 == 0:
            progress(turn / record.turns)
    return counts


def total(games: Iterable[HabitCounts]) -> HabitCounts:
    counted = [counts for counts in games if counts]
    return {
        habit: Count(sum(c[habit].kept for c in counted), sum(c[habit].of for c in counted))
        for habit in (Habit if counted else ())
    }


def as_json(counts: HabitCounts) -> dict[str, dict[str, int]]:
    return {habit.value: count._asdict() for habit, count in counts.items()}


def from_json(saved: Mapping[str, Mapping[str, int]]) -> HabitCounts:
    return {h: Count(int(saved[h]["kept"]), int(saved[h]["of"])) for h in (Habit if saved else ())}
