"""The settings of the coach: whom it rates for, and how strict its guard is."""

from __future__ import annotations

from enum import StrEnum, auto
from math import inf


class Level(StrEnum):
    """Who is taken to play the rest of the game."""

    PERSON = auto()
    BEST = auto()

    @classmethod
    def parse(cls, name: object) -> Level:
        if name not in tuple(cls):
            raise ValueError(f"{name!r} is not a level: use {' or '.join(cls)}")
        return cls(str(name))


class GuardSetting(StrEnum):
    """The steps to winning alone, from the strongest guard down."""

    HABITS = auto()
    BLUNDERS = auto()
    LIGHT = auto()
    MINIMAL = auto()
    OFF = auto()

    @classmethod
    def strongest(cls, *names: str) -> GuardSetting:
        return min(map(cls, names), key=lambda setting: setting.number)

    @property
    def number(self) -> int:
        return list(GuardSetting).index(self) + 1

    @property
    def step(self) -> str:
        return f"step {self.number}, {'alone' if self is GuardSetting.OFF else self}"

    @property
    def least_slip(self) -> float:
        """The cost from which it stops a slip."""
        costs = {
            GuardSetting.HABITS: 0.01,
            GuardSetting.BLUNDERS: 0.05,
            GuardSetting.LIGHT: 0.1,
            GuardSetting.MINIMAL: 0.2,
        }
        return costs.get(self, inf)

    @property
    def tolerance(self) -> float:
        """Where slips do not apply: the cost that it stops, as a multiple of a blunder's."""
        multiples = {GuardSetting.LIGHT: 2, GuardSetting.MINIMAL: 10 / 3, GuardSetting.OFF: inf}
        return multiples.get(self, 1)

    def moved(self, steps: int) -> GuardSetting:
        """The setting so many steps lighter, as far as there is one."""
        return list(GuardSetting)[min(max(self.number + steps, 1), len(GuardSetting)) - 1]
