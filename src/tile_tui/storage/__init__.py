"""Everything that touches the player's files. Nothing here is public."""
