"""The board widget, and the steps from tiles to pixels to terminal cells."""
