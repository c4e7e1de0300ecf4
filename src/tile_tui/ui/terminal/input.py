"""Reading keys and pastes from the terminal. This replaces two private parts of Textual."""

import codecs
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.message import Message

_ESCAPE = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_HELD_BACK = 16
_UNFINISHED_CODE = re.compile(r"\x1b(O|\[[0-?]*[ -/]*)?\Z")
_ESCAPE_CODE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*\x07?|.?)|\x00")
_OLD_MOUSE_REPORT = re.compile(rb"\x1b\[M(.{3}|.{0,2}\Z)", re.DOTALL)
_LONE_ESCAPE = re.compile(r"\x1b(?![\[O])")
_KEY_OR_MOUSE_CODE = re.compile(r"\x1b(O[A-DFHP-S]|\[[A-DFHIOZ]|\[[0-?]+[ -/]*[@-~])")
_QUIT_KEY = re.compile(r"(\x03|\x11|\x1b\[(99|113);[0-9]+u)\Z")
# The rest of an escape code is waited for this long.
_SLOWEST_LINK_SECONDS = 2.0
# After the Esc key, a `[` or an `O` with nothing behind it for this long was typed.
_TYPED_AFTER_SECONDS = 0.6


def install(
    on_end_of_input: Callable[[], object],
    on_quit_key: Callable[[], object],
    is_bound: Callable[[str], object],
) -> None:
    if sys.platform == "win32":
        from textual.drivers import win32 as driver
    else:
        from textual.drivers import linux_driver as driver

        driver.getincrementaldecoder = lambda _: lambda: InputDecoder(on_end_of_input)  # type: ignore
    driver.XTermParser = partial(InputParser, on_quit_key, is_bound)  # type: ignore


class InputParser(XTermParser):
    """Gives Textual's parser only whole escape codes, and no pasted text.

    Left to itself, that parser reads a late `[D` as two keys, and runs a paste as keys from the
    first escape code in it.
    """

    def __init__(
        self,
        on_quit_key: Callable[[], object],
        is_bound: Callable[[str], object],
        debug: bool = False,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(debug)
        self._on_quit_key, self._is_bound, self._now = on_quit_key, is_bound, now
        self._pending = ""
        self._pending_since = 0.0
        self._sent_escape_key = False
        self._paste: list[str] | None = None
        """The pieces of a paste that has not ended. Its last few characters stay pending."""

    def feed(self, data: str) -> Iterable[Message]:
        text, self._pending, self._pending_since = self._pending + data, "", self._now()
        if self._sent_escape_key:
            if _UNFINISHED_CODE.fullmatch(text):
                self._pending = text
                return
            self._sent_escape_key = False
            if not text.startswith(_PASTE_START):
                # The Esc may have changed the screen, so the key that it belonged to is dropped.
                late = _KEY_OR_MOUSE_CODE.match(text)
                text = text[late.end() if late else 1 :]
        while True:
            if self._paste is not None:
                pasted, ended, text = text.partition(_PASTE_END)
                if not ended:
                    self._paste.append(pasted[:-_HELD_BACK])
                    self._pending = pasted[-_HELD_BACK:]
                    return
                yield events.Paste(_ESCAPE_CODE.sub("", "".join((*self._paste, pasted))))
                self._paste = None
            keys, started, text = text.partition(_PASTE_START)
            if not started:
                break
            yield from self._parse_keys(keys)
            self._paste = []
        unfinished = _UNFINISHED_CODE.search(keys)
        self._pending = unfinished[0] if unfinished else ""
        yield from self._parse_keys(keys.removesuffix(self._pending))

    def tick(self) -> Iterable[Message]:
        yield from super().tick()
        waited, pending = self._now() - self._pending_since, self._pending
        if waited <= constants.ESCAPE_DELAY:
            return
        if self._paste is not None:
            if _QUIT_KEY.search(pending):  # The paste has lost its end marker.
                self._paste, self._pending = None, ""
                yield from self._parse_keys("\x03")
        elif pending == _ESCAPE and not self._sent_escape_key:
            # It stays pending, in case it was the start of an arrow key after all.
            self._sent_escape_key = True
            yield events.Key("escape", _ESCAPE)
        elif self._sent_escape_key and len(pending) == 2 and waited > _TYPED_AFTER_SECONDS:
            self._pending, self._sent_escape_key = "", False
            yield from self._parse_keys(pending[1])
        elif waited > _SLOWEST_LINK_SECONDS:
            self._pending, self._sent_escape_key = "", False

    def _parse_keys(self, text: str) -> Iterator[Message]:
        escape = None
        for number, codes in enumerate(_LONE_ESCAPE.split(text)):
            # Alt with a letter is sent just as Esc and then that letter would be.
            if number and codes and self._is_bound(f"alt+{codes[0]}"):
                yield events.Key(f"alt+{codes[0]}", None)
                codes = codes[1:]
            elif number:
                yield (escape := events.Key("escape", _ESCAPE))
            # To Textual, empty text means the end of input.
            for event in super().feed(codes) if codes else ():
                if isinstance(event, events.Key) and event.key in ("ctrl+c", "ctrl+q"):
                    self._on_quit_key()
                if escape:  # The same time tells the app that the two may be one key, with Alt.
                    event.time, escape = escape.time, None
                yield event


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
