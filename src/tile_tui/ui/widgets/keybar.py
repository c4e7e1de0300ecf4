"""One line of words and keys. The footer and the banners are both this."""

from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget

from tile_tui.ui.widgets.keymap import Keymap

_MOVES_A_SECOND = (1, 2, 4, 8, 16, 32, 64, 128)
# Any faster, and a slide would be cut off before it ends.
_FASTEST_ANIMATED = 8
_MARGINS = 2


class Shortcut(NamedTuple):
    """A key and what it does. Clicking it runs the screen's action."""

    key: str
    label: str
    action: str = ""
    opposite: str = ""
    """For a pair of keys such as `←→`: the action of the first."""

    @property
    def content(self) -> Content:
        content = Content.assemble((self.key, "bold $accent"), (f" {self.label}", "$muted"))
        middle = len(self.key) // 2 if self.opposite else 0
        halves = (content[:middle], self.opposite), (content[middle:], self.action)
        return Content("").join(
            clickable(part, action and f"screen.{action}") for part, action in halves
        )


class Prompt(NamedTuple):
    text: str = ""
    shortcuts: tuple[Shortcut, ...] = ()
    tone: str = "foreground"
    """The theme variable that colours the text."""


def progress_bar(share: float, width: int) -> str:
    return ("█" * round(share * width)).ljust(width, "░")


def clickable(content: Content, action: str) -> Content:
    return content.stylize(Style.from_meta({"@click": action})) if action else content


class KeyBar(Widget):
    """When space is short, it drops shortcuts from the end, apart from the last `keep`."""

    prompt = reactive(Prompt())
    borrowed = reactive[tuple[Shortcut, ...]](())
    """The shortcuts of a bar that is hidden. They come first."""

    def __init__(self, prompt: Prompt | None = None, *, keep: int = 0, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.set_reactive(KeyBar.prompt, prompt or Prompt())
        self.auto_links = False
        self._keep = keep

    def render(self) -> Content:
        text, shortcuts, tone = self.prompt
        listed = dict.fromkeys((*self.borrowed, *shortcuts))
        parts = [shortcut.content for shortcut in listed if shortcut.key]
        lead = [Content.styled(text, f"bold ${tone}")] if text else []
        while True:
            for gap in ("   ", "  "):
                line = Content(gap).join(lead + parts)
                if line.cell_length <= self.size.width - _MARGINS:
                    return line
            if len(parts) <= 1:
                break
            del parts[max(len(parts) - 1 - self._keep, 0)]
        # A key such as Esc explains itself without its label, but a letter would look stray.
        first = [shortcut.key for shortcut in shortcuts[:1] if len(shortcut.key) > 1]
        keys = [Content.styled(key, "bold $accent") for key in first]
        line = Content("  ").join(lead + keys)
        return line if line.cell_length <= self.size.width else Content("").join(lead)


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

    def change(self, by: int) -> None:
        index = _MOVES_A_SECOND.index(self._rate) + by
        self._rate = _MOVES_A_SECOND[min(max(index, 0), len(_MOVES_A_SECOND) - 1)]
