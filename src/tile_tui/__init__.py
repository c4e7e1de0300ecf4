"""2048, 1024 and Endgame in the terminal. docs/python.md lists what is public."""

__version__ = "4.0.0"
