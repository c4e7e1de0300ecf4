"""The least that a Textual app can be: the floor that the game is measured against."""

from textual.app import App
from textual.widgets import Static


class BareApp(App):
    presses = 0

    def compose(self):
        yield Static("ready")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"pressed {self.presses}")


BareApp().run()
