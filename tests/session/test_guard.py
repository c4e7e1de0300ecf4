import pytest

from tests.helpers import LEFT, RIGHT
from tile_tui.game.guard import Guard


@pytest.mark.parametrize("first_repeat", [0.033, 0.25, 0.7])
def test_a_held_key_never_passes_and_a_later_press_does(first_repeat):
    guard = Guard()
    times = [10, *(10 + first_repeat + 0.033 * repeat for repeat in range(90))]
    assert not any(guard.allows(LEFT, time) for time in times)
    assert guard.allows(LEFT, times[-1] + 0.2)


def test_each_direction_is_stopped_in_its_turn():
    guard = Guard()
    presses = (LEFT, RIGHT, LEFT, LEFT)
    assert [guard.allows(way) for way in presses] == [False, False, False, True]


@pytest.mark.parametrize(("times", "allowed"), [((0, 0.75), True), ((0, 0.74), False)])
def test_the_second_press_counts_after_three_quarters_of_a_second(times, allowed):
    guard = Guard()
    assert [guard.allows(LEFT, time) for time in times] == [False, allowed]
