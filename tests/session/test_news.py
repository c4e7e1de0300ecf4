import pytest

from tests.helpers import LEFT, ONE_MOVE_FROM_WINNING, position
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
