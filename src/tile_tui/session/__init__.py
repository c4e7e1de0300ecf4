"""The game on the board, and the help that it has had."""
