import random

import pytest

import gin
from gin.arena.playing import built_in, play_pair
from gin.coach import assess, decisions, grade, hint
from gin.coach.course import ALL, Rule, book, counts, moves_by
from gin.coach.figures import clues_in
from gin.coach.lessons import QUESTIONS, exercises
from gin.coach.memory import FEWEST_TURNS, MOST_TURNS, Place, round_of
from gin.coach.position import Typed
from gin.coach.review import errors_among
from gin.coach.teaching import rule_behind
from gin.core.message import Message, Plural
from gin.core.rules import PRESETS
from tests.matches import whole_match

MELDS = "AS 2S 3S JH QH KH"
EARLY, LATE = "KD", "KD KC 2D 2C 3D 3C AH AD AC 2H 3H JD JC"  # the piles of turns 1 and 7


def view_of(hand, pile=EARLY, **more):
    return Typed(hand, pile, **more).position().view


def by_the_book(*position, **more):
    return {str(move) for move in moves_by(view_of(*position, **more))}


@pytest.mark.parametrize(("upcard", "move"), [("7D", "take"), ("4S", "take"), ("AC", "draw"), ("9C", "draw")])
def test_a_discard_is_taken_only_for_a_meld(upcard, move):
    assert by_the_book(f"{MELDS} 8D 9D TC QS", f"KD {upcard}") == {move}


def test_outs_are_the_unseen_cards_that_meld_a_loose_one():
    found = counts(view_of(f"{MELDS} 8D 9D 9C 5C QS", "TD 2H", known="9H"))
    outs = {str(card): str(count.outs) for card, count in found.items()}
    assert outs == {"QS": "", "8D": "7D", "9D": "9S 7D", "5C": "", "9C": "9S"}


def test_a_way_is_open_while_the_opponent_can_hold_both_its_cards():
    found = counts(view_of(f"{MELDS} 8D 9D TD 7C 5H", "7H 9C 2H", known="6C"))
    seven, five = found[gin.cards("7C")], found[gin.cards("5H")]
    assert (seven.ways, str(seven.pickups), five.ways, str(five.pickups)) == (3, "6C", 5, "")


def test_points_count_from_the_fifth_turn_and_from_the_first_where_gin_pays_less():
    def points(pile, rules=""):
        return counts(view_of(f"{MELDS} 8D 9D 9C 5C QS", pile, rules=rules))[gin.cards("QS")].points

    assert (points(EARLY), points(LATE), points(EARLY, "classic")) == (0, 10, 10)


def test_a_knock_is_early_and_far_from_gin_or_else_gin():
    far, near = f"{MELDS} 4D 4C 4H 5C KS", f"{MELDS} 7D 8D 9D 5C KS"
    assert by_the_book("AS 2S 3S JH QH KH AC 2D 3H 4C KS") == {"knock KS"}
    assert by_the_book(far, "4S TH") == {"knock KS"}
    assert not any("knock" in move for move in by_the_book(far, f"4S TH {LATE}") | by_the_book(near))
    assert by_the_book(f"{MELDS} 7D 8D 9D TD KS", LATE) == {"knock KS"}


@pytest.mark.parametrize("rules", [*PRESETS.values(), gin.Rules(fiftieth_card=True, knock_limit=0)], ids=repr)
def test_book_finishes_its_matches_under_any_rules(rules):
    pair = play_pair((built_in("book"), built_in("book")), 1, 0, rules)
    assert sum(side.wins for side in pair.sides) == 2


def test_book_beats_itself_without_its_outs():
    blind = built_in("book")._replace(bot=lambda view, rng: book(view, rng, ALL - {Rule.OUTS}))
    assert sum(play_pair((built_in("book"), blind), 1, n).sides[0].wins for n in range(20)) >= 27


@pytest.mark.parametrize("rule", Rule)
def test_on_each_position_of_a_lesson_expert_and_the_rules_so_far_agree(rule):
    assert len({one.view.hand for one in exercises(rule)}) == 1 + QUESTIONS
    for one in exercises(rule):
        found = assess(one.view, one.lure)
        assert moves_by(one.view, one.rules_so_far) == [found.best] == [one.right] and found.is_error
        assert rule_behind(one.view, one.right, one.lure) is rule
        for move in one.choices if rule not in (Rule.MELD, Rule.KNOCK) else ():
            words = str(one.reason(move))
            assert str(move.card) in words and ("in a meld" in words) == (move.card not in counts(one.view))


def parts_of(message):
    yield message
    for fact in message.facts.values():
        yield from parts_of(fact) if isinstance(fact, Message) else ()


def test_a_reason_shows_exactly_the_cards_that_it_counts():
    match, counted = whole_match(), 0
    for decision in decisions(match.hands[0], (0, 0)) + decisions(match.hands[1], (0, 0)):
        for part in parts_of(grade(decision).reason):
            if isinstance(part, Plural):
                [clue] = clues_in(part)
                assert len(clue.cards) == part.facts["n"] and clue.cards in decision.view.unseen
                counted += 1
    assert counted > 10


def test_the_quick_search_finds_the_errors_of_a_full_review():
    made = decisions(whole_match().hands[1], (0, 0))
    errors = [(one.step, one.loss) for one in map(grade, made) if one.is_error]
    assert errors and [(one.step, one.loss) for one in errors_among(made)] == errors


def test_a_hint_says_that_it_is_close_exactly_when_it_is():
    said = set()
    for decision in decisions(whole_match().hands[0], (0, 0)):
        best, second, *_ = sorted(gin.move_values(decision.view).values(), reverse=True)
        words = str(hint(decision.view).reason)
        assert "gives gin" in words or words.count("close") == (best - second < 0.5), words
        said.add("close" in words)
    assert said == {True, False}


@pytest.mark.parametrize("count", range(FEWEST_TURNS, MOST_TURNS + 1))
def test_the_memory_drill_asks_for_five_cards_and_knows_where_they_are(count):
    turns, asked = round_of(count, random.Random(count))
    places = {turn.theirs: Place.PILE for turn in turns}
    places |= {turn.own: Place.TAKEN if turn.is_taken else Place.PILE for turn in turns}
    assert len(places) == 2 * count and len(dict(asked)) == 5 and {place for _, place in asked} == set(Place)
    assert all(places.get(card, Place.UNSEEN) is place for card, place in asked)
