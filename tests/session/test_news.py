import pytest

from tests.helpers import DOWN, LEFT, ONE_MOVE_FROM_WINNING, position
from tile_tui.session.history import Standing
from tile_tui.session.news import News

TWO_128S = "128 128 . .|. . . .|. . . .|. . . ."


def news_after_left(session, best_tile):
    news = News(session)
    session.slide(LEFT)
    news.look(Standing(session.game.family, best_tile))
    return news.text, news.new_tile


@pytest.mark.parametrize(
    ("text", "best_before", "told"),
    [
        (TWO_128S, 128, ("★ Your first {256} in Classic 4x4.", 256)),
        (TWO_128S, 256, ("", None)),
        (TWO_128S, None, ("", None)),
        (TWO_128S.replace("128", "64"), 0, ("", None)),
        (ONE_MOVE_FROM_WINNING, 2048, ("★ You made {2048}.", 2048)),
    ],
    ids=["first", "made before", "past games not read yet", "small", "goal"],
)
def test_a_tile_is_news_if_it_is_a_first_or_the_goal(new_window, text, best_before, told):
    assert news_after_left(new_window(position(text, ranks=True)), best_before) == told


def test_a_tile_in_practice_is_no_first(new_window):
    assert news_after_left(new_window(position(TWO_128S)), 128) == ("", None)


def with_a_best(new_window, text, mode="classic", *, helped_best=False):
    earlier = new_window(position("8 8 . .|. . . .|. . . .|. . . .", mode, ranks=True))
    earlier.slide(LEFT)
    if helped_best:
        earlier.start(position("512 512 . .|. . . .|. . . .|. . . .", mode, ranks=True).hinted())
        earlier.slide(LEFT)
    earlier.close()
    return new_window(position(text, mode, ranks=True))


@pytest.mark.parametrize(
    ("text", "mode", "helped_best", "told"),
    [
        (TWO_128S, "classic", False, "★ New best score! Your first {256} in Classic 4x4."),
        (TWO_128S.replace("128", "16"), "classic", True, "★ New best score alone!"),
        (TWO_128S.replace("128", "8"), "classic", False, ""),
        ("x2 x2 8 .|. . . .|. . . .|. . . .", "endgame", False, "★ New best tile!"),
    ],
    ids=["with a first tile", "alone", "a tie", "gates"],
)
def test_a_new_best_says_what_it_is_the_best_of(new_window, text, mode, helped_best, told):
    session = with_a_best(new_window, text, mode, helped_best=helped_best)
    news = News(session)
    session.slide(LEFT)
    news.look(Standing(session.game.family, 16))
    assert (news.text if news.tone == "success" else "") == told


@pytest.mark.parametrize(("seconds", "stays"), [(1, True), (3, False)])
def test_news_outlasts_quick_moves_but_not_an_undo(new_window, monkeypatch, seconds, stays):
    monkeypatch.setattr("tile_tui.session.news.time.perf_counter", lambda: 0)
    session = new_window(position(TWO_128S, ranks=True))
    news, standing = News(session), Standing(session.game.family, 128)
    assert (news.text, news.new_tile) == ("", None)
    session.slide(LEFT)
    news.look(standing)
    monkeypatch.setattr("tile_tui.session.news.time.perf_counter", lambda: seconds)
    session.slide(DOWN)
    news.look(standing)
    assert (bool(news.text), news.new_tile) == ((True, 256) if stays else (False, None))
    session.undo()
    news.look(standing)
    assert (news.text, news.new_tile) == ("", None)
