import operator

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gin
from gin.core.cards import DECK

hands = st.sets(st.sampled_from(DECK), max_size=11)


def test_taking_away_a_card_that_is_not_there_changes_nothing():
    assert str(gin.cards("2S") - gin.cards("AS")) == "2S"


@pytest.mark.parametrize("combine", [operator.or_, operator.and_, operator.sub, operator.xor])
@given(first=hands, second=hands)
def test_cards_combine_as_sets_do(combine, first, second):
    combined = combine(gin.Cards(sum(first)), gin.Cards(sum(second)))
    assert type(combined) is gin.Cards and set(combined) == combine(first, second)


def test_cards_combine_with_one_card():
    [ace], hand = gin.cards("AS"), gin.cards("2S KD")
    assert [str(one) for one in (hand | ace, hand - ace, (hand | ace) - ace, hand & ~ace)] == [
        "AS 2S KD",
        "2S KD",
        "2S KD",
        "2S KD",
    ]


def test_arithmetic_on_the_mask_still_works():
    hand = gin.cards("2S 4S")
    assert (hand & hand - 1, hand & -hand, str(hand | 1 << 60)) == (8, 2, str(10 + (1 << 60)))
    with pytest.raises(TypeError):
        hand | "AS"
