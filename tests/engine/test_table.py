import pytest

from gin.core.json_text import MAX_CHARACTERS
from gin.core.table import Computer, Human, Offer, Refusal, Stale, Table
from tests.matches import KNOCKED, OPENING, whole_match

ADA, GRACE = Human("Ada"), Human("Grace")


def test_only_the_controller_in_turn_moves_and_only_at_the_current_position():
    table = Table(OPENING, (ADA, GRACE))
    with pytest.raises(Refusal, match="not your turn"):
        table.act(GRACE, 0, "pass")
    with pytest.raises(Refusal, match="no seat"):
        table.act(Human("a stranger"), 0, "new round")
    with pytest.raises(Stale):
        table.act(ADA, 0, "pass").act(GRACE, 0, "pass")


@pytest.mark.parametrize("seating", [(ADA, ADA), (ADA, Computer("easy"))])
def test_a_lone_human_needs_nobodys_consent(seating):
    assert Table(KNOCKED, seating).act(ADA, 0, "next hand").match.number == 2


def test_crossing_offers_agree_and_different_ones_do_not():
    offered = Table(KNOCKED.noting(level="hard"), (ADA, GRACE)).act(ADA, 0, "next hand")
    assert offered.act(ADA, 0, "next hand").match.number == 1
    assert offered.act(GRACE, 0, "next hand").match.scores == (64, 0)
    crossed = offered.act(GRACE, 0, "new round")
    assert crossed.offers == (Offer.NEXT_HAND, Offer.NEW_ROUND)
    restarted = crossed.act(ADA, 0, "new round")
    assert (restarted.match.scores, restarted.match.turn, restarted.offers) == ((0, 0), 1, (None, None))
    assert restarted.match.note("level") == "hard"


@pytest.mark.parametrize(("by", "action"), [(ADA, "withdraw"), (GRACE, "decline"), (ADA, "take")])
def test_an_offer_that_has_ended_cannot_be_accepted(by, action):
    table = Table(OPENING, (ADA, GRACE)).act(ADA, 0, "new round").act(by, 0, action)
    assert table.act(GRACE, table.position, "new round").match.hand.deal == OPENING.hand.deal


@pytest.mark.parametrize(
    "match", [OPENING, whole_match(), KNOCKED.noting(pad="x" * (MAX_CHARACTERS - 4000))], ids=repr
)
def test_no_next_hand_during_a_hand_after_the_match_or_past_the_records_limit(match):
    with pytest.raises(Refusal):
        Table(match, (ADA, ADA)).act(ADA, 0, "next hand")
