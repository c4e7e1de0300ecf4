import pytest

from tile_tui.game.keyboards import as_latin, is_other_script
from tile_tui.game.text import decode, encode_like, unify_spacing, unreadable


@pytest.mark.parametrize(
    ("typed", "latin"), [*zip("фФσΣaA1ש", "aAsSaA1ש", strict=True)], ids=range(8)
)
def test_a_cyrillic_or_greek_letter_counts_by_its_place_on_the_keyboard(typed, latin):
    assert as_latin(typed) == latin


def test_only_letters_of_other_alphabets_are_unknown():
    assert [c for c in "aéфσ1 \x00שあ" if is_other_script(c)] == ["ש", "あ"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_text_is_written_back_as_it_was_read(encoding):
    data = "\ufeffmode = 'é'\n".encode(encoding)
    assert encode_like(decode(data), data) == data


def test_a_byte_that_is_not_utf8_survives():
    assert encode_like(decode(b"# caf\xe9\n"), b"# caf\xe9\n") == b"# caf\xe9\n"


def test_line_ends_and_no_break_spaces_become_plain():
    assert unify_spacing("\ufeff X\r\nb\rc\xa0d\udca0e\ufeff") == " X\nb\nc d e\ufeff"


def test_damaged_text_is_refused_with_the_cause():
    with pytest.raises(UnicodeError) as raised:
        decode(b"\xff\xfea\x00b")
    assert (
        unreadable(raised.value) == "the text is damaged (truncated data); save it again as UTF-8"
    )
