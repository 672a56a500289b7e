"""A typed position as the view of the player to move, with a plausible story of how it came about."""

from gin.core.cards import DECK, Card, Cards, sequence
from gin.core.hand import Event, limit_and_doubling
from gin.core.legality import Phase
from gin.core.message import Message, Problem
from gin.core.moves import Action
from gin.core.rules import STANDARD, Rules, Seat, other
from gin.core.score_sheet import Scores
from gin.core.view import View

_ME: Seat = 1


class PositionError(Problem, ValueError):
    """A position that cannot occur."""


def position(
    hand: str,
    pile: str = "",
    known: str = "",
    stock: int | None = None,
    scores: Scores = (0, 0),
    rules: Rules = STANDARD,
) -> View:
    """Ten cards are about to pick one up, and eleven have drawn from the stock. Raises PositionError.

    The pile's top card is last. With a smaller stock than the cards imply, the rest of the pile is unknown.
    """
    own, thrown, theirs = (
        _read(Message("the hand"), hand),
        _read(Message("the pile"), pile),
        _read(Message("the pickups"), known),
    )
    named = [*own, *thrown, *theirs]
    if twice := next((card for card in named if named.count(card) > 1), None):
        raise PositionError("the {card} is in two places", card=twice)
    size, drawing = rules.hand_size, len(own) == rules.hand_size
    if len(own) not in (size, size + 1):
        raise PositionError("a hand has ten cards, or eleven before its discard, not {n}", n=len(own))
    if len(theirs) > size:
        raise PositionError("the opponent holds ten cards, so {n} cannot be known", n=len(theirs))
    if drawing and not thrown:
        raise PositionError("with ten cards in the hand, the pile needs at least its top card")
    if not thrown and (rules.knock_limit == "upcard" or rules.spades_double):
        raise PositionError("these rules depend on the first upcard; give it as the pile's first card")
    if not all(0 <= score < rules.target for score in scores):
        raise PositionError("each score must be below the target of {target}", target=rules.target)
    stock = _checked(stock, len(DECK) - size - len(own) - len(thrown), drawing, rules)
    phase = Phase.DISCARD if not drawing else Phase.DRAW if stock > rules.dead_stock else Phase.LAST_OFFER
    limit, doubled = limit_and_doubling(rules, (thrown or own)[0])
    log = _story(thrown, theirs, drawing)
    return View(
        _ME,
        Cards(sum(own)),
        phase,
        _ME,
        other(_ME),
        thrown,
        stock,
        None,
        None,
        log,
        scores,
        None,
        rules,
        limit,
        doubled,
    )


def _read(part: Message, text: str) -> tuple[Card, ...]:
    try:
        return sequence(text)
    except Problem as problem:
        raise PositionError("in {part}, {cause}", part=part, cause=problem.message) from None


def _checked(stock: int | None, most: int, drawing: bool, rules: Rules) -> int:
    least = rules.dead_stock + (drawing and not rules.fiftieth_card)
    if most < least:
        raise PositionError("the pile is so large that the hand would be over")
    if stock is not None and not least <= stock <= most:
        raise PositionError(
            "with these cards the stock has {least} to {most}, not {n}", least=least, most=most, n=stock
        )
    return most if stock is None else stock


def _story(pile: tuple[Card, ...], pickups: tuple[Card, ...], drawing: bool) -> tuple[Event, ...]:
    """The opponent's pickups come first. Then the two draw and discard in turn, the opponent last."""
    opponent = other(_ME)
    log = [Event(opponent, Action.TAKE, card) for card in pickups]
    for later, card in zip(reversed(range(len(pile))), pile, strict=True):
        seat = _ME if later % 2 else opponent
        log += [Event(seat, Action.DRAW, None), Event(seat, Action.DISCARD, card)]
    return (*log, *[Event(_ME, Action.DRAW, None)] * (not drawing))
