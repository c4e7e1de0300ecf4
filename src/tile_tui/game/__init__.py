"""A game in progress, its record, and the file formats. Nothing here is public."""
