"""A match: its header, its hands so far, the scores, and who has won."""

from dataclasses import dataclass, replace
from itertools import accumulate
from random import Random

from gin.core.cards import Cards
from gin.core.deal import Deal, shuffle
from gin.core.hand import Hand
from gin.core.header import Header, Hints, new_id
from gin.core.message import IllegalMove
from gin.core.moves import Move
from gin.core.rules import SEATS, STANDARD, Rules, Seat, other
from gin.core.score_sheet import Games, Scores, Standing, at_the_start, credited, match_winner
from gin.core.view import View, view_of


@dataclass(frozen=True, slots=True, repr=False)
class Match:
    """An immutable match. Get one from `new_match` or `loads`.

    Public: `rules`, `scores`, `winner`, `turn`, `view`, `play` and `next_hand`. The rest may change.
    """

    header: Header
    earlier: tuple[Hand, ...]
    hand: Hand
    scores: Scores
    games: Games

    def __repr__(self) -> str:
        return f"<Match {self.scores[0]}-{self.scores[1]} in hand {self.number}>"

    @property
    def turn(self) -> Seat | None:
        """The seat to move, or None when the hand is over."""
        return None if self.hand.result or self.header.resigned else self.hand.turn

    @property
    def winner(self) -> Seat | None:
        resigned = self.header.resigned
        return match_winner(self.header.rules, self.scores, self.games) or (resigned and other(resigned))

    def view(self, seat: Seat) -> View:
        if seat not in SEATS:
            raise ValueError(f"the seats are 1 and 2, not {seat!r}")
        view = view_of(self.hand, seat, self.scores, self.games)
        return replace(view, turn=None, resigned=self.header.resigned) if self.header.resigned else view

    def public_view(self) -> View:
        """What someone with no seat may know. It is seen from seat 1, but has no cards of its own."""
        return replace(self.view(1), hand=Cards(0), drawn=None, taken=None)

    def play(self, move: Move | str) -> "Match":
        """The match after this move by the player in turn. Raises IllegalMove."""
        if not isinstance(move, Move):
            move = Move.parse(str(move))
        if self.header.resigned:
            raise IllegalMove("the match is over")
        hand = self.hand.play(move)
        if hand.result is None:
            return Match(self.header, self.earlier, hand, self.scores, self.games)
        return Match(self.header, self.earlier, hand, *_after(Standing(self.scores, self.games), hand))

    def next_hand(self, rng: Random | None = None) -> "Match":
        """The match with its next hand dealt. Raises IllegalMove during a hand or after the match."""
        return self.dealt(shuffle(rng))

    def dealt(self, deal: Deal) -> "Match":
        last = self.hand
        if last.result is None:
            raise IllegalMove("the hand before it is not finished")
        if self.winner:
            raise IllegalMove("the match is over")
        hand = Hand.start(self.rules, deal, last.next_dealer)
        return Match(self.header, (*self.earlier, last), hand, self.scores, self.games)

    def dealt_again(self, deal: Deal) -> "Match":
        """With another deal in place of the hand in play, which leaves no trace."""
        return replace(self, hand=Hand.start(self.rules, deal, self.hand.dealer))

    @staticmethod
    def start(deal: Deal, header: Header | None = None) -> "Match":
        header = header or Header(new_id(deal))
        rules = header.rules
        return Match(header, (), Hand.start(rules, deal, rules.first_dealer), *at_the_start(rules))

    def new_round(self, deal: Deal, rules: Rules) -> "Match":
        return Match.start(deal, self.header.for_new_round(deal, rules))

    def with_header(self, header: Header) -> "Match":
        """The rules cannot change in this way, since the hands were played by them."""
        assert header.rules == self.rules
        return self if header == self.header else replace(self, header=header)

    def with_hints(self, hints: Hints) -> "Match":
        """A match that is over stays unhelped; its table's next one has them."""
        helped = self.header.helped or (hints is not Hints.NOBODY and not self.winner)
        return self.with_header(replace(self.header, hints=hints, helped=helped))

    def after_a_hint(self) -> "Match":
        """The coach has advised the player in turn, so the next move is not theirs alone."""
        step = len(self.hand.moves)
        if step in self.hand.hinted:
            return self
        hand = self.hand._replace(hinted=(*self.hand.hinted, step))
        return replace(self, hand=hand, header=replace(self.header, helped=True))

    @property
    def is_under_way(self) -> bool:
        """Whether starting again would lose a move."""
        return not self.winner and bool(self.earlier or self.hand.moves)

    @property
    def is_handicapped(self) -> bool:
        return self.header.helped or any(self.rules.head_start)

    @property
    def rules(self) -> Rules:
        return self.header.rules

    @property
    def number(self) -> int:
        """The number of the current hand, from 1."""
        return len(self.earlier) + 1

    @property
    def first_deal(self) -> Deal:
        return (self.earlier[0] if self.earlier else self.hand).deal

    @property
    def hands(self) -> tuple[Hand, ...]:
        return (*self.earlier, self.hand)

    @property
    def finished_hands(self) -> tuple[Hand, ...]:
        return self.hands if self.hand.result else self.earlier

    def standings(self) -> list[Standing]:
        """At the start, and after each finished hand. Index N - 1 is how hand N was dealt."""
        opening = self.header.opening or at_the_start(self.rules)
        return list(accumulate(self.finished_hands, _after, initial=opening))

    def rewound(self, number: int, step: int) -> "Match":
        """As it stood after that many moves of that hand."""
        hand = self.hands[number - 1].positions()[step]
        hand = hand._replace(hinted=tuple(one for one in hand.hinted if one <= step))
        standing = _after(self.standings()[number - 1], hand)
        return Match(self.header, self.earlier[: number - 1], hand, *standing)

    def without_open_hand(self) -> "Match | None":
        """The finished hands alone, which are no secret; None if there are none."""
        finished = self.finished_hands
        return replace(self, earlier=finished[:-1], hand=finished[-1]) if finished else None


def _after(before: Standing, hand: Hand) -> Standing:
    result = hand.result
    return credited(hand.rules, before, result.winner, result.points, result.outcome) if result else before


def new_match(rng: Random | None = None, rules: Rules = STANDARD) -> Match:
    """A match at 0-0 with its first hand dealt. Pass a seeded `rng` for a repeatable deck."""
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a gin.Rules, such as gin.Rules.preset('oklahoma'), not {rules!r}")
    deal = shuffle(rng)
    return Match.start(deal, Header(new_id(deal), rules))
