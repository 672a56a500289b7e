"""Which moves the player in turn may make, and what stands in the way of the others. Nothing else decides."""

from enum import StrEnum
from typing import Any, TypeVar

from gin.core.cards import Card, each
from gin.core.melds import deadwood, deadwood_after_discards
from gin.core.message import IllegalMove
from gin.core.moves import DISCARDS, DRAW, KNOCKS, PASS, TAKE, Action, Move

Masks = TypeVar("Masks")  # a mask, or an array of them


class Phase(StrEnum):
    OFFER = "offer"  # take the first upcard, or pass
    FORCED_DRAW = "forced draw"  # both passed: the stock only
    DRAW = "draw"  # the stock or the discard pile
    DISCARD = "discard"  # discard or knock
    OVER = "over"


class Obstacle(StrEnum):
    WRONG_PHASE = "wrong phase"
    MALFORMED = "malformed"  # a card where none belongs, or none where one does
    NOT_HELD = "not held"
    JUST_TAKEN = "just taken"
    TOO_MUCH_DEADWOOD = "too much deadwood"


_PICKUPS = {
    Phase.OFFER: (TAKE, PASS),
    Phase.FORCED_DRAW: (DRAW,),
    Phase.DRAW: (DRAW, TAKE),
    Phase.DISCARD: (),
    Phase.OVER: (),
}
_PICKUP_ACTIONS = {phase: {move.action for move in moves} for phase, moves in _PICKUPS.items()}
_DISCARD, _KNOCK, _DISCARDING = Action.DISCARD, Action.KNOCK, Phase.DISCARD  # quicker than an enum's lookup


def discardable(hand: Masks, taken: Any) -> Masks:
    """The cards that may leave the hand. `taken` is what came from the discard pile in this turn, or 0."""
    allowed: Masks = hand & ~taken
    return allowed


def may_knock(left: Any, limit: Any) -> Any:
    """Whether this deadwood may knock. Arrays give an array."""
    return left <= limit


def obstacle(move: Move, phase: Phase, hand: int, taken: Card | None, limit: int) -> Obstacle | None:
    """None if the move is legal for the player in turn, who holds `hand` and may knock up to `limit`."""
    action, card = move.action, move.card
    if action is not _DISCARD and action is not _KNOCK:
        if card is not None or not isinstance(action, Action):
            return Obstacle.MALFORMED
        return None if action in _PICKUP_ACTIONS[phase] else Obstacle.WRONG_PHASE
    if phase is not _DISCARDING:
        return Obstacle.WRONG_PHASE
    if not isinstance(card, Card):
        return Obstacle.MALFORMED
    if not card & discardable(hand, taken or 0):
        return Obstacle.JUST_TAKEN if card & hand else Obstacle.NOT_HELD
    if action is _KNOCK and not may_knock(deadwood(hand ^ card), limit):
        return Obstacle.TOO_MUCH_DEADWOOD
    return None


def candidates(phase: Phase, hand: int) -> tuple[Move, ...]:
    """The moves that a player might try in this phase."""
    if phase is not _DISCARDING:
        return _PICKUPS[phase]
    held = each(hand)
    return (*[DISCARDS[card] for card in held], *[KNOCKS[card] for card in held])


def legal_moves(phase: Phase, hand: int, taken: Card | None, limit: int) -> tuple[Move, ...]:
    return tuple([move for move in candidates(phase, hand) if not obstacle(move, phase, hand, taken, limit)])


def discards(hand: int, taken: Card | None) -> dict[Card, int]:
    """The deadwood after each legal discard."""
    after = deadwood_after_discards(hand)
    if barred := +hand ^ discardable(+hand, taken or 0):
        for card in each(barred):
            del after[card]
    return after


def refusal(found: Obstacle, move: Move, phase: Phase, hand: int, limit: int) -> IllegalMove:
    """An obstacle as an error that says what to do instead."""
    card, leaves = move.card, move.action is _DISCARD or move.action is _KNOCK
    if phase is Phase.OVER:
        return IllegalMove("the hand is over")
    match found:
        case Obstacle.MALFORMED if leaves:
            return IllegalMove("a discard or a knock needs a card")
        case Obstacle.MALFORMED:
            return IllegalMove("only a discard or a knock names a card")
        case Obstacle.NOT_HELD:
            return IllegalMove("{card} is not in the player's hand", card=card)
        case Obstacle.JUST_TAKEN:
            return IllegalMove("{card} was just taken from the discard pile and must be kept", card=card)
        case Obstacle.TOO_MUCH_DEADWOOD:
            left = deadwood(hand ^ (card or 0))
            return IllegalMove("a knock needs {limit} or less, not {left}", limit=limit, left=left)
    if leaves:
        return IllegalMove("pick up a card before discarding")
    if phase is _DISCARDING:
        return IllegalMove("a card has been drawn; discard or knock now")
    if move.action is Action.PASS:
        return IllegalMove("only the first upcard can be passed, once by each player")
    if move.action is Action.TAKE:
        return IllegalMove("both players passed the upcard; draw from the stock")
    return IllegalMove("the first upcard is on offer; take it or pass")
