"""The commands and their flags."""

import argparse
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

from tile_tui import __version__
from tile_tui.cli import coach, play, records
from tile_tui.cli.io import complain
from tile_tui.coach.lessons import Lesson
from tile_tui.coach.settings import GuardSetting, Level
from tile_tui.engine import PositionError
from tile_tui.engine.chance import SEED_LIMIT
from tile_tui.engine.modes import MODES
from tile_tui.engine.notation import parse_size, quote
from tile_tui.game.wording import SYMBOL_CHOICES
from tile_tui.storage.paths import BUILT_IN_THEMES, theme_files
from tile_tui.storage.settings import match_value

# The flags of the game itself that a command also takes.
_GAME_FLAGS_OF = {
    coach.hint: ("mode", "exponents"),
    play.analyse: ("mode", "exponents"),
    coach.autoplay: ("mode", "size", "seed"),
}


_EXAMPLES = """\
examples:
  tile-tui --mode doom --daily  play today's game of Doom
  tile-tui review               show the mistakes in your last game"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(f"{message} (see '{self.prog} --help')")
        self.exit(2)


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    # An abbreviation that works today would break with the next flag that shares its start.
    parser = _Parser(
        prog="tile-tui",
        description="2048, 1024 and Endgame in the terminal. By default, resume the last game.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.set_defaults(run=play.play)
    _add_mode(parser, default=None)
    parser.add_argument("--size", type=_size, metavar="ROWSxCOLS", help="board size, 2x2 to 8x8")
    chance = parser.add_mutually_exclusive_group()
    chance.add_argument("--seed", type=_number(0), metavar="N", help="start a game from this seed")
    chance.add_argument("--daily", action="store_true", help="today's game, the same for everyone")
    parser.add_argument("--position", metavar="TEXT", help="practise from a position: '2 2|. 4'")
    _add_exponents(parser, default=False)
    guard = _one_of(lambda: tuple(GuardSetting))
    steps = f"stop bad moves; from the strongest down: {', '.join(GuardSetting)}"
    parser.add_argument("--guard", type=guard, metavar="SETTING", help=steps)
    _add_looks(parser, default=None)
    parser.add_argument("--version", action="version", version=f"tile-tui {__version__}")
    _add_commands(parser)

    options = parser.parse_args(arguments)
    if options.daily and options.position is not None:
        parser.error("argument --daily: not allowed with argument --position")
    for flag in ("mode", "size", "seed", "daily", "position", "exponents", "guard"):
        given = getattr(options, flag) is not parser.get_default(flag)
        if given and options.command and flag not in _GAME_FLAGS_OF.get(options.run, ()):
            parser.error(f"argument --{flag}: not allowed with {options.command}")
    return options


def _add_commands(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(
        run: Callable[..., int], summary: str, *aliases: str, json: bool
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(
            run.__name__, aliases=aliases, help=summary, description=summary, allow_abbrev=False
        )
        added.set_defaults(run=run)
        if json:
            added.add_argument("--json", action="store_true", help="print JSON")
        return added

    command(records.scores, "print the high scores", json=True)
    command(records.stats, "print your progress", json=True)

    export = command(records.export, "write a game as text", json=False)
    export.add_argument(
        "game", nargs="?", type=_number(0), metavar="GAME_ID", help="default: the last"
    )
    export.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="default: standard output"
    )
    export.add_argument("--force", action="store_true", help="overwrite FILE if it exists")

    replay = command(play.replay, "open a game file in the viewer", json=True)
    replay.add_argument("file", metavar="FILE", help="a game file, or - for standard input")
    replay.add_argument(
        "--check", action="store_true", help="verify every move, and open no screen"
    )
    _add_looks(replay, default=argparse.SUPPRESS)

    hint = command(coach.hint, "print the coach's move in a position", json=True)
    hint.add_argument("board", metavar="POSITION", help="such as '2 2|. 4', or - for one a line")
    _add_exponents(hint, default=argparse.SUPPRESS)
    _add_level(hint, default=None)
    _add_mode(hint, default=argparse.SUPPRESS)

    review = command(coach.review, "grade the moves of a game", json=True)
    review.add_argument("file", nargs="?", metavar="FILE", help="default: the last game")
    _add_level(review, default=None)

    analyse = command(play.analyse, "open the analysis board", "analyze", json=False)
    analyse.add_argument("board", nargs="?", metavar="POSITION")
    _add_mode(analyse, default=argparse.SUPPRESS)
    _add_exponents(analyse, default=argparse.SUPPRESS)
    _add_level(analyse, default=None)
    _add_looks(analyse, default=argparse.SUPPRESS)

    train = command(play.train, "drill the mistakes from your own games", json=False)
    _add_looks(train, default=argparse.SUPPRESS)

    learn = command(play.learn, "take a lesson of the course", json=False)
    learn.add_argument(
        "habit",
        nargs="?",
        type=_one_of(lambda: tuple(Lesson)),
        metavar="HABIT",
        help=f"{', '.join(Lesson)}; default: the first that you have not passed",
    )
    _add_looks(learn, default=argparse.SUPPRESS)

    autoplay = command(coach.autoplay, "let the coach play, and print its results", json=True)
    _add_mode(autoplay, default=argparse.SUPPRESS)
    _add_level(autoplay, default=Level.BEST)
    autoplay.add_argument(
        "--size", type=_size, metavar="ROWSxCOLS", default=argparse.SUPPRESS, help="board size"
    )
    autoplay.add_argument("--games", type=_number(1), default=1, metavar="N", help="default: 1")
    autoplay.add_argument(
        "--max-moves", type=_number(1), default=20_000, metavar="N", help="default: 20000"
    )
    autoplay.add_argument(
        "--seed",
        type=_number(0),
        default=argparse.SUPPRESS,
        metavar="N",
        help="the first game's seed; the others count on from it",
    )


def _add_mode(parser: argparse.ArgumentParser, default: str | None) -> None:
    mode = _one_of(lambda: tuple(MODES))
    parser.add_argument("--mode", type=mode, default=default, metavar="ID", help=", ".join(MODES))


def _add_exponents(parser: argparse.ArgumentParser, default: object) -> None:
    meaning = "read the position's numbers as exponents, with 0 for empty"
    parser.add_argument("--exponents", action="store_true", default=default, help=meaning)


def _add_level(parser: argparse.ArgumentParser, default: str | None) -> None:
    parser.add_argument(
        "--level",
        type=_one_of(lambda: tuple(Level)),
        default=default,
        metavar="LEVEL",
        help=f"who plays on: {' or '.join(Level)}; default: {default or 'your setting'}",
    )


def _add_looks(parser: argparse.ArgumentParser, default: str | None) -> None:
    add = partial(parser.add_argument, default=default)
    add(
        "--symbols",
        type=_one_of(lambda: SYMBOL_CHOICES),
        metavar="SET",
        help=", ".join(SYMBOL_CHOICES),
    )
    add(
        "--theme",
        type=_one_of(lambda: tuple(theme_files())),
        metavar="NAME",
        help=f"{', '.join(BUILT_IN_THEMES)}, or your own",
    )
    add("--plain", action="store_true", help="play line by line, with no escape codes")
    add("--debug", action="store_true", help="log keys, moves and saves to debug.log")


def _one_of(names: Callable[[], tuple[str, ...]]) -> Callable[[str], str]:
    def convert(text: str) -> str:
        if (name := match_value(text, names())) is None:
            raise argparse.ArgumentTypeError(f"{quote(text)} is not one of {', '.join(names())}")
        return str(name)

    return convert


def _number(least: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        with suppress(ValueError):
            if least <= (number := int(text)) < SEED_LIMIT:
                return number
        raise argparse.ArgumentTypeError(
            f"{quote(text)} is not a whole number from {least} to 2^63 - 1"
        )

    return convert


def _size(text: str) -> tuple[int, int]:
    try:
        return parse_size(text)
    except PositionError as error:
        raise argparse.ArgumentTypeError(error) from None
