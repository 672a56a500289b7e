"""The public moves that led to a typed position, which tell Expert what the opponent threw and refused."""

from dataclasses import replace

from gin.core.cards import DECK, Card, card
from gin.core.deal import Deal
from gin.core.hand import Event, Hand
from gin.core.legality import Phase
from gin.core.message import Problem
from gin.core.moves import DISCARDS, DRAW, PASS, TAKE, Action
from gin.core.rules import Seat, other
from gin.core.view import View, view_of

_LETTERS = {"p": PASS, "t": TAKE, "d": DRAW}
_LONGEST = 1200  # characters; a hand has at most 200 discards
_FIRST = {"me": True, "them": False}


def plausible(
    me: Seat, pile: tuple[Card, ...], pickups: tuple[Card, ...], drawing: bool, taken: Card | None
) -> tuple[Event, ...]:
    """The opponent's pickups come first. Then the two draw and discard in turn, the opponent last."""
    log = [Event(other(me), Action.TAKE, one) for one in pickups]
    for later, one in zip(reversed(range(len(pile))), pile, strict=True):
        seat = me if later % 2 else other(me)
        log += [Event(seat, Action.DRAW, None), Event(seat, Action.DISCARD, one)]
    return (*log, *([Event(me, Action.TAKE if taken else Action.DRAW, taken)] if not drawing else []))


def first_upcard(view: View) -> Card | None:
    """Of a view with all its moves behind it."""
    return None if view.rules.deal == "eleven" else view.log[0].card if view.log else view.upcard


def spelled_log(view: View) -> str:
    """Who began, the first upcard if there was one, and each move: `me 7H p t KS d 4C`."""
    upcard = [str(first)] if (first := first_upcard(view)) else []
    moves = [str(one) if action is Action.DISCARD else action[0] for _, action, one in view.log]
    return " ".join(["them" if view.dealer == view.seat else "me", *upcard, *moves])


def retold(view: View, log: str, upcard: Card | None) -> View | None:
    """The view with these moves behind it. None unless they are legal and lead to it."""
    try:
        hand = _replayed(view, *log.split()) if log.strip() and len(log) <= _LONGEST else None
    except (Problem, KeyError, IndexError):
        return None
    if hand is None or hand.result or hand.turn != view.seat:
        return None
    told = replace(view_of(hand, view.seat, view.scores, view.games), hand=view.hand, drawn=hand.taken)
    pickups = view_of(hand, other(view.seat), view.scores).known
    fits = pickups in view.hand and (told.phase is Phase.DISCARD) == (view.phase is Phase.DISCARD)
    same = (told.pile, told.known, told.stock) == (view.pile, view.known, view.stock)
    named = view.taken in (None, told.taken) and upcard in (None, told.knock_card or first_upcard(told))
    named = named and told.knock_card == view.knock_card
    return told if fits and same and named else None


def _replayed(view: View, first: str, *words: str) -> Hand:
    """The engine judges each move. The hidden cards are unknown, so whoever discards is handed the card."""
    dealt_up = view.rules.deal == "upcard"
    upcard, words = (card(words[0]), words[1:]) if dealt_up else (view.knock_card or DECK[0], words)
    dealer = other(view.seat) if _FIRST[first] else view.seat
    hand = Hand.start(view.rules, Deal((upcard,) * len(DECK)), dealer)
    for word in words:
        move = _LETTERS.get(word) or DISCARDS[card(word)]
        held = move.card or +view.hand & ~sum(hand.pile[-1:])
        hand = hand._replace(held=(held, held)).play(move)
    return hand
