import json
import random
from dataclasses import replace

import pytest

import gin
from gin.core.cards import ALL_CARDS, Cards
from gin.core.melds import arrange
from gin.core.record import summary
from tests.positions import cases, dealt, play, random_match, reshuffled

JUNK = "KS QH JD 9C KH QD JC 9S 8D TC"


def shown(melds):
    return [str(Cards(meld)) for meld in melds]


@pytest.mark.parametrize("case", cases("knocks"), ids=lambda case: case["kind"])
def test_worked_knocks(case):
    result = gin.loads(json.dumps(case["record"])).hand.result
    assert (result.outcome, result.points) == (case["outcome"], case["points"])
    assert [spread.deadwood for spread in result.spreads] == case["deadwood"]


@pytest.mark.parametrize("case", cases("matches"))
def test_worked_matches(case):
    found = summary(gin.loads(json.dumps(case["record"])))
    assert [game["scores"] for game in found.pop("games")] == [found["scores"]] and found == case["expected"]


@pytest.mark.parametrize("case", cases("edges") + cases("house-edges"), ids=lambda case: case["name"])
def test_worked_edges(case):
    text = json.dumps(case["record"])
    if "illegal_move" in case:
        with pytest.raises(gin.RecordError, match=f"^hand 1, move {case['illegal_move']}: "):
            gin.loads(text)
    else:
        [hand] = summary(gin.loads(text))["hands"]
        assert (hand["outcome"], hand["points"]) == (case["outcome"], case.get("points", hand["points"]))


def test_an_undercut_that_reaches_100_wins_the_match_for_the_defender():
    match = dealt("AS 2S 3S 7H 7D 7C JC QC KC 5D", "4H 5H 6H 9S 9D 9C TD JD QD 5C", "KS KH")
    match = play(replace(match, scores=(99, 75)), "pass", "pass", "draw", "knock KH")
    assert (match.hand.result.outcome, match.scores, match.winner) == ("undercut", (99, 100), 2)
    with pytest.raises(gin.IllegalMove, match="match is over"):
        match.next_hand()


def test_layoffs_chain_in_an_order_that_can_be_laid():
    match = dealt("5H 6H 7H 2S 2D 2C JS QS KS AD", "9H 8H KD QC JD 9C 7S 5C 4D TC", "KH AC")
    result = play(match, "pass", "pass", "draw", "knock AC").hand.result
    assert [str(layoff.card) for layoff in result.layoffs] == ["8H", "9H"]


def test_the_knocker_shows_the_melds_that_the_fewest_unseen_cards_fit():
    hand = gin.cards("7S 7D 7C 7H 8H 9H TH AS 2D 3C")
    assert shown(arrange(hand, ALL_CARDS - hand)) == ["8H 9H TH", "7S 7H 7D 7C"]


@pytest.mark.parametrize(
    ("hand", "melds"),
    [
        ("7S 7D 7C 7H 8H 9H TH", ["8H 9H TH", "7S 7H 7D 7C"]),
        ("AS 2S 3S AH 2H 3H AD 2D 3D", ["AS 2S 3S", "AH 2H 3H", "AD 2D 3D"]),
        ("AS 2S 3S 4S AH 2H 3H 4H AD 2D 3D 4D", ["AS 2S 3S 4S", "AH 2H 3H 4H", "AD 2D 3D 4D"]),
        ("JS QS KS KH KD", ["JS QS KS"]),
    ],
)
def test_remaining_ties_are_broken_in_one_fixed_way(hand, melds):
    assert shown(arrange(gin.cards(hand))) == melds


def test_a_knock_is_never_forced_not_even_at_gin():
    match = dealt("4S 5S 6S 3H 4H 5H 3D 4D 5D 6C", JUNK, "6D", "take")
    assert match.play("discard 6C").turn == 2
    assert match.play("knock 6C").hand.result.outcome == "gin"


@pytest.mark.parametrize("move", ["", "fold", "draw 5S", "discard", "discard 1S", "knock AS KS", None, 7])
def test_what_is_not_a_move_is_illegal(move):
    with pytest.raises(gin.IllegalMove):
        gin.new_match(random.Random(1)).play("take").play(move)


@pytest.mark.parametrize("seed", range(6))
def test_all_52_cards_are_accounted_for_and_records_read_back(seed):
    for step, match in enumerate(random_match(seed)):
        hand = match.hand
        places = [*Cards(hand.held[0]), *Cards(hand.held[1]), *hand.pile, *hand.deal.deck[-hand.stock :]]
        assert len(places) == len(set(places)) == 52
        if step % 25 == 0 or hand.result:
            assert gin.loads(gin.dumps(match)) == match


@pytest.mark.parametrize("seed", range(3))
def test_a_view_does_not_change_with_the_hidden_cards(seed):
    rng = random.Random(seed)
    for match in random_match(seed):
        for seat in (1, 2) if match.turn else ():
            other_world = reshuffled(match, seat, rng)
            assert other_world.hand.deal != match.hand.deal
            assert other_world.view(seat) == match.view(seat)


def test_legal_moves_are_exactly_those_that_can_be_played():
    every_move = list(gin.core.moves._BY_TEXT.values())
    for match in list(random_match(7))[:200]:
        playable = set()
        for move in every_move:
            try:
                match.play(move)
            except gin.IllegalMove:
                continue
            playable.add(move)
        assert {*match.view(1).legal_moves, *match.view(2).legal_moves} == playable
