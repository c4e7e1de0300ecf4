"""Why one move is better than another. Nothing here imports numpy."""
