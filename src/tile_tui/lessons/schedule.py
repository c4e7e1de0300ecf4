"""When a drill is asked again."""

from tile_tui.storage.notebook import Due, Standing

_DAY = 24 * 60 * 60
# A little under whole days, so that the same hour tomorrow is not too early.
_DAYS_UNTIL_DUE = (0, 0.8, 2.8, 7, 21, 60)


def due_at(now: float) -> Due:
    """A drill that is set further off than any interval was answered under a wrong date."""
    return Due(until=now, after=now + _DAYS_UNTIL_DUE[-1] * _DAY)


def after_try(standing: Standing, now: float, *, right: bool) -> Standing:
    """A miss is due again at once. Each success in a row puts the position further off."""
    if not right:
        return Standing(streak=0, due=now, tries=standing.tries + 1)
    due = due_at(now)
    if due.until < standing.due <= due.after:
        return standing  # Cramming shows nothing about remembering.
    streak = min(max(standing.streak, 0) + 1, len(_DAYS_UNTIL_DUE) - 1)
    return Standing(streak, now + _DAYS_UNTIL_DUE[streak] * _DAY, standing.tries + 1)
