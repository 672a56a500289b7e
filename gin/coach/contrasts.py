"""The facts of a position that speak for one move and against another. Each can be checked by counting."""

from collections.abc import Iterator
from typing import NamedTuple

from gin.coach.figures import Clue, Corner, Tenths
from gin.coach.prospects import (
    Prospects,
    after_each_draw,
    for_a_meld,
    for_gin,
    out_of_reach,
    partners,
    prospects,
    taken_by_them,
)
from gin.computer.turn import would_circle
from gin.core.cards import ALL_CARDS, Card, Cards, each
from gin.core.legality import discards
from gin.core.melds import deadwood, loose, outs
from gin.core.message import Message, Plural
from gin.core.moves import Action
from gin.core.rules import other
from gin.core.view import View

_EARLY = 18  # cards in the stock, with which the opponent is seldom near the end


class Fact(NamedTuple):
    weight: float  # roughly the points that it is worth, to put the most telling first
    words: Message
    is_safety: bool = False


def _ranked(*facts: Fact) -> list[Fact]:
    return sorted(facts, key=lambda fact: -fact.weight)


def for_the_discard(view: View, card: Card, rival: Card) -> list[Fact]:
    return _ranked(*_own_hand(view, card, rival), *_safety(view, card, rival))


def _better_draws(ours: Prospects, theirs: Prospects, knocking: bool) -> Iterator[Fact]:
    if (n := len(ours.gin)) > (m := len(theirs.gin)):
        words = Plural(
            "{n} card could then give gin, instead of {m}",
            "{n} cards could then give gin, instead of {m}",
            n,
            m=m,
            clue=for_gin(ours.gin),
        )
        yield Fact(3 * (n - m), words)
    elif (n := len(ours.melding)) > (m := len(theirs.melding)):
        words = Plural(
            "{n} card to come would then fit a meld, instead of {m}",
            "{n} cards to come would then fit a meld, instead of {m}",
            n,
            m=m,
            clue=for_a_meld(ours.melding),
        )
        yield Fact(1.2 * (n - m), words)
    elif knocking and (n := len(ours.knock)) > (m := len(theirs.knock)):
        words = Plural(
            "{n} card to come would then allow a knock, instead of {m}",
            "{n} cards to come would then allow a knock, instead of {m}",
            n,
            m=m,
            clue=Clue(Message("Would allow a knock"), ours.knock),
        )
        yield Fact(0.2 * (n - m), words)


def _own_hand(view: View, card: Card, rival: Card) -> Iterator[Fact]:
    hand = +view.hand
    ours, theirs = prospects(view, hand ^ card), prospects(view, hand ^ rival)
    if (n := ours.deadwood) < (m := theirs.deadwood):
        yield Fact(0.35 * (m - n), Message("it leaves {n} deadwood instead of {m}", n=n, m=m))
    elif (n := loose(hand ^ card).bit_count()) < (m := loose(hand ^ rival).bit_count()):
        yield Fact(m - n, Message("it keeps {n} cards in melds instead of {m}", n=10 - n, m=10 - m))
    if view.last_turn:
        return
    drawing = list(_better_draws(ours, theirs, view.knock_limit > 0))
    yield from drawing
    if ours.deadwood >= theirs.deadwood and (n := ours.next_deadwood) < (m := theirs.next_deadwood):
        words = Message(
            "the next draw should then leave about {n} deadwood instead of {m}", n=Tenths(n), m=Tenths(m)
        )
        yield Fact(0.03 * (m - n), words)
    yield from _contested(view, card, rival)
    if drawing or not rival & loose(hand ^ card):
        return
    ways = [partners(one, hand ^ gone | view.unseen) for one, gone in ((rival, card), (card, rival))]
    begun = [[pair for pair in pairs if pair & hand] for pairs in ways]
    names = {"card": Corner(card), "rival": Corner(rival)}
    if (n := len(ways[0])) > (m := len(ways[1])):
        words = Message("{rival} has more ways to make a meld than {card}", **names)
        yield Fact(0.2 * (n - m), words)
    elif begun[0] and not begun[1]:
        yield Fact(0.5, Message("{rival} has a partner in the hand and {card} has none", **names))


def _contested(view: View, card: Card, rival: Card) -> Iterator[Fact]:
    """The cards that only one of the two would wait for may be ones that the opponent is collecting."""
    pool, ours, theirs = +view.known | +view.unseen, outs(+view.hand ^ card), outs(+view.hand ^ rival)
    for_the_card, for_the_rival = (
        [(out, near[0]) for out in each(wanted & view.unseen) if (near := _near(out, view.known, pool))]
        for wanted in (theirs & ~ours, ours & ~theirs)
    )
    if len(for_the_card) > len(for_the_rival):
        out, pickup = map(Corner, for_the_card[0])
        words = Message(
            "{card} needs {out}, which the opponent may want for their {pickup}",
            card=Corner(card),
            out=out,
            pickup=pickup,
            clue=taken_by_them(pickup),
        )
        yield Fact(0.5, words)


def _near(card: Card, others: int, pool: int) -> list[Card]:
    """Those of the others that could be in one meld with the card."""
    return [one for one in each(others) if any(one & pair for pair in partners(card, pool))]


def _safety(view: View, card: Card, rival: Card) -> Iterator[Fact]:
    known, pool, names = (
        +view.known,
        +view.known | +view.unseen,
        {"card": Corner(card), "rival": Corner(rival)},
    )
    n, m = len(partners(card, pool)), len(partners(rival, pool))
    if rival & outs(known) and not card & outs(known):
        clue = taken_by_them(sum(_near(rival, known, known)))
        words = Message(
            "{rival} makes a meld with cards that the opponent took", rival=Corner(rival), clue=clue
        )
        yield Fact(5, words, True)
    elif (beside := _near(rival, known, pool)) and not _near(card, known, pool):
        words = Message(
            "the opponent took {pickup}, and may want {rival} too",
            rival=Corner(rival),
            pickup=Corner(beside[0]),
            clue=taken_by_them(sum(beside)),
        )
        yield Fact(2.5, words, True)
    elif m and not n:
        words = Message("the opponent cannot meld {card}", card=Corner(card), clue=out_of_reach(view, card))
        yield Fact(1 + 0.4 * m, words, True)
    elif n < m:
        clue = out_of_reach(view, card)
        words = Message("the opponent has fewer ways to use {card} than {rival}", **names, clue=clue)
        yield Fact(0.4 * (m - n), words, True)
    elif m < n and view.stock >= _EARLY:
        words = Message("{rival} is the safer of the two, and so better kept for later", rival=Corner(rival))
        yield Fact(0.05, words)
    ours, theirs = (_refused_like(view, one) for one in (card, rival))
    if n and len(ours) > len(theirs):
        words = Message(
            "the opponent did not want {like}, so may not want {card}",
            like=Corner(ours[-1]),
            card=Corner(card),
            clue=Clue(Message("The opponent did not want"), Cards(sum(ours))),
        )
        yield Fact(0.6, words, True)


def _refused_like(view: View, card: Card) -> list[Card]:
    """What the opponent threw or left lying, that could have been in one meld with the card."""
    found, top = [], None
    for seat, action, named in view.log:
        top = named or top
        alike = top and (any(top & pair for pair in partners(card, ALL_CARDS)))
        if top and alike and seat == other(view.seat) and action is not Action.TAKE:
            found.append(top)
    return [one for one in dict.fromkeys(found) if one not in view.known]


def after_taking(view: View) -> dict[Card, int]:
    return discards(+view.hand | view.pile[-1], view.upcard)


def upcard_melds(view: View) -> bool:
    return deadwood(+view.hand | view.pile[-1]) < deadwood(view.hand) + view.pile[-1].value


def for_taking(view: View) -> list[Fact]:
    """Against a card from the stock."""
    hand, after = +view.hand, after_taking(view)
    now, least, facts = prospects(view, hand), min(after.values()), []
    if least < now.deadwood:
        numbers = {"before": now.deadwood, "after": least}
        facts.append(
            Fact(9, Message("it fits a meld, and cuts the deadwood from {before} to {after}", **numbers))
            if upcard_melds(view)
            else Fact(1, Message("the deadwood can drop from {before} to {after}", **numbers))
        )
        draws = after_each_draw(view, hand)
        as_good = Cards(sum(card for card in draws if draws[card] <= least))
        if 2 * (n := len(as_good)) < len(draws):
            words = Plural(
                "only {n} of the {all} unseen cards is as good",
                "only {n} of the {all} unseen cards are as good",
                n,
                all=len(draws),
                clue=Clue(Message("Would do as well"), as_good),
            )
            facts.append(Fact(0.9, words if n else Message("no unseen card is as good")))
    elif upcard_melds(view):
        facts.append(Fact(1, Message("it melds with the hand")))
    for spare in sorted(after, key=after.__getitem__)[: loose(hand).bit_count()]:
        if drawing := list(_better_draws(prospects(view, hand ^ spare | view.pile[-1]), now, False)):
            return _ranked(*facts, *drawing)
    return _ranked(*facts)


def against_taking(view: View) -> list[Fact]:
    hand, card, after = +view.hand, Corner(view.pile[-1]), after_taking(view)
    now, least, facts = prospects(view, hand), min(after.values()), []
    spare = min(after, key=after.__getitem__)
    then = prospects(view, hand ^ spare | card)
    if would_circle(view):
        facts.append(Fact(1, Message("{card} has been thrown once already", card=card)))
    if not card & outs(hand):
        facts.append(Fact(9, Message("{card} fits no meld", card=card)))
    elif not upcard_melds(view):
        facts.append(Fact(9, Message("{card} melds only with cards that other melds need", card=card)))
    elif least >= now.deadwood:
        facts.append(Fact(8, Message("{card} would not lower the deadwood", card=card)))
    elif len(then.melding) < len(now.melding):
        words = Message(
            "trading {spare} for {card} leaves fewer cards that fit",
            spare=Corner(spare),
            card=card,
        )
        facts.append(Fact(7, words))
    if n := len(now.gin):
        words = Plural("{n} unseen card gives gin", "{n} unseen cards give gin", n, clue=for_gin(now.gin))
        facts.append(Fact(6, words))
    elif (n := len(now.melding)) and not upcard_melds(view):
        clue = for_a_meld(now.melding)
        facts.append(
            Fact(5, Plural("{n} unseen card would meld", "{n} unseen cards would meld", n, clue=clue))
        )
    elif better := Cards(sum(one for one, left in after_each_draw(view, hand).items() if left < least)):
        words = Plural(
            "{n} unseen card would leave less deadwood",
            "{n} unseen cards would leave less deadwood",
            len(better),
            clue=Clue(Message("Would do better"), better),
        )
        facts.append(Fact(4, words))
    return _ranked(*facts)
