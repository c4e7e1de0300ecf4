"""Looking back at a game: the viewer, and the moments of its review."""
