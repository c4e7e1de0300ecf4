"""Looking back at a game: the replay viewer, and the review with its graph."""
