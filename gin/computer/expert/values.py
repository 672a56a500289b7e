"""Expert's value, in points, for each legal move of a view."""

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import BITS, Floats, Ints, planes
from gin.computer.expert.beliefs import Beliefs, Clues, read
from gin.computer.expert.features import KNOCK, NO_CARD, PLAY_ON, POINTS, Options, Setting, judge_inputs
from gin.computer.expert.network import Brain, activations
from gin.computer.expert.stakes import TRAINED_FOR, stakes, worth
from gin.computer.turn import refusal
from gin.core.cards import DECK
from gin.core.legality import Phase, discardable, may_knock, must_knock
from gin.core.moves import DISCARDS, KNOCKS, TAKE, Action, Move
from gin.core.score_sheet import winner_at
from gin.core.view import View

CLOSE_CALL = 3  # points; below this gap between the piles, every card of the stock is tried


def clues_of(view: View) -> Clues:
    """The clues as they were at the start of this turn."""
    thrown: list[int] = []
    refused = top = 0
    for seat, action, card in view.log:
        top = card or top
        if seat != view.seat and action is Action.DISCARD:
            thrown.append(top)
        elif seat != view.seat and action is not Action.TAKE:
            refused |= top
    from_stock = view.drawn if view.drawn and not view.taken else 0
    masks = [sum(set(cards)) for cards in (thrown, thrown[-3:], thrown[-1:])]
    facts = [view.unseen | from_stock, view.known, *masks, refused, view.stock + bool(from_stock)]
    return Clues(*np.array(facts, dtype=np.int64)[:, None])


def _scores(view: View) -> tuple[Ints, Ints]:
    """As far from Expert's own target as these are from theirs. In Hollywood, of the middle open game."""
    rules = view.rules
    open_games = [game.scores for game in view.games if rules.hollywood and not winner_at(rules, game.scores)]
    scores = open_games[(len(open_games) - 1) // 2] if open_games else view.scores
    own, theirs = (
        max(0, TRAINED_FOR.target - rules.target + scores[i]) for i in (view.seat - 1, 2 - view.seat)
    )
    return np.array([own]), np.array([theirs])


def _setting(brain: Brain, view: View) -> Setting:
    clues = clues_of(view)
    taken = sum(
        {card for seat, action, card in view.log if card and (seat, action) == (view.seat, Action.TAKE)}
    )
    offers = 2 - len(view.log) if view.phase is Phase.OFFER else 0
    unseen, shown, stock, offered = np.array([view.unseen, taken, view.stock, offers], dtype=np.int64)[
        :, None
    ]
    beliefs = read(brain.reader, clues)
    return Setting(beliefs, unseen, clues.known, shown, stock, offered, stakes(brain.equity, *_scores(view)))


def _judge(brain: Brain, view: View, setting: Setting, options: Options) -> Floats:
    """The points for playing on and for knocking; minus infinity where there is no knock."""
    values = POINTS * activations(brain.judge, judge_inputs(setting, options))[-1]
    discarding = options.discard != NO_CARD
    values[~discarding | ~may_knock(batch.meld(options.hand).deadwood, view.knock_limit), KNOCK] = -np.inf
    values[setting.stock[options.table] <= view.rules.dead_stock, PLAY_ON] = 0
    return values


def _discards(hands: Ints, kept: int = 0) -> Options:
    table, cards = batch.pairs(discardable(hands, kept))
    return Options(table, hands[table] ^ BITS[cards], cards)


def _discard_values(brain: Brain, view: View, setting: Setting) -> dict[Move, float]:
    options = _discards(np.array([view.hand], dtype=np.int64), view.taken or 0)
    rows = list(zip(options.discard.tolist(), _judge(brain, view, setting, options).tolist(), strict=True))
    values = {} if must_knock(view) else {DISCARDS[DECK[index]]: row[PLAY_ON] for index, row in rows}
    return values | {KNOCKS[DECK[index]]: row[KNOCK] for index, row in rows if row[KNOCK] > -np.inf}


def _draw_value(brain: Brain, view: View, setting: Setting) -> float:
    """The best discard after each card that could come, weighted by the chance that it does."""
    cards = np.flatnonzero(planes(setting.unseen)[0])
    copies = np.zeros(len(cards), dtype=np.int64)
    beliefs = Beliefs(*(field[copies] for field in setting.beliefs))
    drawn = Setting._make([beliefs, *(field[copies] for field in setting[1:])])
    drawn = drawn._replace(unseen=drawn.unseen ^ BITS[cards], stock=drawn.stock - 1)
    hands = BITS[cards] | int(view.hand)
    options = _discards(hands)
    # Leaving out the discards that break a meld halves the work.
    left = batch.meld(options.hand).deadwood
    ceiling = np.maximum(batch.meld(hands).deadwood, left.reshape(len(cards), -1).min(axis=1))
    options = Options(*(column[left <= ceiling[options.table]] for column in options))
    best = np.full(len(cards), -np.inf)
    np.maximum.at(best, options.table, _judge(brain, view, drawn, options).max(axis=1))
    return float(np.average(best, weights=1.001 - setting.beliefs.held[0, cards]))


def _pickup_values(brain: Brain, view: View, setting: Setting) -> dict[Move, float]:
    hand, upcard = np.array([view.hand], dtype=np.int64), int(view.pile[-1])
    taking, refusing = _discards(hand | upcard, upcard), Options(np.array([0]), hand, np.array([NO_CARD]))
    options = Options(*(np.concatenate(columns) for columns in zip(taking, refusing, strict=True)))
    judged = _judge(brain, view, setting._replace(shown=setting.shown | upcard), options)
    if view.phase is Phase.LAST_OFFER:
        judged[:-1, PLAY_ON] = -np.inf
    *takes, refuse = judged.max(axis=1).tolist()
    if view.phase is Phase.DRAW and abs(max(takes) - refuse) < CLOSE_CALL:
        refuse = _draw_value(brain, view, setting)
    values = {refusal(view): refuse}
    return values | {TAKE: max(takes)} if view.allows(TAKE) else values


def estimates(brain: Brain, view: View) -> dict[Move, float]:
    valuing = _discard_values if view.phase is Phase.DISCARD else _pickup_values
    return valuing(brain, view, _setting(brain, view))


def match_point(brain: Brain, view: View) -> float:
    """The value of winning the match with this hand, which no move can exceed."""
    return float(worth(brain.equity, *_scores(view), np.array([TRAINED_FOR.target]))[0])
