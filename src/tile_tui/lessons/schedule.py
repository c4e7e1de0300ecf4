"""When a drill is asked again."""

from datetime import date, datetime, timedelta

from tile_tui.storage.learning import Due, Standing

_DAYS_UNTIL_DUE = (0, 1, 3, 7, 21, 60)


def days_until(due: float, now: float) -> int:
    return (date.fromtimestamp(due) - date.fromtimestamp(now)).days


def _midnight_after(days: int, now: float) -> float:
    """The start of a local day, so that a drill solved late at night is due the next morning."""
    day = date.fromtimestamp(now) + timedelta(days)
    return datetime(day.year, day.month, day.day).timestamp()


def due_at(now: float) -> Due:
    """A drill that is set further off than any interval was answered under a wrong date."""
    return Due(until=now, after=_midnight_after(_DAYS_UNTIL_DUE[-1] + 2, now))


def after_try(standing: Standing, now: float, *, right: bool) -> Standing:
    """A miss is due again at once. Each success in a row puts the position further off."""
    if not right:
        return Standing(streak=0, due=now, tries=standing.tries + 1)
    due = due_at(now)
    if due.until < standing.due <= due.after:
        return standing  # Cramming shows nothing about remembering.
    streak = min(max(standing.streak, 0) + 1, len(_DAYS_UNTIL_DUE) - 1)
    return Standing(streak, _midnight_after(_DAYS_UNTIL_DUE[streak], now), standing.tries + 1)
