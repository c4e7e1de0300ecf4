"""Reading keys and pastes from the terminal. This replaces two private parts of Textual."""

import codecs
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.message import Message

_ESCAPE = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_UNFINISHED_CODE = re.compile(r"\x1b(O|\[[0-?]*[ -/]*)?\Z")
_ESCAPE_CODE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*\x07?|.?)|\x00")
_OLD_MOUSE_REPORT = re.compile(rb"\x1b\[M(.{3}|.{0,2}\Z)", re.DOTALL)
# The rest of an escape code is waited for this long.
_SLOWEST_LINK_SECONDS = 2.0


def install(on_end_of_input: Callable[[], object]) -> None:
    if sys.platform == "win32":
        from textual.drivers import win32 as driver
    else:
        from textual.drivers import linux_driver as driver

        driver.getincrementaldecoder = lambda _: lambda: InputDecoder(on_end_of_input)  # type: ignore
    driver.XTermParser = InputParser  # type: ignore


class InputParser(XTermParser):
    """Gives Textual's parser only whole escape codes, and no pasted text.

    Left to itself, that parser reads a late `[D` as two keys, and runs a paste as keys from the
    first escape code in it.
    """

    def __init__(self, debug: bool = False, now: Callable[[], float] = time.monotonic) -> None:
        super().__init__(debug)
        self._now = now
        self._pending = ""
        self._pending_since = 0.0
        self._sent_escape_key = False

    def feed(self, data: str) -> Iterable[Message]:
        if self._sent_escape_key and not data.startswith(("[", "O")):
            self._pending = ""
        text, self._sent_escape_key = self._pending + data, False
        while _PASTE_START in text:
            keys, _, rest = text.partition(_PASTE_START)
            yield from self._parse_keys(keys)
            if _PASTE_END not in rest:
                self._pending = _PASTE_START + rest
                return
            pasted, _, text = rest.partition(_PASTE_END)
            yield events.Paste(_ESCAPE_CODE.sub("", pasted))
        unfinished = _UNFINISHED_CODE.search(text)
        self._pending = unfinished[0] if unfinished else ""
        self._pending_since = self._now()
        yield from self._parse_keys(text.removesuffix(self._pending))

    def tick(self) -> Iterable[Message]:
        yield from super().tick()
        waited = self._now() - self._pending_since
        is_escape_key = self._pending == _ESCAPE and waited > constants.ESCAPE_DELAY
        if is_escape_key and not self._sent_escape_key:
            # It stays pending, in case it was the start of an arrow key after all.
            self._sent_escape_key = True
            yield events.Key("escape", _ESCAPE)
        if waited > _SLOWEST_LINK_SECONDS and not self._pending.startswith(_PASTE_START):
            self._pending = ""

    def _parse_keys(self, text: str) -> Iterator[Message]:
        codes = text.rstrip(_ESCAPE)
        if codes:  # To Textual, empty text means the end of input.
            yield from super().feed(codes)
        # Another escape code follows these, so each is a press of the Esc key.
        for _ in text[len(codes) :]:
            yield events.Key("escape", _ESCAPE)


class InputDecoder:
    """Textual's own decoder crashes on an invalid byte, and spins at the end of input."""

    def __init__(self, on_end_of_input: Callable[[], object]) -> None:
        self._on_end_of_input = on_end_of_input
        self._utf8 = codecs.getincrementaldecoder("utf-8")("ignore")
        self._pending = b""

    def decode(self, data: bytes, final: bool = False) -> str:
        if not data:
            self._on_end_of_input()
        data, self._pending = self._pending + data, b""
        return self._utf8.decode(_OLD_MOUSE_REPORT.sub(self._as_sgr_report, data), final)

    def _as_sgr_report(self, report: re.Match[bytes]) -> bytes:
        """An old-style mouse report is raw bytes. Decoded as UTF-8, it would turn into keys."""
        if len(report[1]) < 3:
            self._pending = report[0]
            return b""
        button, x, y = (byte - 32 for byte in report[1])
        if min(button + 1, x, y) < 1:
            return b""
        released = button & 0b1100011 == 3
        return b"\x1b[<%d;%d;%d%s" % (button - 3 * released, x, y, b"m" if released else b"M")
