"""Letters of other alphabets, by their place on the keyboard."""

import unicodedata

_ON_THE_SAME_KEYS = (
    ("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm"),
    ("іўљњѕџ", "soqwzx"),  # Where Ukrainian, Belarusian, Serbian and Macedonian add a letter.
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
)


_LATIN = {
    letter: latin
    for theirs, ours in _ON_THE_SAME_KEYS
    for letter, latin in zip(theirs, ours, strict=True)
}


def as_latin(character: str) -> str:
    latin = _LATIN.get(character.lower(), character)
    return latin.upper() if character.isupper() and latin != character else latin


def is_other_script(character: str) -> bool:
    """Whether this is a letter that `as_latin` cannot place."""
    name = unicodedata.name(character, "")
    return character.isalpha() and not name.startswith(("LATIN", "CYRILLIC", "GREEK"))
