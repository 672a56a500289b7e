"""Many hands of the real game played in step. The engine makes every move; the arrays only take notes."""

from collections.abc import Callable, Sequence

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import BITS, Flags, Ints, count
from gin.computer.expert.sight import Deed, Sight, deeds_of, offers_left, pickups_of
from gin.computer.expert.stakes import Situation, stakes
from gin.core import legality
from gin.core.hand import Hand
from gin.core.legality import Phase
from gin.core.moves import BIG_GIN, DISCARDS, DRAW, KNOCKS, PASS, TAKE, Move
from gin.core.rules import SEATS, Rules
from gin.core.scoring import GINS, HandResult, Outcome

OVER = -1  # in place of the side in turn


def endings(results: Sequence[HandResult | None], side: int) -> Ints:
    """A row for each: the side's signed points, and whether it won, went gin, and was undercut."""
    found = np.zeros((len(results), 4), dtype=np.int64)
    for row, result in enumerate(results):
        if result and result.winner == SEATS[side]:
            found[row] = result.points, 1, result.outcome in GINS, 0
        elif result:
            found[row] = -result.points, 0, 0, result.outcome is Outcome.UNDERCUT
    return found


def _allows(hand: Hand, move: Move) -> bool:
    return not legality.obstacle(move, hand, hand.held[hand.turn - 1])


def _knock(hand: Hand, card: int) -> Move:
    """Big Gin, if it is there and pays."""
    pays = (hand.rules.big_gin_bonus or 0) > hand.rules.gin_bonus
    return BIG_GIN if pays and _allows(hand, BIG_GIN) else KNOCKS[card]


def _state(hand: Hand) -> tuple[int, ...]:
    turn = OVER if hand.result else hand.turn - 1
    return turn, hand.stock, hand.drawn or 0, hand.taken or 0, hand.phase is Phase.DISCARD


class Tables:
    """A side is a seat counted from 0. Methods take the side in turn, and the tables that they apply to."""

    def __init__(self, hands: Sequence[Hand], terms: Sequence[Situation]) -> None:
        """The hands may be at any stage. `terms` is by side."""
        self.hands, self.terms, self._stakes = list(hands), terms, [stakes(one) for one in terms]
        notes = [
            [
                *_state(hand),
                sum(hand.pile) + (hand.knock_card or 0),
                sum(hand.pile[-1:]),
                offers_left(hand.phase, hand.log),
                *hand.held,
            ]
            + [pickups_of(hand.log, seat) & hand.held[seat - 1] for seat in SEATS]
            for hand in hands
        ]
        self._notes = np.array(notes, dtype=np.int64).T.copy()
        self.turn, self.stock, self.drawn, self.taken, self.discarding = self._notes[:5]
        self.pile, self.upcard, self.offers = self._notes[5:8]
        self.held, self.shown = self._notes[8:10], self._notes[10:]
        self.on_draw: Callable[[int, Ints], object] = lambda side, at: None  # after draws from the stock
        self.deeds = np.array([[deeds_of(hand.log, seat) for hand in hands] for seat in SEATS])

    def sight(self, side: int, at: Ints) -> Sight:
        cards = self.held[side], self.pile, self.upcard, self.shown[1 - side], self.shown[side]
        others = self.drawn, self.taken, self.stock, self.offers, self.deeds[1 - side]
        return batch.rows(Sight(*cards, *others, self.terms[side], self._stakes[side]), at)

    def copy(self, at: Ints, to: Ints) -> None:
        """Between tables with the same terms."""
        self._notes[:, to], self.deeds[:, to] = self._notes[:, at], self.deeds[:, at]
        for source, target in zip(at.tolist(), to.tolist(), strict=True):
            self.hands[target] = self.hands[source]

    def may_take(self, side: int, at: Ints) -> Flags:
        """As in the game's levels, nobody takes back their own discard before the last turn."""
        again = self.deeds[side, at, Deed.THROWN, count(self.upcard[at] - 1)] > 0
        return np.asarray(self._allow(TAKE, at) & ~(again & (self.stock[at] > Rules.dead_stock)))

    def pick_up(self, side: int, at: Ints, takes: Flags) -> None:
        """Those who do not take the upcard draw from the stock, or else pass."""
        cards = self.upcard[at]
        self._note(side, at, np.where(takes, Deed.TAKEN, Deed.REFUSED), count(cards - 1))
        chosen = zip(takes.tolist(), self._allow(DRAW, at).tolist(), strict=True)
        self._play(at, [TAKE if take else DRAW if draw else PASS for take, draw in chosen])
        self.held[side, at] |= self.drawn[at]
        self.shown[side, at] |= cards * takes
        self.pile[at] ^= cards * takes
        self.offers[at] = np.maximum(self.offers[at] - 1, 0) * ~takes
        self.on_draw(side, at[self.drawn[at] != self.taken[at]])

    def discard(self, side: int, at: Ints, indices: Ints, knocks: Flags) -> None:
        cards = BITS[indices]
        chosen = zip(at.tolist(), cards.tolist(), knocks.tolist(), strict=True)
        self._play(
            at, [_knock(self.hands[one], card) if knock else DISCARDS[card] for one, card, knock in chosen]
        )
        self._note(side, at[~knocks], Deed.THROWN, indices[~knocks])
        self.held[side, at] ^= cards
        self.shown[side, at] &= ~cards
        self.pile[at] |= cards
        self.upcard[at] = cards

    def turns(self, side: int, at: Ints) -> Ints:
        """How many discards the side has made."""
        return np.asarray(self.deeds[side, at, Deed.THROWN].max(axis=1), dtype=np.int64)

    def _note(self, side: int, at: Ints, deed: Ints | Deed, indices: Ints) -> None:
        self.deeds[side, at, deed, indices] = self.turns(side, at) + 1

    def _allow(self, move: Move, at: Ints) -> Flags:
        return np.array([_allows(self.hands[table], move) for table in at.tolist()], dtype=np.bool_)

    def _play(self, at: Ints, moves: list[Move]) -> None:
        states = []
        for table, move in zip(at.tolist(), moves, strict=True):
            self.hands[table] = hand = self.hands[table].play(move)
            states.append(_state(hand))
        if states:
            self._notes[:5, at] = np.array(states, dtype=np.int64).T
