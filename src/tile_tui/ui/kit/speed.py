"""The pace of autoplay and of replays."""

from tile_tui.ui.kit.keybar import Shortcut
from tile_tui.ui.kit.keymap import Keymap

_MOVES_A_SECOND = (1, 2, 4, 8, 16, 32, 64, 128)
# Any faster, and a slide would be cut off before it ends.
_FASTEST_ANIMATED = 8


class Speed:
    def __init__(self, rate: int = 4) -> None:
        self._rate = rate

    def shortcut(self, keymap: Keymap) -> Shortcut:
        keys = f"{keymap.label('slower')} {keymap.label('faster')}"
        return Shortcut(keys, f"{self._rate}/s", "faster", "slower")

    @property
    def pause(self) -> float:
        return 1 / self._rate

    @property
    def animated(self) -> bool:
        return self._rate <= _FASTEST_ANIMATED

    def change(self, steps: int) -> None:
        index = _MOVES_A_SECOND.index(self._rate) + steps
        self._rate = _MOVES_A_SECOND[min(max(index, 0), len(_MOVES_A_SECOND) - 1)]
