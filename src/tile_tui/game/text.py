"""Text as people save and type it: its encodings and its spaces."""

import codecs
import json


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
