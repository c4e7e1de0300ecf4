import asyncio
import time

from textual.events import Key, MouseDown, MouseUp


class Player:
    """Someone at a running app, who presses, clicks and reads the screen."""

    def __init__(self, pilot):
        self.pilot, self.app, self.session = pilot, pilot.app, pilot.app.session

    @property
    def game(self):
        return self.session.game

    @property
    def screen(self):
        return type(self.app.screen).__name__

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def words(self):
        """The text beside the board, or else all of it, as one line."""
        panel = self.app.screen.stage.panel
        lines = (line[panel.region.x if panel.display else 0 :] for line in self.text.splitlines())
        return " ".join(" ".join(lines).replace("│", " ").split())

    @property
    def notices(self):
        return [notice.message for notice in self.app._notifications]

    @property
    def board(self):
        return self.app.screen.board

    @property
    def boards(self):
        """Every board in view, the page's own first."""
        shown = self.app.screen._compositor.visible_widgets
        return [view.state.board for view in self.app.screen.query("BoardView") if view in shown]

    async def press(self, *keys):
        """Press keys all at once, as a quick typist or a paste would."""
        for key in keys:
            self.app.post_message(Key(key, key if len(key) == 1 else None))
        await self.settle()

    async def press_later(self, key):
        """Press a key a second from now, as someone who has read a warning would."""
        event = Key(key, key if len(key) == 1 else None)
        event.time += 1
        self.app.post_message(event)
        await self.settle()

    async def click(self, words):
        """Click on the first character of some text on the screen."""
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if words in line)
        await self.pilot.click(offset=(line.index(words), y))
        await self.settle()

    async def click_at(self, x, y):
        """Unlike the pilot's click, this passes through the app, as the terminal's events do."""
        await self.drag((x, y), (x, y))

    async def drag(self, start, end):
        """Press and let go in one burst, as over a slow connection."""
        for kind, (x, y) in ((MouseDown, start), (MouseUp, end)):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await self.settle()

    async def settle(self):
        drained = asyncio.Event()
        if self.app.call_later(drained.set) and not self.app._exit:
            await asyncio.wait([asyncio.ensure_future(drained.wait())], timeout=5)
            await self.pilot.pause()
            await self.pilot.pause()

    async def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting; the screen shows:\n{self.text}"
            await asyncio.sleep(0.02)

    async def sees(self, words):
        await self.until(lambda: words in self.text)

    async def review(self, *then):
        await self.press("v")
        await self.until(lambda: self.app.screen.review)
        await self.press(*then)
