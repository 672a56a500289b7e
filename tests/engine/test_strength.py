import random
from statistics import fmean

import pytest

import gin
from gin.coach import accuracy, assess, decisions, grade
from gin.coach.deeper import AT_ONCE, Playouts
from gin.coach.habits import Habit, habit_of
from gin.coach.luck import fair_range, luck_of
from gin.coach.position import Typed
from gin.coach.report import report
from gin.coach.strength import LEVEL_POINTS, latest_change, strength_from, trend
from gin.computer.expert import luck_of_draws
from gin.core.cards import card
from gin.core.rules import PRESETS
from tests.bench.kinds import KINDS, hands_of, points_of
from tests.matches import GIN_READY, KNOCKED, OPENING, thrown_gin, whole_match
from tests.positions import house_edge, play


def hands_by(level, count, rules=PRESETS["standard"]):
    rng = random.Random(7)
    for _ in range(count):
        match = gin.new_match(rng, rules)
        while match.turn:
            match = match.play(gin.choose(match.view(match.turn), level if match.turn == 1 else "hard", rng))
        yield match, 1


def test_expert_loses_nothing_and_easy_is_told_from_it():
    expert, easy = (gin.strength(hands_by(level, count)) for level, count in (("expert", 3), ("easy", 25)))
    assert (expert.points, expert.hands, easy.hands) == (pytest.approx(0, abs=0.2), 3, 25)
    assert easy.points + easy.margin < -5
    assert abs(easy.points - LEVEL_POINTS["easy"]) < easy.margin


def test_the_levels_net_against_expert_what_their_places_on_the_scale_say():
    """Each has a standard error of 2.2 here. The benchmark plays fifteen times as many hands."""
    errors = []
    for level in ("easy", "medium", "hard"):
        hands = hands_of(KINDS[level], KINDS["expert"], 80, f"{level} expert")
        net = fmean(points_of(hand, seat) - luck_of(hand, seat) for hand, _, seat in hands)
        errors.append(net - LEVEL_POINTS[level])
    assert max(map(abs, errors)) < 6.5 and abs(fmean(errors)) < 4, errors


def test_only_that_seats_finished_hands_count():
    assert gin.strength([(thrown_gin(), 1)]).points < gin.strength([(thrown_gin(), 2)]).points - 10
    assert gin.strength([(KNOCKED.next_hand().play("pass"), 1), (OPENING, 2)]).hands == 1
    for nothing, cause in (
        ([], "no finished hand"),
        ([(OPENING, 1)], "no finished"),
        ([(KNOCKED, 0)], "seats"),
    ):
        with pytest.raises(ValueError, match=cause):
            gin.strength(nothing)


def test_the_margin_narrows_with_more_hands_but_never_to_nothing():
    margins = [strength_from([0, 12] * count).margin for count in (1, 20, 100, 10_000)]
    assert margins == sorted(margins, reverse=True) and margins[0] > 8 and 4 > margins[2] > margins[3] > 1


def test_a_trend_needs_enough_hands_and_a_change_beyond_chance():
    rng = random.Random(1)

    def losses(mean, count):
        return [rng.expovariate(1 / mean) for _ in range(count)]

    assert (trend(losses(14, 100) + losses(6, 100)), trend(losses(6, 100) + losses(14, 100))) == (1, -1)
    assert trend([30] * 20 + [0] * 20) == 0
    assert sum(abs(trend(losses(7, 200))) for _ in range(300)) <= 4


def test_the_figure_rests_on_the_hands_since_a_clear_change():
    rng = random.Random(1)
    before, after = (
        [rng.expovariate(1 / mean) for _ in range(count)] for mean, count in ((7, 97), (0.3, 47))
    )
    assert latest_change(before + after) == (1, 45) and latest_change(before) == (0, 97)


def test_a_report_has_the_losses_and_the_accuracy_of_the_review():
    match = whole_match()
    hand, before = match.hands[1], match.standings()[1]
    grades, found = (
        [grade(one) for one in decisions(hand, *before) if one.view.seat == 2],
        report(hand, before, 2),
    )
    assert found.loss == pytest.approx(sum(one.loss for one in grades), abs=0.2) and found.loss > 1
    assert found.marks / found.decisions == pytest.approx(accuracy(grades), abs=0.5)


def test_a_doubled_hand_counts_in_standard_points():
    plain, doubled = KNOCKED, house_edge("Big Gin under a spade")
    weights = [report(one.hand, one.standings()[0], 1).weight for one in (plain, doubled)]
    assert weights[0] == 1 and weights[1] < 0.5


@pytest.mark.parametrize(
    ("best", "played", "habit"),
    [
        ("draw", "take", Habit.TAKES_READILY),
        ("take", "pass", Habit.TAKES_SELDOM),
        ("discard KS", "knock KS", Habit.KNOCKS_EARLY),
        ("knock KS", "discard 7H", Habit.KNOCKS_LATE),
        ("knock", "discard 7H", Habit.KNOCKS_LATE),
        ("discard KS", "discard 7H", Habit.FEEDS),
        ("discard KS", "discard 2C", Habit.HOLDS_HIGH),
        ("discard KS", "discard QS", None),
        ("knock KS", "knock 2C", None),
    ],
)
def test_a_slip_has_a_direction(best, played, habit):
    wanted = {card("KS"): 0.1, card("QS"): 0.1, card("7H"): 0.9, card("2C"): 0.1}
    assert habit_of(gin.Move.parse(best), gin.Move.parse(played), wanted) is habit


def test_the_luck_of_a_draw_is_zero_over_the_cards_that_could_have_come():
    match = play(OPENING, "pass", "pass")
    stock = match.hand.deal.deck[-match.hand.stock :]
    lucks = luck_of_draws([match.view(1)] * len(stock), [stock[n:] + stock[:n] for n in range(len(stock))])
    assert fmean(lucks) == pytest.approx(0, abs=0.001) and max(lucks) > 1


def test_a_dealt_gin_is_good_luck_and_the_opponents_bad_luck():
    hand = GIN_READY.play("knock KC").hand
    assert luck_of(hand, 1) == -luck_of(hand, 2) > 20


def test_the_range_of_fair_dealing_holds_nineteen_of_twenty():
    rng = random.Random(2)
    samples = [[rng.gauss(0, 22) for _ in range(50)] for _ in range(1000)]
    assert 930 < sum(abs(sum(lucks)) <= fair_range(lucks) for lucks in samples) < 970


@pytest.mark.parametrize("preset", ["standard", "oklahoma", "hollywood"])
def test_playouts_find_that_breaking_up_a_gin_loses(preset):
    view = Typed("4S 5S 6S 3H 4H 5H 3D 4D 5D 6D KC", "9C QH", stock="12", rules=preset).position().view
    playouts = Playouts(view, (assess(view).best, gin.Move.parse("discard 4S"))).further().further()
    (lead,) = playouts.leads
    assert playouts.deals == 2 * AT_ONCE and lead.points + lead.margin < -5 and lead.margin > 0
