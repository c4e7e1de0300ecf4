"""The game on the board, help with it, and the coach's worker process."""
