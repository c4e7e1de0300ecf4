"""The named actions, the keys in force for them, and the Textual bindings made from those."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.keys import REPLACED_KEYS, Keys, key_to_character

from tile_tui.engine import Direction
from tile_tui.game.keyboards import as_latin
from tile_tui.storage.settings import plain_name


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
    "guard": Action(("g",), "guard", "choose the guard's step"),
    "second_chance": Action(("z",), "second chance", "second chance, once lost"),
    "daily": Action(("n",), "daily game", "daily game, once over"),
    "follow": Action(("f",), "show what follows", "show what follows"),
    "autoplay": Action(("p",), "autoplay", "autoplay"),
    "review": Action(("v",), "review", "review this game"),
    "train": Action(("t",), "train", "lessons and drills"),
    "analyse": Action(("e",), "analyse", "analysis board"),
    "faster": Action(("+", "="), "faster", "faster"),
    "slower": Action(("-",), "slower", "slower"),
    "copy": Action(("c",), "copy", "copy the position"),
    "palette": Action(("ctrl+p",), "menu", "find a screen or mode"),
    "redraw": Action(("ctrl+l",), "redraw", "redraw the screen"),
    "help": Action(("?", "H", "f1"), "help", "help"),
    "quit": Action(("q",), "quit", "save and quit"),
    "back": Action(("escape",), "back", "back"),
}
RESERVED_KEYS = {"ctrl+c": "quit", "ctrl+q": "quit", "ctrl+z": "suspend_process"}


ARROWS = {Direction.LEFT: "←", Direction.DOWN: "↓", Direction.UP: "↑", Direction.RIGHT: "→"}

_OTHER_NAMES = {"esc": "escape", "return": "enter", "del": "delete", " ": "space"}
_NAMED_KEYS = {key.value for key in Keys} | {"space"}
_MODIFIERS = {"ctrl", "alt", "shift", "super", "meta"}
# The kitty protocol can report the unshifted key. These are the pairs of a US keyboard.
_SHIFTED = {"/": "?", "=": "+"}
_LABELS = {direction.value: arrow for direction, arrow in ARROWS.items()} | {
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "delete": "Del",
}


def normal_key(key: str) -> str:
    """One spelling for a key, whether a player wrote it or Textual reported it."""
    if len(key) > 1:
        key = key.strip().lower()
    key = _OTHER_NAMES.get(key, key)
    unshifted = key.removeprefix("shift+")
    if len(key) == 1 or unshifted in _NAMED_KEYS:
        return key
    character = key_to_character(REPLACED_KEYS.get(unshifted, unshifted))
    if character is None or not (character.isascii() or character == unshifted):
        return key
    return character if key == unshifted else _SHIFTED.get(character, character.upper())


def key_label(key: str) -> str:
    return _LABELS.get(key) or (key if len(key) == 1 else key.title())


class Keymap:
    """The defaults, changed by a `[keys]` table. A key that the player binds leaves its default."""

    def __init__(self, table: Mapping[str, object]) -> None:
        self.problems: list[str] = []
        self._actions: dict[str, str] = {}
        rebound = set()
        for written, keys in table.items():
            action = plain_name(written)
            if action not in ACTIONS:
                self.problems.append(f"keys.{written} is not an action; use {', '.join(ACTIONS)}")
            elif self._rebind(action, keys if isinstance(keys, list) else [keys]):
                rebound.add(action)
        taken = {case for key in self._actions for case in (key, key.swapcase()) if case != "H"}
        for action, default in ACTIONS.items():
            for key in () if action in rebound else default.keys:
                # A new default must never trouble an old settings file, so it gives way in silence.
                if key not in taken or (key == "h" and key not in self._actions):
                    self._actions.setdefault(key, action)

    def action(self, key: str) -> str | None:
        return self._actions.get(key)

    def keys(self, action: str) -> tuple[str, ...]:
        return tuple(key for key, bound in self._actions.items() if bound == action)

    def labels(self, action: str) -> list[str]:
        return [key_label(key) for key in self.keys(action)]

    def label(self, action: str) -> str:
        return next(iter(self.labels(action)), "")

    def _rebind(self, action: str, keys: list[object]) -> bool:
        """False if none of the keys could be used, so that the defaults should stay."""
        for written in keys:
            key = normal_key(str(written))
            if RESERVED_KEYS.get(key, action) != action:
                self.problems.append(f"keys.{action} clashes with {key_label(key)}, which is fixed")
            elif isinstance(written, bool) or not _is_key(key):
                self.problems.append(
                    f'keys.{action}: "{written}" is not a key; use a character, '
                    'or a name such as "space", "f2" or "ctrl+r"'
                )
            else:
                self._bind(key, action)
        return not keys or action in self._actions.values()

    def _bind(self, key: str, action: str) -> None:
        owner = self._actions.setdefault(key, action)
        if owner != action:
            self.problems.append(f'keys.{owner} and keys.{action} clash on "{key}"; {owner} has it')


def _is_key(key: str) -> bool:
    if len(key) == 1:
        return key.isprintable()
    *modifiers, name = key.split("+")
    return set(modifiers) <= _MODIFIERS and (len(name) == 1 or name in _NAMED_KEYS)


# Textual takes an empty list of keys to mean the default ones.
_NO_KEY = "unbound"
_MENU_KEYS = {"left": "left", "right": "right", "up": "up", "down": "down", "back": "escape"}


def rebindable(name: str, action: str = "", meaning: str | None = None) -> Binding:
    """An action that the player can rebind. An empty meaning keeps it out of the help."""
    meaning = ACTIONS[name].meaning if meaning is None else meaning
    return Binding(_joined(ACTIONS[name].keys), action or name, meaning, priority=True, id=name)


def fixed(keys: str, action: str, meaning: str = "", shown: str = "") -> Binding:
    """Keys of one screen's own, parted by spaces. They come before the keymap's."""
    labels = shown or " ".join(map(key_label, keys.split()))
    return Binding(_joined(keys.split()), action, meaning, key_display=labels, priority=True)


def bindings(*given: Binding | str, menu: bool = True) -> list[BindingType]:
    """In a menu, the arrows and Esc work whatever the player has done with them in the game."""
    listed = [rebindable(item) if isinstance(item, str) else item for item in given]
    listed += rebindable("redraw", meaning=""), rebindable("palette", meaning="")
    if menu:
        listed += [fixed(_MENU_KEYS[b.id], b.action) for b in listed if b.id in _MENU_KEYS]
    own = fixed_keys(listed)
    return [replace(b, key=_joined(ACTIONS[b.id].keys, own)) if b.id else b for b in listed]


def fixed_keys(listed: Iterable[BindingType]) -> frozenset[str]:
    own = (binding for binding in listed if isinstance(binding, Binding) and not binding.id)
    return frozenset(key for binding in own for key in binding.key.split(","))


def textual_keymap(keymap: Keymap, own: frozenset[str]) -> dict[str, str]:
    """Only what the player changed, since Textual applies a keymap anew for every key."""
    changed = (name for name, action in ACTIONS.items() if keymap.keys(name) != action.keys)
    return {name: _joined(keymap.keys(name), own) for name in changed}


def key_meant(event: events.Key, keymap: Keymap, own: frozenset[str]) -> str:
    """A letter works in either case, and in any alphabet, unless it is bound as it is."""
    typed = event.character if event.is_printable and "+" not in event.key else None
    key = normal_key(typed or event.key)
    modifiers, plus, letter = key.rpartition("+")
    if len(key) == 1:
        latin = as_latin(key)
        guesses = (key, key.swapcase(), latin, latin.swapcase())
        key = next((k for k in guesses if keymap.action(k) or _textual_name(k) in own), key)
    elif len(letter) == 1 and not keymap.action(key):
        letter = as_latin(letter)
        key = letter.upper() if modifiers == "shift" else f"{modifiers}{plus}{letter}"
    return _textual_name(key)


def _joined(keys: Iterable[str], without: frozenset[str] = frozenset()) -> str:
    return ",".join(name for name in map(_textual_name, keys) if name not in without) or _NO_KEY


@lru_cache(maxsize=256)
def _textual_name(key: str) -> str:
    if key == ",":
        return "comma"
    if len(key) != 1 or not key.strip():
        return key
    return next(iter(Binding.make_bindings([(key, "")]))).key
