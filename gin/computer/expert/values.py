"""Expert's forecast for each legal move of a view."""

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import BITS, Floats, planes
from gin.computer.expert.beliefs import Clues, read
from gin.computer.expert.features import NO_CARD, Options, Setting
from gin.computer.expert.judging import VALUE, best_of, discards, judge, sound_discards
from gin.computer.expert.network import Brain
from gin.computer.expert.stakes import scale, stakes, terms_of, worth
from gin.computer.turn import refusal
from gin.core.cards import DECK, Card, each
from gin.core.legality import Phase
from gin.core.moves import BIG_GIN, DISCARDS, KNOCKS, TAKE, Action, Move
from gin.core.view import View

CLOSE_CALL = 0.12  # units; below this gap between the piles, every card of the stock is tried


def clues_of(view: View) -> Clues:
    """The clues as they were at the start of this turn."""
    thrown: list[int] = []
    refused = top = quiet = 0
    for seat, action, card in view.log:
        top = card or top
        if seat != view.seat and action is Action.DISCARD:
            thrown.append(top)
            quiet += 1
        elif seat != view.seat and action is Action.TAKE:
            quiet = 0
        elif seat != view.seat:
            refused |= top
    from_stock = view.drawn if view.drawn and not view.taken else 0
    every, lately, last, early = (sum(set(cards)) for cards in (thrown, thrown[-3:], thrown[-1:], thrown[:3]))
    masks = [view.unseen | from_stock, view.known, every, lately, last, refused, early]
    return Clues(*np.array([*masks, view.stock + bool(from_stock), quiet], dtype=np.int64)[:, None])


def _setting(brain: Brain, view: View) -> Setting:
    clues, terms = clues_of(view), terms_of(view)
    taken = sum(
        {card for seat, action, card in view.log if card and (seat, action) == (view.seat, Action.TAKE)}
    )
    offers = 2 - len(view.log) if view.phase is Phase.OFFER else 0
    facts = [view.unseen, view.known, taken, view.stock, offers, view.taken is not None]
    unseen, known, shown, stock, offered, took = np.array(facts, dtype=np.int64)[:, None]
    return Setting(
        read(brain.reader, clues, terms), unseen, known, shown, stock, offered, took, terms, stakes(terms)
    )


def _after_a_pickup(brain: Brain, view: View, setting: Setting) -> dict[Move, Floats]:
    judged = judge(brain, setting, discards(np.array([view.hand], dtype=np.int64), view.taken or 0))
    cards = [DECK[index] for index in judged.options.discard.tolist()]
    found = {DISCARDS[card]: row for card, row in zip(cards, judged.play_on, strict=True)}
    found |= {KNOCKS[card]: row for card, row in zip(cards, judged.knock, strict=True)}
    if view.allows(BIG_GIN):
        found[BIG_GIN] = best_of(judged)[0]
        found[BIG_GIN][VALUE] += (
            (view.rules.big_gin_bonus or 0) - view.rules.gin_bonus
        ) / setting.terms.unit[0]
    return {move: row for move, row in found.items() if row[VALUE] > -np.inf}


def _after_any_draw(brain: Brain, view: View, setting: Setting) -> Floats:
    """The best discard after each card that could come, weighted by the chance that it does."""
    cards = np.flatnonzero(planes(setting.unseen)[0])
    drawn = batch.rows(setting, np.zeros(len(cards), dtype=np.int64))
    drawn = drawn._replace(unseen=drawn.unseen ^ BITS[cards], stock=drawn.stock - 1)
    best = best_of(judge(brain, drawn, sound_discards(BITS[cards] | int(view.hand))))
    return np.asarray(np.average(best, axis=0, weights=1.001 - setting.beliefs.held[0, cards]), np.float32)


def _before_a_pickup(brain: Brain, view: View, setting: Setting) -> dict[Move, Floats]:
    hand, upcard = np.array([view.hand], dtype=np.int64), int(view.pile[-1])
    found = {
        refusal(view): judge(brain, setting, Options(np.array([0]), hand, np.array([NO_CARD]))).play_on[0]
    }
    if view.allows(TAKE):
        taking = setting._replace(shown=setting.shown | upcard, took=setting.took + 1)
        found[TAKE] = best_of(judge(brain, taking, discards(hand | upcard, upcard)))[0]
        if view.phase is Phase.DRAW and abs(found[TAKE][VALUE] - found[refusal(view)][VALUE]) < CLOSE_CALL:
            found[refusal(view)] = _after_any_draw(brain, view, setting)
    return found


def estimates(brain: Brain, view: View) -> tuple[dict[Move, list[float]], float]:
    """Each move's value in points and its three chances; and the most, which is that of winning the match."""
    setting = _setting(brain, view)
    found = (_after_a_pickup if view.phase is Phase.DISCARD else _before_a_pickup)(brain, view, setting)
    points = np.array([scale(setting.terms)[0], 1, 1, 1])
    most = worth(setting.terms, setting.terms.own_need) * scale(setting.terms)
    return {move: (row * points).tolist() for move, row in found.items()}, float(most[0])


def held(brain: Brain, view: View) -> dict[Card, float]:
    """The reader's chances, with their odds scaled so that they add up to the opponent's cards."""
    unseen = each(view.unseen)
    chances = read(brain.reader, clues_of(view), terms_of(view)).held[
        0, [card.bit_length() - 1 for card in unseen]
    ]
    odds = np.clip(chances, 1e-6, 1 - 1e-6).astype(np.float64)
    odds /= 1 - odds
    hidden = view.rules.hand_size - len(view.known)
    low, high = -30.0, 30.0
    for _ in range(50):
        middle = (low + high) / 2
        scaled = 1 - 1 / (1 + odds * np.exp(middle))
        low, high = (middle, high) if scaled.sum() < hidden else (low, middle)
    return dict.fromkeys(view.known, 1.0) | dict(zip(unseen, scaled.tolist(), strict=True))
