"""The players that the coach can judge for."""

from enum import StrEnum

AUTO = "auto"


class Level(StrEnum):
    """The tile that a player usually reaches, or else the best that the coach can do."""

    REACHES_256 = "256"
    REACHES_512 = "512"
    REACHES_1024 = "1024"
    REACHES_2048 = "2048"
    BEST = "best"

    @classmethod
    def named(cls, name: int | str) -> "Level":
        if str(name) not in tuple(cls):
            raise ValueError(f"{name!r} is not a level: use {', '.join(cls)}")
        return cls(str(name))

    @classmethod
    def reaching(cls, tile: int) -> "Level":
        return cls.BEST if tile > 4096 else cls(str(min(max(tile, 256), 2048)))


LEVEL_CHOICES = (AUTO, *(level.value for level in Level))
