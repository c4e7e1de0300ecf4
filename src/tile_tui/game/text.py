"""Text as people save and type it: its encodings, its spaces, and letters of other alphabets."""

import codecs
import json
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


def decode(data: bytes) -> str:
    """A byte that is not UTF-8 becomes a lone surrogate, which `encode_like` gives back."""
    return data.decode(json.detect_encoding(data), "surrogateescape")


def encode_like(text: str, original: bytes) -> bytes:
    encoding = json.detect_encoding(original)
    if original.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        # Left to itself, Python would write these in the machine's own byte order.
        return f"\ufeff{text}".encode(f"{encoding}-be", "surrogateescape")
    return text.encode(encoding, "surrogateescape")


def unify_spacing(text: str) -> str:
    """One kind of line end, and plain spaces for the no-break ones that web pages hand out."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\xa0", " ").replace("\udca0", " ")


def unreadable(error: UnicodeError) -> str:
    return f"the text is damaged ({getattr(error, 'reason', error)}); save it again as UTF-8"


def as_latin(character: str) -> str:
    latin = _LATIN.get(character.lower(), character)
    return latin.upper() if character.isupper() and latin != character else latin


def is_other_script(character: str) -> bool:
    """Whether this is a letter that `as_latin` cannot place."""
    name = unicodedata.name(character, "")
    return character.isalpha() and not name.startswith(("LATIN", "CYRILLIC", "GREEK"))
