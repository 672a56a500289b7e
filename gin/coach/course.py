"""The course's rules of thumb, and `book`, the player that follows them and nothing else.

Each can be counted at a real table. docs/course.md has what each is worth.
"""

from collections.abc import Collection
from enum import StrEnum
from random import Random
from typing import NamedTuple

from gin.coach.prospects import giving_gin, partners
from gin.computer.turn import refusal
from gin.core.cards import Card, Cards, each
from gin.core.legality import Phase, discards
from gin.core.melds import deadwood, loose
from gin.core.moves import BIG_GIN, DISCARDS, KNOCKS, TAKE, Action, Move
from gin.core.rules import Rules
from gin.core.view import View

PER_OUT, PER_WAY, FOR_A_PICKUP = 5, 2, 5  # points for keeping a card
WORTH_WAITING_FOR = 3  # unseen cards that would give gin
_SMALL_BONUSES = 40  # for gin and an undercut together
_TEMPTING = 4  # points of deadwood, for which a player without the first rule takes a discard


class Rule(StrEnum):
    """In the order of the lessons. The values are stored, and are in addresses."""

    MELD = "meld"
    OUTS = "outs"
    SAFE = "safe"
    HIGH = "high"
    KNOCK = "knock"


ALL = frozenset(Rule)


class Timing(NamedTuple):
    """In the player's own turns."""

    points_from: int
    knocks_until: int


def timing(rules: Rules) -> Timing:
    """Where gin pays less, so does patience."""
    bonuses = rules.gin_bonus + rules.undercut_bonus - 2 * rules.knock_bonus
    return Timing(1, 9) if bonuses < _SMALL_BONUSES and rules.knock_limit != 0 else Timing(5, 6)


def turn_of(view: View) -> int:
    return 1 + sum(seat == view.seat and action is Action.DISCARD for seat, action, _ in view.log)


class Count(NamedTuple):
    """What speaks for keeping one loose card."""

    outs: Cards  # unseen cards that would make a meld of it and another loose card
    ways: int  # pairs that the opponent may hold, and that meld with it
    pickups: Cards  # the cards in those pairs that the opponent took
    points: int  # its own, once they count

    def by_rule(self) -> dict[Rule, int]:
        return {
            Rule.OUTS: PER_OUT * len(self.outs),
            Rule.SAFE: PER_WAY * self.ways + (FOR_A_PICKUP if self.pickups else 0),
            Rule.HIGH: -self.points,
        }


def counts(view: View) -> dict[Card, Count]:
    """Of the loose cards that may be thrown."""
    rest, known, unseen, found = loose(view.hand), +view.known, +view.unseen, {}
    points_count = turn_of(view) >= timing(view.rules).points_from
    for card in each(rest & ~(view.taken or 0)):
        outs = ways = pickups = 0
        for pair in partners(card, rest | known | unseen):
            if not pair & rest:
                ways, pickups = ways + 1, pickups | pair & known
            else:
                outs |= pair & unseen
        found[card] = Count(Cards(outs), ways, Cards(pickups), card.value if points_count else 0)
    return found


def makes_a_meld(view: View) -> bool:
    """Whether more cards are in melds with the upcard."""
    rest = loose(+view.hand | view.pile[-1])
    return not view.pile[-1] & rest and rest.bit_count() <= loose(view.hand).bit_count()


def book(view: View, rng: Random, rules: Collection[Rule] = ALL) -> Move:
    """Without a rule, it does what a beginner would: takes low cards, knocks at once, or does not count."""
    return rng.choice(moves_by(view, rules))


def moves_by(view: View, rules: Collection[Rule] = ALL) -> list[Move]:
    """Those that the rules allow, and cannot tell apart."""
    if view.phase is not Phase.DISCARD:
        return [TAKE if view.allows(TAKE) and _takes(view, rules) else refusal(view)]
    if view.allows(BIG_GIN):
        return [BIG_GIN]
    after = discards(view.hand, view.taken)
    spare = min(after, key=after.__getitem__)
    if view.may_knock(after[spare]) and (Rule.KNOCK not in rules or _knocks(view, +view.hand ^ spare)):
        return [KNOCKS[spare]]
    worth = {
        card: (
            sum(points for rule, points in count.by_rule().items() if rule in rules),
            -card.value if Rule.HIGH in rules else 0,
        )
        for card, count in counts(view).items()
    }
    least = min(worth.values(), default=None)
    return [DISCARDS[card] for card in [card for card in worth if worth[card] == least] or [spare]]


def _takes(view: View, rules: Collection[Rule]) -> bool:
    if makes_a_meld(view) and not view.last_turn:
        return True
    if Rule.MELD in rules and not view.last_turn:
        return False
    left = min(discards(+view.hand | view.pile[-1], view.upcard).values())
    return left == 0 if view.last_turn else left <= deadwood(view.hand) - _TEMPTING


def _knocks(view: View, kept: int) -> bool:
    is_early = turn_of(view) <= timing(view.rules).knocks_until
    return not deadwood(kept) or (is_early and len(giving_gin(view, kept)) < WORTH_WAITING_FOR)
