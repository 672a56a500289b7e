import statistics

from gin.computer.pace import effort
from tests.matches import OPENING
from tests.positions import play, random_match


def effort_in(match):
    view = match.public_view()
    return effort(view.turn, view.phase, view.stock, view.upcard, view.log)


def test_the_pace_varies_within_its_bounds_around_one():
    efforts = [effort_in(match) for seed in range(3) for match in random_match(seed) if match.turn]
    assert 0.3 <= min(efforts) < 0.5 and 1.7 < max(efforts) <= 2.4
    assert 0.85 < statistics.fmean(efforts) < 1.15


def test_a_forced_draw_is_quick_and_a_low_upcard_takes_thought():
    forced, high, low = (
        effort_in(play(OPENING, *moves))
        for moves in (("pass", "pass"), ("take", "discard 9C"), ("take", "discard AD"))
    )
    assert forced < 0.5 and high < 0.7 < 1 < low
