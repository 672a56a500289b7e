"""A typed position as the view of the player to move, and a view as such text."""

import re
from typing import NamedTuple

from gin.coach.story import plausible, retold, spelled_log
from gin.core.cards import DECK, Card, Cards, sequence, words
from gin.core.hand import limit_and_doubling
from gin.core.legality import Phase
from gin.core.message import CardError, Message, Problem, RulesError, quoted
from gin.core.rules import STANDARD, Rules, Seat, other, parse_rules, rules_text
from gin.core.score_sheet import Scores, winner_at
from gin.core.view import View

_ME: Seat = 1
LONGEST = 400  # characters of a list of cards
_GERMAN_COURTS = {own + suit: rank + suit for own, rank in ("BJ", "DQ") for suit in "SHDC"}


class PositionError(Problem, ValueError):
    """A position that cannot occur."""


def position(
    hand: str,
    pile: str = "",
    known: str = "",
    stock: int | None = None,
    scores: Scores = (0, 0),
    rules: Rules = STANDARD,
    log: str = "",
) -> View:
    """Ten cards are about to pick one up, and eleven have drawn from the stock. Raises PositionError.

    The pile's top card is last. With a smaller stock than the cards imply, the rest of the pile is unknown.
    A `log` says who made which move. One that does not lead to this position is ignored.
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
    if not all(0 <= score < rules.target for score in scores):
        raise PositionError("each score must be below the target of {target}", target=rules.target)
    stock = _checked(stock, len(DECK) - size - len(own) - len(thrown), drawing, rules)
    phase = Phase.DISCARD if not drawing else Phase.DRAW if stock > rules.dead_stock else Phase.LAST_OFFER
    limit, doubled = limit_and_doubling(rules, (thrown or own)[0])
    story = plausible(_ME, thrown, theirs, drawing)
    view = View(
        _ME,
        Cards(sum(own)),
        phase,
        _ME,
        other(_ME),
        thrown,
        stock,
        None,
        None,
        story,
        scores,
        None,
        rules,
        limit,
        doubled,
    )
    if told := retold(view, log):
        return told
    if not thrown and (rules.knock_limit == "upcard" or rules.spades_double):
        raise PositionError("these rules depend on the first upcard; give it as the pile's first card")
    return view


def with_english_courts(text: str) -> str:
    """A German player types the letters that their cards show.

    >>> with_english_courts("b♠ DD 7D")
    'JS QD 7D'
    """
    return " ".join(_GERMAN_COURTS.get(word, word) for word in words(text))


def _read(part: Message, text: str) -> tuple[Card, ...]:
    try:
        if len(text) > LONGEST:
            raise CardError("there is more text than {n} cards need", n=len(DECK))
        return sequence(with_english_courts(text))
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


def read_scores(text: str) -> Scores:
    if found := re.fullmatch(r"\s*([0-9]{1,9})\s*[-–:]\s*([0-9]{1,9})\s*", text):
        return int(found[1]), int(found[2])
    raise PositionError("write the score as two numbers, as in 40-75, not {text}", text=quoted(text))


class Typed(NamedTuple):
    """Each part as it was typed, or is in an address. An empty one has its default."""

    hand: str = ""
    pile: str = ""
    known: str = ""
    stock: str = ""
    score: str = ""
    rules: str = ""
    log: str = ""

    @staticmethod
    def of(view: View) -> "Typed":
        """Of Hollywood's games, the score is that of the middle open one."""
        rules = view.rules
        games = [one.scores for one in view.games if not winner_at(rules, one.scores)] or [view.scores]
        scores = games[(len(games) - 1) // 2]
        own, theirs = scores[view.seat - 1], scores[other(view.seat) - 1]
        cards = str(view.hand), " ".join(map(str, view.pile)), str(view.known)
        named = "" if rules == STANDARD else rules_text(rules)
        return Typed(*cards, str(view.stock), f"{own}-{theirs}", named, spelled_log(view))

    def read_rules(self) -> Rules:
        try:
            return parse_rules(self.rules) if self.rules.strip() else STANDARD
        except RulesError as error:
            raise PositionError("in the rules, {cause}", cause=error.message) from None

    def view(self) -> View:
        """Raises PositionError."""
        stock = self.stock.strip()
        if stock and not re.fullmatch("[0-9]{1,9}", stock):
            raise PositionError("write the stock as a number, not {text}", text=quoted(stock))
        scores = read_scores(self.score) if self.score.strip() else (0, 0)
        size = int(stock) if stock else None
        return position(self.hand, self.pile, self.known, size, scores, self.read_rules(), self.log)
