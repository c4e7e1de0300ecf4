"""The base screens, the keymap and the small widgets that all screens use."""
