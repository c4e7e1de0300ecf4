"""What the terminal can show, and the uses of Textual's private parts that it needs."""
