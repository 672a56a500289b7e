"""A match: its hands so far, the scores, and who has won."""

import json
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from gin.core.deal import Deal, shuffle
from gin.core.hand import Hand
from gin.core.message import IllegalMove
from gin.core.moves import Move
from gin.core.rules import FIRST_DEALER, SEATS, TARGET_SCORE, Seat, other
from gin.core.scoring import Outcome, Result
from gin.core.view import View, view_of


@dataclass(frozen=True, slots=True, repr=False)
class Match:
    """An immutable match. Get one from `new_match` or `loads`.

    Public: `scores`, `winner`, `turn`, `view`, `play` and `next_hand`. The rest may change.
    """

    earlier: tuple[Hand, ...]
    hand: Hand
    scores: tuple[int, int] = (0, 0)
    notes: str = "{}"  # further keys of the record, as JSON

    def __repr__(self) -> str:
        return f"<Match {self.scores[0]}-{self.scores[1]} in hand {self.number}>"

    @property
    def turn(self) -> Seat | None:
        """The seat to move, or None when the hand is over."""
        return None if self.hand.result else self.hand.turn

    @property
    def winner(self) -> Seat | None:
        return winner_at(self.scores)

    def view(self, seat: Seat) -> View:
        if seat not in SEATS:
            raise ValueError(f"the seats are 1 and 2, not {seat!r}")
        return view_of(self.hand, seat, self.scores)

    def play(self, move: Move | str) -> "Match":
        """The match after this move by the player in turn. Raises IllegalMove."""
        if not isinstance(move, Move):
            move = Move.parse(str(move))
        hand = self.hand.play(move)
        scores = _credited(self.scores, hand.result) if hand.result else self.scores
        return Match(self.earlier, hand, scores, self.notes)

    def next_hand(self, rng: Random | None = None) -> "Match":
        """The match with its next hand dealt. Raises IllegalMove during a hand or after the match."""
        return self.dealt(shuffle(rng))

    def dealt(self, deal: Deal) -> "Match":
        last = self.hand
        if last.result is None:
            raise IllegalMove("the hand before it is not finished")
        if self.winner:
            raise IllegalMove("the match is over")
        dealer = last.dealer if last.result.outcome is Outcome.VOID else other(last.dealer)
        return Match((*self.earlier, last), Hand.start(deal, dealer), self.scores, self.notes)

    @staticmethod
    def start(deal: Deal) -> "Match":
        return Match((), Hand.start(deal, FIRST_DEALER))

    @property
    def number(self) -> int:
        """The number of the current hand, from 1."""
        return len(self.earlier) + 1

    @property
    def hands(self) -> tuple[Hand, ...]:
        return (*self.earlier, self.hand)

    @property
    def finished_hands(self) -> tuple[Hand, ...]:
        return self.hands if self.hand.result else self.earlier

    def scores_before(self, number: int) -> tuple[int, int]:
        """The scores when hand `number` was dealt."""
        scores = (0, 0)
        for hand in self.hands[: number - 1]:
            scores = _credited(scores, hand.result) if hand.result else scores
        return scores

    def without_open_hand(self) -> "Match | None":
        """The finished hands alone, which are no secret; None if there are none."""
        finished = self.finished_hands
        return replace(self, earlier=finished[:-1], hand=finished[-1]) if finished else None

    def note(self, key: str) -> Any:
        """A further key of the record. It is untrusted: check its type before use."""
        return json.loads(self.notes).get(key)

    def noting(self, **notes: object) -> "Match":
        """The match with these further keys set; None removes one."""
        kept = {key: value for key, value in json.loads(self.notes).items() if key not in notes}
        added = {key: value for key, value in notes.items() if value is not None}
        return replace(self, notes=json.dumps(kept | added, sort_keys=True))


def _credited(scores: tuple[int, int], result: Result) -> tuple[int, int]:
    first, second = scores
    return (first + result.points, second) if result.winner == 1 else (first, second + result.points)


def winner_at(scores: tuple[int, int]) -> Seat | None:
    return 1 if scores[0] >= TARGET_SCORE else 2 if scores[1] >= TARGET_SCORE else None


def new_match(rng: Random | None = None) -> Match:
    """A match at 0-0 with its first hand dealt. Pass a seeded `rng` for a repeatable deck."""
    return Match.start(shuffle(rng))
