"""A check of the coach's reasons by brute force. Its counts share only `gin.deadwood` with the coach."""

from functools import cached_property
from itertools import combinations
from statistics import fmean

import gin
from gin.core.cards import DECK
from gin.core.message import Message
from ui.table.board_state import laid_out

ESTIMATES = {
    "the chance to win the hand is then {n} instead of {m}",
    "it is a close call, and either will do",
    "on average it scores about {n} points more",
}


def messages(message):
    nested = [fact for fact in message.facts.values() if isinstance(fact, Message)]
    return [message, *(one for fact in nested for one in messages(fact))]


def template(message):
    return getattr(message, "forms", [message.template])[0]


def melds_with(card, cards):
    near = [one for one in cards if one != card and (one.rank == card.rank or one.suit == card.suit)]
    return [pair for pair in combinations(near, 2) if gin.deadwood(card + sum(pair)) == 0]


def least(hand, kept=None):
    return min(gin.deadwood(hand ^ card) for card in gin.Cards(hand) if card != kept)


def most_melded(hand):
    """The numbers of cards that can lie in melds, for the least deadwood."""
    left = gin.deadwood(hand)
    subsets = (one for size in range(11) for one in combinations(gin.Cards(hand), size))
    return {
        10 - len(one)
        for one in subsets
        if sum(c.value for c in one) == left and not gin.deadwood(hand ^ sum(one))
    }


class Check:
    def __init__(self, match, move, rival):
        self.match, self.view, self.move, self.rival = match, match.view(match.turn), move, rival
        self.hand, self.unseen = +self.view.hand, list(self.view.unseen)

    @cached_property
    def options(self):
        return {one.move: one for one in gin.analyse(self.view)}

    def said(self, percent, move, chance):
        return abs(percent - 100 * getattr(self.options[move], chance)) <= 1

    def gain(self, move, rival):
        return self.options[move].value - self.options[rival or move].value

    def draws(self, kept):
        return [least(kept | card) for card in self.unseen]

    def gins(self, kept):
        return self.draws(kept).count(0)

    def knocks(self, kept):
        return sum(left <= self.view.knock_limit for left in self.draws(kept))

    def melds(self, kept, card):
        return gin.deadwood(kept | card) < gin.deadwood(kept) + card.value

    def melding(self, kept):
        return sum(self.melds(kept, card) for card in self.unseen)

    def more(self, count, n, m):
        """Of the ten cards after the move, than of those after its rival."""
        if self.move.card:
            return count(self.hand ^ self.move.card) == n > m == count(self.hand ^ self.rival.card)
        kept = (self.hand ^ card | self.view.upcard for card in self.view.hand)
        return n > m == count(self.hand) and any(count(one) == n for one in kept)

    def refused(self, card):
        before = self.match.hand.positions()
        return any(
            hand.turn != self.view.seat
            and (move.card == card or (move.action in ("draw", "pass") and hand.pile[-1] == card))
            for hand, move in zip(before, self.match.hand.moves, strict=False)
        )

    def truths(self):
        """For each clause, whether it holds and favours the move, as a function of its facts."""
        view, move, rival, hand, up = self.view, self.move, self.rival, self.hand, self.view.upcard
        ours, theirs = hand ^ (move.card or 0), hand ^ ((rival and rival.card) or 0)
        pool = [*view.known, *self.unseen]

        def taken():
            return least(hand | up, up)

        def ways(card, kept):
            return melds_with(card, [*gin.Cards(kept), *self.unseen])

        def partnered(card, kept):
            return any(sum(pair) & kept for pair in ways(card, kept))

        def goes_with(card, pickups):
            return any(one in pickups for pair in melds_with(card, pool) for one in pair)

        def only_knocks(position):
            return {one.action for one in position.view(view.seat).legal_moves} == {"knock"}

        return {
            "it gives gin": lambda: (gin.deadwood(ours) if move.card else taken()) == 0,
            "it wins the match whatever the opponent holds": lambda: (
                self.match.play(move).winner == view.seat
            ),
            "both players passed the upcard": lambda: [one.action for one in view.log] == ["pass", "pass"],
            "Declare Big Gin: all eleven cards meld.": lambda: gin.deadwood(hand) == 0,
            "{n} card could then give gin, instead of {m}": lambda n, m: self.more(self.gins, n, m),
            "{n} card to come would then fit a meld, instead of {m}": lambda n, m: self.more(
                self.melding, n, m
            ),
            "{n} card to come would then allow a knock, instead of {m}": lambda n, m: self.more(
                self.knocks, n, m
            ),
            "it leaves {n} deadwood instead of {m}": lambda n, m: (
                gin.deadwood(ours) == n < m == gin.deadwood(theirs)
            ),
            "it keeps {n} cards in melds instead of {m}": lambda n, m: (
                n > m and n in most_melded(ours) and m in most_melded(theirs)
            ),
            "{rival} has more ways to make a meld than {card}": lambda card, rival: (
                len(ways(rival, ours)) > len(ways(card, theirs))
            ),
            "{rival} has a partner in the hand and {card} has none": lambda card, rival: (
                partnered(rival, ours) and not partnered(card, theirs)
            ),
            "{rival} makes a meld with cards that the opponent took": lambda rival: (
                melds_with(rival, view.known) and not melds_with(move.card, view.known)
            ),
            "the opponent took {pickup}, and may want {rival} too": lambda rival, pickup: (
                pickup in view.known and goes_with(rival, [pickup]) and not goes_with(move.card, view.known)
            ),
            "the opponent cannot meld {card}": lambda card: (
                not melds_with(card, pool) and melds_with(rival.card, pool)
            ),
            "the opponent has fewer ways to use {card} than {rival}": lambda card, rival: (
                len(melds_with(card, pool)) < len(melds_with(rival, pool))
            ),
            "the opponent did not want {like}, so may not want {card}": lambda like, card: (
                self.refused(like) and any(like in pair for pair in melds_with(card, DECK))
            ),
            "it fits a meld, and cuts the deadwood from {before} to {after}": lambda before, after: (
                self.melds(hand, up) and gin.deadwood(hand) == before > after == taken()
            ),
            "the deadwood can drop from {before} to {after}": lambda before, after: (
                gin.deadwood(hand) == before > after == taken()
            ),
            "only {n} of the {all} unseen cards is as good": lambda n, all: (
                2 * n < all == len(self.unseen) and n == sum(left <= taken() for left in self.draws(hand))
            ),
            "no unseen card is as good": lambda: min(self.draws(hand)) > taken(),
            "the next draw should then leave about {n} deadwood instead of {m}": lambda n, m: (
                n < m
                and all(
                    abs(said / 10 - fmean(self.draws(kept))) < 0.051
                    for said, kept in ((n, ours), (m, theirs))
                )
            ),
            "{card} needs {out}, which the opponent may want for their {pickup}": lambda card, out, pickup: (
                melds_with(out, gin.Cards(theirs))
                and not melds_with(out, gin.Cards(ours))
                and out in self.unseen
                and pickup in view.known
                and goes_with(out, [pickup])
            ),
            "{rival} is the safer of the two, and so better kept for later": lambda rival: (
                len(melds_with(move.card, pool)) > len(melds_with(rival, pool))
            ),
            "it melds with the hand": lambda: self.melds(hand, up),
            "{card} has been thrown once already": lambda card: (view.seat, "discard", up) in view.log,
            "{card} fits no meld": lambda card: not melds_with(up, view.hand),
            "{card} melds only with cards that other melds need": lambda card: (
                melds_with(up, view.hand) and not self.melds(hand, up)
            ),
            "{card} would not lower the deadwood": lambda card: taken() >= gin.deadwood(hand),
            "trading {spare} for {card} leaves fewer cards that fit": lambda spare, card: (
                gin.deadwood(hand ^ spare | up) == taken()
                and self.melding(hand) > self.melding(hand ^ spare | up)
            ),
            "{n} unseen card gives gin": lambda n: self.gins(hand) == n > 0 and taken() > 0,
            "{n} unseen card would meld": lambda n: self.melding(hand) == n > 0 and not self.melds(hand, up),
            "{n} unseen card would leave less deadwood": lambda n: (
                sum(left < taken() for left in self.draws(hand)) == n > 0
            ),
            "{card} would allow no knock": lambda card: taken() > view.knock_limit,
            "taking it forces a knock, which is undercut {n} of the time": lambda n: (
                only_knocks(self.match.play("take")) and self.said(n, rival, "undercut")
            ),
            "a knock with {left} wins {n} of the time": lambda left, n: (
                left == taken() and self.said(n, move, "win")
            ),
            "the hand is void otherwise": lambda: self.match.play(rival).hand.result.outcome == "void",
            "there is no further turn": lambda: self.match.play(rival).hand.phase == "last offer",
            "whoever takes the fiftieth card must knock": lambda: only_knocks(self.match),
            "it wins {n} of the time": lambda n: self.said(n, move, "win"),
            "it wins {n} of the time, against {m} for waiting": lambda n, m: (
                self.said(n, move, "win") and self.said(m, rival, "win")
            ),
            "the chance to win the hand is then {n} instead of {m}": lambda n, m: (
                n > m and self.said(n, move, "win") and self.said(m, rival, "win")
            ),
            "it is a close call, and either will do": lambda: self.gain(move, rival) < 0.5,
            "on average it scores about {n} points more": lambda n: n == round(10 * self.gain(move, rival)),
            "no card would give gin next turn": lambda: self.gins(theirs) == 0,
            "only {n} card would give gin": lambda n: self.gins(theirs) == n,
            "a knock is undercut {n} of the time": lambda n: self.said(n, rival, "undercut"),
            "waiting brings gin {chance} of the time": lambda chance: self.said(chance, move, "gin"),
            "{n} card would give gin, and waiting gets it {chance} of the time": lambda n, chance: (
                self.gins(ours) == n and self.said(chance, move, "gin")
            ),
        }

    def is_in_a_shown_meld(self):
        groups = laid_out(self.hand, self.view.taken)["groups"]
        return any(str(self.move.card) in group.split() for group in groups if not group.startswith("loose"))

    def faults(self, reason):
        truths, found = self.truths(), []
        for one in messages(reason):
            named = {"card": self.move.card or self.view.upcard, "rival": self.rival and self.rival.card}
            if any(one.facts.get(name, card) != card for name, card in named.items()):
                found.append(f"another card in: {one}")
            is_clause = len(messages(one)) == 1 and not template(one).startswith("Discard")
            facts = {name: fact for name, fact in one.facts.items() if name != "clue"}
            if is_clause and not truths[template(one)](**facts):
                found.append(f"false: {one}")
        if self.move.action == "discard" and self.is_in_a_shown_meld() != ("in a meld" in str(reason)):
            found.append("a meld is broken without a word, or the reverse")
        return found

    def has_a_fact(self, reason):
        """One that favours the move. On knocking, the chances are such a fact if they favour it."""
        for one in messages(reason):
            if template(one).endswith("for waiting") and one.facts["n"] <= one.facts["m"]:
                return "no card would give gin next turn" in str(reason)
            if template(one) == "waiting brings gin {chance} of the time":
                return one.facts["chance"] >= 10 or self.options[self.rival].undercut >= 0.1
        return not ESTIMATES & {template(one) for one in messages(reason)}
