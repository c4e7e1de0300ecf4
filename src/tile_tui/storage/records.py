"""Lists of games: past games, high scores, best times and daily results."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple

from tile_tui.coach.profiles import slips_apply
from tile_tui.coach.settings import GuardSetting
from tile_tui.engine.cells import Size
from tile_tui.engine.modes import MODES, Mode
from tile_tui.engine.notation import format_size, parse_size
from tile_tui.game.game import Game, Kind
from tile_tui.game.help import NO_GUARD, Help
from tile_tui.storage.games import RUNNING, current, today
from tile_tui.storage.rows import Rows

TOP = 10
GIVEN_UP_AFTER = 50
"""The moves that make an abandoned game count in the statistics."""

_YEAR_3000 = 32_503_680_000
_GATE_MODES = tuple(mode.id for mode in MODES.values() if mode.has_gates)
_STEPS = frozenset(GuardSetting)
_RANKING_KINDS = tuple(kind.value for kind in Kind if kind.ranks)


class Category(NamedTuple):
    """Each mode and board size has records of its own."""

    mode: str
    size: str

    @classmethod
    def of(cls, mode: Mode, size: tuple[int, int]) -> "Category":
        return cls(mode.id, format_size(size))

    @property
    def name(self) -> str:
        return f"{MODES[self.mode].name} {self.size}"

    @property
    def ranks_by_tile(self) -> bool:
        return MODES[self.mode].has_gates


class Listing(NamedTuple):
    id: int
    family: str
    kind: str
    mode: str
    size: str
    score: int
    turns: int
    """The turns that the score took."""
    best_tile: int
    tile_turn: int
    """The move that first made the best tile."""
    won: int
    undos: int
    hints: int
    stops: int
    guard: str
    alone_score: int
    alone_tile: int
    played_on: int
    win_guard: str | None
    win_helped: int
    chances: int
    chosen_seed: int | None
    elapsed: int
    played: float
    finished: float | None
    was_over: int
    """Whether it has ever been over, even if its last move was then undone."""
    ranked: int
    running: int

    @classmethod
    def from_row(cls, *row: Any) -> "Listing":
        game = cls(*row)
        is_known = game.mode in MODES and Kind(game.kind) and parse_size(game.size)
        has_steps = {game.guard, game.win_guard or NO_GUARD} <= _STEPS
        if not (is_known and has_steps) or max(game.played, game.when) >= _YEAR_3000:
            raise ValueError("the mode, step or date is not possible")
        return game

    @property
    def category(self) -> Category:
        return Category(self.mode, self.size)

    @property
    def when(self) -> float:
        return self.finished or self.played

    @property
    def date(self) -> str:
        return time.strftime("%Y-%m-%d", time.localtime(self.when))

    @property
    def help(self) -> Help:
        counts = self.undos, self.hints, self.stops, self.guard
        return Help(*counts, self.alone_score, self.alone_tile, bool(self.played_on))

    @property
    def clean(self) -> bool:
        return self.help.is_clean(seed_chosen=self.chosen_seed is not None)

    @property
    def counts_as_alone(self) -> bool:
        return self.help.counts_as_alone(MODES[self.mode].goal_on(parse_size(self.size)))

    @property
    def has_slips(self) -> bool:
        return slips_apply(MODES[self.mode], parse_size(self.size))

    @property
    def can_rank(self) -> bool:
        return self.kind in _RANKING_KINDS

    @property
    def counts(self) -> bool:
        """Whether the statistics count it."""
        given_up = not self.running and self.turns >= GIVEN_UP_AFTER
        return self.can_rank and bool(self.was_over or self.won or given_up)


_LISTED = ", ".join((*Listing._fields[:-1], RUNNING))


class BestTime(NamedTuple):
    game: int
    tile: int
    milliseconds: int


def high_scores(games: Iterable[Listing], top: int | None = TOP) -> dict[Category, list[Listing]]:
    ranked = by_category(
        game for game in games if game.ranked and (game.score or game.category.ranks_by_tile)
    )
    return {category: listed[:top] for category, listed in ranked.items()}


def rank_key(game: Listing) -> tuple[int, int, int]:
    """Best first: by score, or among gates by best tile and then by the fewest moves to it."""
    if MODES[game.mode].has_gates:
        return -game.best_tile, game.tile_turn, game.id
    return -game.score, 0, game.id


def by_category(games: Iterable[Listing]) -> dict[Category, list[Listing]]:
    """Best first, with only the best fork of each game."""
    families: defaultdict[tuple[str, str], dict[str, Listing]] = defaultdict(dict)
    for game in sorted(games, key=rank_key):
        families[game.mode, game.size].setdefault(game.family, game)
    categories = sorted(map(Category._make, families), key=menu_order)
    return {category: list(families[category].values()) for category in categories}


def menu_order(category: Category) -> tuple[int, str]:
    return list(MODES).index(category.mode), category.size


class Dailies(NamedTuple):
    scores: Mapping[str, int] = {}
    """The best score, or among gates the best tile, of each daily game.

    The key is its place's name, which ends in its date.
    """

    def today(self, mode: Mode, size: Size) -> int | None:
        return self.scores.get(current(mode, size, today()))

    @property
    def streak(self) -> int:
        """Days in a row with a daily game of any kind. Today's may be still to come."""
        days = {name.rpartition(" ")[2] for name in self.scores}
        day, length = date.fromisoformat(today()), 0
        if day.isoformat() not in days:
            day -= timedelta(days=1)
        while (day - timedelta(days=length)).isoformat() in days:
            length += 1
        return length


class Wins(NamedTuple):
    """On one of the guard's steps."""

    step: str
    games: int
    unaided: int
    """Those with no hint and no undo."""


class _Win(NamedTuple):
    game: int
    family: str
    step: str
    helped: int

    @property
    def amount_of_help(self) -> tuple[int, int]:
        return -GuardSetting(self.step).number, self.helped


class _DailyScore(NamedTuple):
    place: str
    score: int


class Records:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    def past_games(self) -> list[Listing]:
        """Every game that is long enough to list, latest first."""
        # Through a damaged index, games could go missing from the list with no error.
        query = f"SELECT {_LISTED} FROM games NOT INDEXED WHERE NOT hidden ORDER BY played DESC"
        return self._rows.select("saved game", Listing.from_row, query)

    def best(self, category: Category, *, alone: bool = False) -> int:
        """The best score, or among gates the best tile. With `alone`, before any help."""
        column = "alone_score" if alone else "score"
        if category.ranks_by_tile:
            column = "alone_tile" if alone else "best_tile"
        query = f"""SELECT max({column}) FROM games WHERE mode = ? AND size = ? AND ranked = 1
            AND typeof({column}) IN ('integer', 'blob')"""
        return _number(self._rows.first(query, category))

    def wins(self, category: Category, without: str = "") -> list[Wins]:
        """Leaving out the games of one family. A family wins once, by its win with least help."""
        query = f"""SELECT id, family, win_guard, win_helped FROM games
            WHERE mode = ? AND size = ? AND family != ? AND kind IN {_RANKING_KINDS}
            AND win_guard IN {tuple(step.value for step in GuardSetting)}"""
        found = self._rows.select("win of game", _Win, query, (*category, without))
        by_family: dict[str, _Win] = {}
        for win in sorted(found, key=lambda win: win.amount_of_help):
            by_family.setdefault(win.family, win)
        games = Counter(win.step for win in by_family.values())
        unaided = Counter(win.step for win in by_family.values() if not win.helped)
        return [Wins(step, games[step], unaided[step]) for step in games]

    def help_of_tries(self, family: str) -> list[Help]:
        query = f"SELECT {_LISTED} FROM games WHERE family = ?"
        tries = self._rows.select("saved game", Listing.from_row, query, (family,))
        return [game.help for game in tries]

    def latest_results(self, category: Category, number: int) -> list[Listing]:
        """The latest games that were won, lost or given up."""
        query = f"""SELECT {_LISTED} FROM games
            WHERE +mode = ? AND size = ? AND kind IN {_RANKING_KINDS}
            AND (won OR was_over OR (turns >= {GIVEN_UP_AFTER} AND NOT {RUNNING}))
            ORDER BY played DESC"""
        return self._rows.select("saved game", Listing.from_row, query, category, most=number)

    def best_tile(self, category: Category, without: str) -> int:
        """Of the games that can rank, leaving out those of one family."""
        query = f"""SELECT max(best_tile) FROM games WHERE mode = ? AND size = ? AND family != ?
            AND kind IN {_RANKING_KINDS} AND typeof(best_tile) IN ('integer', 'blob')"""
        return _number(self._rows.first(query, (*category, without)))

    def has_played_gates(self, without: str) -> bool:
        query = f"SELECT 1 FROM games WHERE mode IN {_GATE_MODES} AND ranked AND family != ?"
        return bool(self._rows.first(query, (without,)))

    def rank(self, game: Game) -> tuple[int, int] | None:
        """The game's place among the high scores, and how many scores there are."""
        tables = high_scores(self.past_games(), top=None)
        families = [row.family for row in tables.get(Category.of(game.mode, game.board.size), [])]
        return (families.index(game.family) + 1, len(families)) if game.family in families else None

    def reset_high_scores(self, category: Category) -> None:
        self._rows.execute("UPDATE games SET ranked = 0 WHERE mode = ? AND size = ?", category)

    def best_times(self, category: Category, without: str = "") -> list[BestTime]:
        """The personal best to each tile, leaving out the games of one family."""
        query = """SELECT game, tile, min(milliseconds) FROM splits JOIN games ON id = game
            WHERE mode = ? AND size = ? AND family != ? AND milliseconds > 0
            GROUP BY tile ORDER BY tile"""
        return self._rows.select("time of game", BestTime, query, (*category, without))

    def dailies(self) -> Dailies:
        # A restart points the place at a new try, and all of a day's tries are one family.
        query = f"""SELECT name,
            max(CASE WHEN tries.mode IN {_GATE_MODES} THEN tries.best_tile ELSE tries.score END)
            FROM places
            CROSS JOIN games AS latest ON latest.id = game
            CROSS JOIN games AS tries ON tries.family = latest.family
            WHERE name GLOB '* ????-??-??' AND NOT tries.hidden GROUP BY name"""
        return Dailies(dict(self._rows.select("daily game", _DailyScore, query)))


def _number(value: object) -> int:
    """A damaged value counts as 0."""
    return max(value, 0) if isinstance(value, int) else 0
