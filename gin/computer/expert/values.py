"""Expert's forecast for each legal move of a view."""

import numpy as np

from gin.computer.expert.batch import Floats
from gin.computer.expert.beliefs import read
from gin.computer.expert.judging import (
    VALUE,
    after_any_draw,
    best_of,
    discards,
    judge,
    leaving_the_upcard,
    taking_the_upcard,
)
from gin.computer.expert.network import Brain
from gin.computer.expert.setting import Setting, setting_of
from gin.computer.expert.sight import Sight, sight_of
from gin.computer.expert.stakes import scale, worth
from gin.computer.turn import refusal
from gin.core.cards import DECK, Card, each
from gin.core.legality import Phase
from gin.core.moves import BIG_GIN, DISCARDS, KNOCKS, TAKE, Move
from gin.core.view import View

CLOSE_CALL = 0.12  # units; below this gap between the piles, every card of the stock is tried


def _after_a_pickup(brain: Brain, view: View, sight: Sight, setting: Setting) -> dict[Move, Floats]:
    judged = judge(brain, setting, discards(sight.hand, sight.taken))
    cards = [DECK[index] for index in judged.options.discard.tolist()]
    found = {DISCARDS[card]: row for card, row in zip(cards, judged.play_on, strict=True)}
    found |= {KNOCKS[card]: row for card, row in zip(cards, judged.knock, strict=True)}
    if view.allows(BIG_GIN):
        more = (view.rules.big_gin_bonus or 0) - view.rules.gin_bonus
        found[BIG_GIN] = best_of(judged)[0]
        found[BIG_GIN][VALUE] += more / setting.terms.unit[0]
    return {move: row for move, row in found.items() if row[VALUE] > -np.inf}


def _before_a_pickup(brain: Brain, view: View, sight: Sight, setting: Setting) -> dict[Move, Floats]:
    leaving = leaving_the_upcard(brain, setting, sight.hand).play_on[0]
    if not view.allows(TAKE):
        return {refusal(view): leaving}
    taking = taking_the_upcard(brain, setting, sight.hand, sight.upcard)[0]
    if view.phase is Phase.DRAW and abs(taking[VALUE] - leaving[VALUE]) < CLOSE_CALL:
        leaving = after_any_draw(brain, setting, sight.hand)[0]
    return {refusal(view): leaving, TAKE: taking}


def estimates(brain: Brain, view: View) -> tuple[dict[Move, list[float]], float]:
    """Each move's value in points and its three chances; and the most, which is that of winning the match."""
    sight = sight_of(view)
    setting, terms = setting_of(sight, read(brain.reader, sight)), sight.terms
    found = (_after_a_pickup if view.phase is Phase.DISCARD else _before_a_pickup)(
        brain, view, sight, setting
    )
    points, most = np.array([scale(terms)[0], 1, 1, 1]), worth(terms, terms.own_need) * scale(terms)
    return {move: (row * points).tolist() for move, row in found.items()}, float(most[0])


def held(brain: Brain, view: View) -> dict[Card, float]:
    """The reader's chances, with their odds scaled so that they add up to the opponent's cards."""
    unseen = each(view.unseen)
    chances = read(brain.reader, sight_of(view)).held[0, [card.bit_length() - 1 for card in unseen]]
    odds = np.clip(chances, 1e-6, 1 - 1e-6).astype(np.float64)
    odds /= 1 - odds
    hidden = view.rules.hand_size - len(view.known)
    low, high = -30.0, 30.0
    for _ in range(50):
        middle = (low + high) / 2
        scaled = 1 - 1 / (1 + odds * np.exp(middle))
        low, high = (middle, high) if scaled.sum() < hidden else (low, middle)
    return dict.fromkeys(view.known, 1.0) | dict(zip(unseen, scaled.tolist(), strict=True))
