"""The one table of named actions. It feeds the bindings, the help and the key bars."""

from typing import NamedTuple


class Action(NamedTuple):
    keys: tuple[str, ...]
    label: str
    """For a key bar."""
    meaning: str
    """For the help."""


# The names are those of the `[keys]` table in settings.toml.
ACTIONS = {
    "left": Action(("left", "h", "a"), "left", "slide left"),
    "down": Action(("down", "j", "s"), "down", "slide down"),
    "up": Action(("up", "k", "w"), "up", "slide up"),
    "right": Action(("right", "l", "d"), "right", "slide right"),
    "undo": Action(("u",), "undo", "undo"),
    "redo": Action(("y",), "redo", "redo"),
    "restart": Action(("r",), "restart", "restart"),
    "modes": Action(("m",), "modes", "modes, boards, daily"),
    "settings": Action(("o",), "settings", "settings"),
    "scores": Action(("b",), "scores", "scores, past games"),
    "hint": Action(("i",), "hint", "hint"),
    "follow": Action(("f",), "follow", "follow the hint on"),
    "autoplay": Action(("p",), "autoplay", "autoplay"),
    "review": Action(("v",), "review", "review this game"),
    "train": Action(("t",), "train", "lessons and drills"),
    "analyse": Action(("e",), "analyse", "analysis board"),
    "faster": Action(("+", "="), "faster", "faster"),
    "slower": Action(("-",), "slower", "slower"),
    "copy": Action(("c",), "copy", "copy the position"),
    "redraw": Action(("ctrl+l",), "redraw", "redraw the screen"),
    "help": Action(("?", "H", "f1"), "help", "help"),
    "quit": Action(("q",), "quit", "save and quit"),
    "back": Action(("escape",), "back", "back"),
}
RESERVED_KEYS = {"ctrl+c": "quit", "ctrl+q": "quit", "ctrl+z": "suspend_process"}
