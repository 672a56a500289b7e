"""OpenSpiel's simple Gin Rummy bot as an arena player: `gin-rummy arena expert tests.bench.spiel:move`.

The bot looks only at its own cards and the upcard, so each decision is put to it as the first turn of a new
OpenSpiel game. Our rules apply: where it names the card just taken, it throws the next best instead.
"""

import pyspiel
from pyspiel import gin_rummy as spiel

from gin.computer.turn import refusal
from gin.core.cards import DECK, each
from gin.core.legality import discards
from gin.core.moves import DISCARDS, KNOCKS, TAKE

GAME = pyspiel.load_game("gin_rummy")
UTILS = spiel.GinRummyUtils(13, 4, 10)
NUMBER = {card: UTILS.card_int(str(card)[0] + str(card)[1].lower()) for card in DECK}
CARD = {number: card for card, number in NUMBER.items()}


def new_bot(player):
    return pyspiel.make_simple_gin_rummy_bot(GAME.get_parameters(), player)


# Making a bot or a state from nothing takes milliseconds.
_BOT, _UNDEALT = new_bot(0), GAME.new_initial_state()


def _offering(hand, upcard):
    state = _UNDEALT.clone()
    others = [card for card in DECK if not card & (hand | upcard)]
    for card in (*each(hand), *others[:10], upcard):
        state.apply_action(NUMBER[card])
    return state


def move(view):
    _BOT.restart()
    if view.phase != "discard":
        takes = _BOT.step(_offering(view.hand, view.upcard)) == spiel.DRAW_UPCARD_ACTION
        return TAKE if takes and TAKE in view.legal_moves else refusal(view)
    state = _offering(view.hand ^ view.drawn, view.drawn)
    state.apply_action(spiel.DRAW_UPCARD_ACTION)
    action = _BOT.step(state)
    knocks = action == spiel.KNOCK_ACTION
    if knocks:
        state.apply_action(action)
        action = _BOT.step(state)
    after = discards(view.hand, view.taken)
    card = CARD[action] if CARD[action] in after else min(after, key=after.get)
    return KNOCKS[card] if knocks and view.may_knock(after[card]) else DISCARDS[card]
