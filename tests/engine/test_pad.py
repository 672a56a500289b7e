import json

import pytest

import gin
from gin.core.pad import Pad, PadHand
from gin.core.rules import PRESETS, STANDARD, other
from gin.core.score_sheet import grand_totals
from gin.core.scoring import Outcome
from gin.core.table import Refusal
from tests.positions import DATA

CASES = [
    json.loads(line) for file in sorted(DATA.glob("*matches.jsonl")) for line in file.read_text().splitlines()
]


def as_entered(hand):
    result, card = hand.result, hand.deal.deck[20]
    if result.knocker is None:
        return PadHand()
    own, defenders = (result.spreads[seat - 1].deadwood for seat in (result.knocker, other(result.knocker)))
    return PadHand(
        result.knocker, own, defenders, result.outcome is Outcome.BIG_GIN, card.value, str(card)[1] == "S"
    )


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_the_pad_agrees_with_the_table_on_every_worked_match(case):
    match = gin.loads(json.dumps(case["record"]))
    pad = Pad("", match.rules)
    for hand in match.finished_hands:
        assert pad.dealer == hand.dealer
        pad = pad.added(as_entered(hand), 5)
        assert pad.lines[-1].score == hand.result.score
    assert (pad.winner, list(pad.standing.scores)) == (case["expected"]["winner"], case["expected"]["scores"])
    assert pad.totals == grand_totals(match.rules, match.games)


@pytest.mark.parametrize(
    ("preset", "entry", "cause"),
    [
        ("standard", PadHand(1, 11, 20), "needs 10 or less, not 11"),
        ("standard", PadHand(1, 3, 99), "from 0 to 98"),
        ("standard", PadHand(1, 0, 9, big_gin=True), "no Big Gin"),
        ("modern", PadHand(1, 2, 9, big_gin=True), "all eleven"),
        ("oklahoma", PadHand(1, 8, 20, upcard=7), "needs 7 or less"),
        ("oklahoma", PadHand(1, 1, 20, upcard=1), "Only gin"),
        ("straight", PadHand(2, 1, 20), "Only gin"),
    ],
)
def test_an_impossible_hand_is_refused_with_its_cause(preset, entry, cause):
    with pytest.raises(Refusal, match=cause):
        Pad("", PRESETS[preset]).added(entry, 0)


def test_a_correction_can_end_the_match_earlier_and_loses_no_later_hand():
    pad = Pad("", STANDARD, entries=(PadHand(1, 5, 20), PadHand(2, 4, 30), PadHand(1, 9, 9)))
    ended = pad.corrected(0, PadHand(1, 0, 80), 7)
    assert (pad.standing.scores, ended.standing.scores, ended.finished) == ((15, 51), (105, 0), 7)
    assert ended.corrected(0, PadHand(1, 5, 20), 8) == pad
    with pytest.raises(Refusal, match="is over"):
        ended.added(PadHand(), 9)
