"""Which moves the player in turn may make, and what stands in the way of the others. Nothing else decides."""

from enum import StrEnum
from typing import Any, Protocol, TypeVar

from gin.core.cards import Card, each
from gin.core.melds import deadwood, deadwood_after_discards
from gin.core.message import IllegalMove
from gin.core.moves import BIG_GIN, DISCARDS, DRAW, KNOCKS, PASS, TAKE, Action, Move
from gin.core.rules import Rules

Masks = TypeVar("Masks")  # a mask, or an array of them


class Phase(StrEnum):
    OFFER = "offer"  # take the first upcard, or pass
    FORCED_DRAW = "forced draw"  # both passed: the stock only
    DRAW = "draw"  # the stock or the discard pile
    DISCARD = "discard"  # discard or knock
    LAST_OFFER = "last offer"  # take the fiftieth card in order to knock, or pass
    OVER = "over"


class Obstacle(StrEnum):
    WRONG_PHASE = "wrong phase"
    MALFORMED = "malformed"  # a card where none belongs, or none where one does
    NOT_HELD = "not held"
    JUST_TAKEN = "just taken"
    TOO_MUCH_DEADWOOD = "too much deadwood"
    NO_KNOCK_IN_REACH = "no knock in reach"  # of taking the fiftieth card
    MUST_KNOCK = "must knock"  # after taking it
    NOT_ALL_MELDED = "not all melded"  # of Big Gin


class Position(Protocol):
    """The public facts that legality depends on. A hand and a view both have them."""

    @property
    def rules(self) -> Rules: ...
    @property
    def phase(self) -> Phase: ...
    @property
    def pile(self) -> tuple[Card, ...]: ...
    @property
    def stock(self) -> int: ...
    @property
    def taken(self) -> Card | None: ...
    @property
    def knock_limit(self) -> int: ...


_PICKUPS = {
    Phase.OFFER: (TAKE, PASS),
    Phase.FORCED_DRAW: (DRAW,),
    Phase.DRAW: (DRAW, TAKE),
    Phase.DISCARD: (),
    Phase.LAST_OFFER: (TAKE, PASS),
    Phase.OVER: (),
}
_PICKUP_ACTIONS = {phase: {move.action for move in moves} for phase, moves in _PICKUPS.items()}
# Quicker than an enum's lookup.
_DISCARD, _KNOCK, _DISCARDING, _LAST_OFFER = Action.DISCARD, Action.KNOCK, Phase.DISCARD, Phase.LAST_OFFER


def discardable(hand: Masks, taken: Any) -> Masks:
    """The cards that may leave the hand. `taken` is what came from the discard pile in this turn, or 0."""
    allowed: Masks = hand & ~taken
    return allowed


def may_knock(left: Any, limit: Any) -> Any:
    """Whether this deadwood may knock. Arrays give an array."""
    return left <= limit


def must_knock(at: Position) -> bool:
    """Whether the player in turn has taken the fiftieth card."""
    return at.taken is not None and at.stock <= at.rules.dead_stock


def obstacle(move: Move, at: Position, hand: int) -> Obstacle | None:
    """None if the move is legal for the player in turn, who holds `hand`."""
    action, card, phase = move.action, move.card, at.phase
    if action is not _DISCARD and action is not _KNOCK:
        if card is not None or not isinstance(action, Action):
            return Obstacle.MALFORMED
        if action not in _PICKUP_ACTIONS[phase]:
            return Obstacle.WRONG_PHASE
        if (
            phase is _LAST_OFFER
            and action is Action.TAKE
            and not may_knock(_after_taking(at, hand), at.knock_limit)
        ):
            return Obstacle.NO_KNOCK_IN_REACH
        return None
    if phase is not _DISCARDING:
        return Obstacle.WRONG_PHASE
    if not isinstance(card, Card):
        if move != BIG_GIN or at.rules.big_gin_bonus is None:
            return Obstacle.MALFORMED
        return Obstacle.NOT_ALL_MELDED if deadwood(hand) else None
    if not card & discardable(hand, at.taken or 0):
        return Obstacle.JUST_TAKEN if card & hand else Obstacle.NOT_HELD
    if action is _KNOCK:
        return None if may_knock(deadwood(hand ^ card), at.knock_limit) else Obstacle.TOO_MUCH_DEADWOOD
    return Obstacle.MUST_KNOCK if must_knock(at) else None


def _after_taking(at: Position, hand: int) -> int:
    """Big Gin needs no case here: eleven melded cards can always spare one for gin, besides the one taken."""
    return min(discards(hand | at.pile[-1], at.pile[-1]).values())


def candidates(at: Position, hand: int) -> tuple[Move, ...]:
    """The moves that a player might try here."""
    if at.phase is not _DISCARDING:
        return _PICKUPS[at.phase]
    held, big_gin = each(hand), () if at.rules.big_gin_bonus is None else (BIG_GIN,)
    return (*[DISCARDS[card] for card in held], *[KNOCKS[card] for card in held], *big_gin)


def legal_moves(at: Position, hand: int) -> tuple[Move, ...]:
    return tuple([move for move in candidates(at, hand) if not obstacle(move, at, hand)])


def discards(hand: int, taken: Card | None) -> dict[Card, int]:
    """The deadwood after each legal discard."""
    after = deadwood_after_discards(hand)
    if barred := +hand ^ discardable(+hand, taken or 0):
        for card in each(barred):
            del after[card]
    return after


def refusal(found: Obstacle, move: Move, at: Position, hand: int) -> IllegalMove:
    """An obstacle as an error that says what to do instead."""
    card, leaves = move.card, move.action is _DISCARD or move.action is _KNOCK
    phase, limit = at.phase, at.knock_limit
    if phase is Phase.OVER:
        return IllegalMove("the hand is over")
    match found:
        case Obstacle.MALFORMED if move == BIG_GIN:
            return IllegalMove("a knock needs a card, since these rules have no Big Gin")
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
        case Obstacle.NOT_ALL_MELDED:
            return IllegalMove("Big Gin needs all eleven cards in melds")
        case Obstacle.MUST_KNOCK:
            return IllegalMove("whoever takes the fiftieth card must knock")
        case Obstacle.NO_KNOCK_IN_REACH:
            return IllegalMove("the fiftieth card can be taken only for a knock")
    if phase is _LAST_OFFER:
        return IllegalMove("the fiftieth card is on offer; take it or pass")
    if leaves:
        return IllegalMove("pick up a card before discarding")
    if phase is _DISCARDING:
        return IllegalMove("a card has been drawn; discard or knock now")
    if move.action is Action.PASS:
        return IllegalMove("only the first upcard can be passed, once by each player")
    if move.action is Action.TAKE:
        return IllegalMove("both players passed the upcard; draw from the stock")
    return IllegalMove("the first upcard is on offer; take it or pass")
