"""Building a screen's `BINDINGS`, and fitting keys and the player's keymap to them.

Every binding has priority. The app then runs each key's action itself, before it takes the next
key, so a burst applies in order and follows the screens that it opens and closes.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from textual import events
from textual.binding import Binding, BindingType

from tile_tui.game.keyboard import as_latin
from tile_tui.ui.kit.actions import ACTIONS
from tile_tui.ui.kit.keymap import Keymap, canonical, key_label

# Textual takes an empty list of keys to mean the default ones.
_NO_KEY = "unbound"
_MENU_KEYS = {"left": "left", "right": "right", "up": "up", "down": "down", "back": "escape"}


def named(name: str, action: str = "", meaning: str | None = None) -> Binding:
    """An action that the player can rebind. An empty meaning keeps it out of the help."""
    meaning = ACTIONS[name].meaning if meaning is None else meaning
    return Binding(_joined(ACTIONS[name].keys), action or name, meaning, priority=True, id=name)


def fixed(keys: str, action: str, meaning: str = "", shown: str = "") -> Binding:
    """Keys of one screen's own, parted by spaces. They come before the keymap's."""
    labels = shown or " ".join(map(key_label, keys.split()))
    return Binding(_joined(keys.split()), action, meaning, key_display=labels, priority=True)


def bindings(*given: Binding | str, menu: bool = True) -> list[BindingType]:
    """In a menu, the arrows and Esc work whatever the player has done with them in the game."""
    listed = [named(item) if isinstance(item, str) else item for item in given]
    listed.append(named("redraw", meaning=""))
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
    key = canonical(typed or event.key)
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
