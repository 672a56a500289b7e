"""A sentence for a move, made from the facts of the position that speak for it."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gin.computer.certain import surely_defends_with, surely_wins
from gin.computer.expert import move_values, preferred
from gin.computer.turn import would_circle
from gin.core.cards import ONE_RANK, Card, each
from gin.core.legality import Phase, discards, must_knock
from gin.core.melds import above, arrange, below, deadwood, outs
from gin.core.message import Message, Plural
from gin.core.moves import BIG_GIN, Action, Move
from gin.core.view import View

_PLURALS = "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings"


class Rank(int):
    """A rank as a fact in a sentence, from 0 for the aces to 12 for the kings.

    >>> f"two {Rank(12)}"
    'two kings'
    """

    __slots__ = ()

    def __str__(self) -> str:
        return _PLURALS.split()[self]


class Advice(NamedTuple):
    move: Move
    reason: Message


def hint(view: View) -> Advice:
    """Expert's move, and why. Raises IllegalMove unless it is the turn of the view's seat."""
    move = preferred(view, move_values(view))
    return Advice(move, explain(view, move))


def explain(view: View, move: Move) -> Message:
    card = move.card
    if move == BIG_GIN:
        return Message("Declare Big Gin: all eleven cards meld.")
    if card is None:
        if move.action is Action.TAKE:
            return Message("Take the {card}: {why}.", card=view.upcard, why=_for_taking(view))
        if move.action is Action.PASS:
            return Message("Pass: {why}.", why=_against_taking(view))
        return Message("Draw from the stock: {why}.", why=_against_taking(view))
    if move.action is Action.KNOCK:
        return Message("Knock with the {card}: {why}.", card=card, why=_joined(_for_knocking(view, card)))
    if view.may_knock(min(discards(view.hand, view.taken).values())):
        why = _joined(_against_knocking(view, card))
        return Message("Discard the {card} and do not knock: {why}.", card=card, why=why)
    return Message("Discard the {card}: {why}.", card=card, why=_joined(_for_discarding(view, card)))


def _joined(facts: Iterator[Message]) -> Message:
    """The two most telling facts."""
    first, *rest = islice(facts, 2)
    return Message("{first}, and {second}", first=first, second=rest[0]) if rest else first


def _after_taking(view: View) -> int:
    return min(discards(view.hand | view.pile[-1], view.upcard).values())


def _gin_cards(hand: int, unseen: int) -> int:
    return sum(0 in discards(hand | card, None).values() for card in each(unseen))


def _chance_of_gin(count: int) -> Message:
    return Plural("{n} unseen card would give you gin", "{n} unseen cards would give you gin", count)


def _for_taking(view: View) -> Message:
    before, after = deadwood(view.hand), _after_taking(view)
    if after == 0:
        return Message("it gives you gin")
    if view.last_turn:
        return Message("it lets you knock with {left}, and the hand is void otherwise", left=after)
    facts = []
    if view.pile[-1] & outs(view.hand):
        facts.append(Message("it fits a meld"))
    if after < before:
        facts.append(Message("your deadwood can drop from {before} to {after}", before=before, after=after))
    return _joined(iter(facts)) if facts else Message("it promises more than an unknown card")


def _against_taking(view: View) -> Message:
    card = view.pile[-1]
    if view.phase is Phase.FORCED_DRAW:
        return Message("both players passed the upcard")
    if view.last_turn:
        return _against_the_fiftieth(view)
    if not card & outs(view.hand):
        return Message("the {card} makes no meld with your cards", card=card)
    if _after_taking(view) >= deadwood(view.hand):
        return Message("the {card} would not lower your deadwood", card=card)
    if would_circle(view):
        return Message("you have already thrown the {card} once", card=card)
    return Message("an unknown card promises more than the {card}", card=card)


def _against_the_fiftieth(view: View) -> Message:
    left = _after_taking(view)
    if view.may_knock(left):
        return Message("you would have to knock with {left}", left=left)
    return Message("the {card} would not let you knock", card=view.upcard)


def _for_knocking(view: View, card: Card) -> Iterator[Message]:
    kept = view.hand ^ card
    left = deadwood(kept)
    if left == 0:
        yield Message("it gives you gin")
    elif surely_wins(view, kept, left):
        yield Message("it wins the match whatever your opponent holds")
    else:
        yield Message("your deadwood is only {left}", left=left)
        if must_knock(view):
            yield Message("whoever takes the fiftieth card must knock")
        elif view.last_turn and view.rules.fiftieth_card:
            yield Message("this is your last turn")
        elif view.last_turn:
            yield Message("the hand is void otherwise")
        elif not _gin_cards(kept, view.unseen):
            yield Message("no single draw would give you gin")
        else:
            yield Message("waiting gives your opponent time to catch up")


def _against_knocking(view: View, card: Card) -> Iterator[Message]:
    if not view.last_turn and (count := _gin_cards(view.hand ^ card, view.unseen)):
        yield _chance_of_gin(count)
    after = discards(view.hand, view.taken)
    lowest = min(after, key=after.__getitem__)
    left = after[lowest]
    if left and not surely_defends_with(view, view.hand ^ lowest, left + 1):
        yield Message("a knock with {left} could be undercut", left=left)
    yield from _for_discarding(view, card)


def _runs_through(card: int) -> list[int]:
    """The pairs of cards that make a run with this one."""
    up, down = above(card), below(card)
    return [pair for pair in (up | down, up | above(up), down | below(down)) if pair.bit_count() == 2]


def _for_discarding(view: View, card: Card) -> Iterator[Message]:
    facts = [*_uselessness(view, card), *_safety(view, card)]
    kept = view.hand ^ card
    loose = each(view.hand - sum(arrange(view.hand)))
    if card in loose and card.value == max(one.value for one in loose):
        facts.append(Message("none of your loose cards counts more"))
    elif count := (outs(kept) & view.unseen).bit_count():
        facts.append(
            Plural("{n} unseen card melds with the rest", "{n} unseen cards meld with the rest", count)
        )
    yield from facts or [Message("it leaves you {left} deadwood", left=deadwood(kept))]


def _uselessness(view: View, card: Card) -> Iterator[Message]:
    same_rank = ONE_RANK << card.rank ^ card
    gone = (same_rank & sum(view.pile)).bit_count()
    begun = [pair for pair in _runs_through(card) if pair & view.hand]
    if gone >= 2:
        rank = Rank(card.rank)
        yield (
            Message("two {rank} are gone", rank=rank)
            if gone == 2
            else Message("three {rank} are gone", rank=rank)
        )
        if not any(pair & (view.hand | view.unseen) == pair for pair in begun):
            yield Message("it fits no run")
    elif not begun and not same_rank & view.hand:
        yield Message("it has no partner in your hand")


def _safety(view: View, card: Card) -> Iterator[Message]:
    if not card & outs(view.known | view.unseen):
        yield Message("your opponent cannot meld it")
    costlier = [one for one in each(outs(view.known) & view.hand) if one.value >= card.value]
    if not card & outs(view.known) and (wanted := sum(costlier) & ~sum(arrange(view.hand))):
        yield Message("the {card} would meld with your opponent's pickups", card=each(wanted)[-1])
    for seat, action, thrown in reversed(view.log):
        if (
            thrown
            and thrown != card
            and thrown.rank == card.rank
            and (seat, action) == (3 - view.seat, Action.DISCARD)
        ):
            yield Message("your opponent threw the {card}", card=thrown)
            break
