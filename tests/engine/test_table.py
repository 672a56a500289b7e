import pytest

from gin.core.json_text import MAX_CHARACTERS
from gin.core.table import Computer, Human, Offer, Refusal, Stale, Table
from tests.matches import KNOCKED, OPENING, noting, whole_match

ADA, GRACE = Human("Ada"), Human("Grace")


def test_only_the_controller_in_turn_moves_and_only_at_the_current_position():
    table = Table(OPENING, (ADA, GRACE))
    with pytest.raises(Refusal, match="not your turn"):
        table.act(GRACE, 0, "pass")
    with pytest.raises(Refusal, match="no seat"):
        table.act(Human("a stranger"), 0, Offer.NEW_ROUND)
    with pytest.raises(Stale):
        table.act(ADA, 0, "pass").act(GRACE, 0, "pass")


@pytest.mark.parametrize("seating", [(ADA, ADA), (ADA, Computer("easy"))])
def test_a_lone_human_needs_nobodys_consent(seating):
    assert Table(KNOCKED, seating).act(ADA, 0, Offer.NEXT_HAND).match.number == 2


def test_crossing_offers_agree_and_different_ones_do_not():
    offered = Table(noting(KNOCKED, level="hard"), (ADA, GRACE)).act(ADA, 0, Offer.NEXT_HAND)
    assert offered.act(ADA, 0, Offer.NEXT_HAND).match.number == 1
    assert offered.act(GRACE, 0, Offer.NEXT_HAND).match.scores == (64, 0)
    crossed = offered.act(GRACE, 0, Offer.NEW_ROUND)
    assert crossed.offers == (Offer.NEXT_HAND, Offer.NEW_ROUND)
    restarted = crossed.act(ADA, 0, Offer.NEW_ROUND)
    assert (restarted.match.scores, restarted.match.turn, restarted.offers) == ((0, 0), 1, (None, None))
    assert restarted.match.header.level == "hard"


@pytest.mark.parametrize(("by", "action"), [(ADA, Offer.WITHDRAW), (GRACE, Offer.DECLINE), (ADA, "take")])
def test_an_offer_that_has_ended_cannot_be_accepted(by, action):
    table = Table(OPENING, (ADA, GRACE)).act(ADA, 0, Offer.NEW_ROUND).act(by, 0, action)
    assert table.act(GRACE, table.position, Offer.NEW_ROUND).match.hand.deal == OPENING.hand.deal


@pytest.mark.parametrize(
    "match", [OPENING, whole_match(), noting(KNOCKED, pad="x" * (MAX_CHARACTERS - 4000))], ids=repr
)
def test_no_next_hand_during_a_hand_after_the_match_or_past_the_records_limit(match):
    with pytest.raises(Refusal):
        Table(match, (ADA, ADA)).act(ADA, 0, Offer.NEXT_HAND)
