"""A match with real cards, as the players enter it hand by hand. The rest follows, as at any table."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from gin.core.cards import DECK, RANKS, SUITS
from gin.core.hand import limit_and_doubling
from gin.core.legality import may_knock
from gin.core.rules import STANDARD, Rules, Seat
from gin.core.score_sheet import Scores, Standing, at_the_start, credited, grand_totals, match_winner
from gin.core.scoring import Outcome, Score, next_dealer, score
from gin.core.table import Refusal

MOST_DEADWOOD = 98  # two each of the king, queen, jack, ten and nine
MOST_HANDS = 150
MOST_POINTS = 999  # of one hand
_CARDS = {(card.value, card.suit == SUITS.index("S")): card for card in DECK if card.rank <= RANKS.index("T")}


class PadHand(NamedTuple):
    knocker: Seat | None = None  # nobody, in a void hand
    own: int = 0  # the knocker's deadwood
    defenders: int = 0  # after the layoffs
    big_gin: bool = False
    upcard: int = 10  # the value of the card that sets the limit, where one does
    spade: bool = False  # whether that card is one
    points: int | None = None  # if the players have done the sum. The `knocker` is then whoever won them
    outcome: Outcome = Outcome.KNOCK  # of such a hand, where the rules give boxes for it


class Link(NamedTuple):
    """Where the result goes."""

    club: str
    members: tuple[int, int]  # by seat
    event: int = 0
    round: int = 0


class ScoredHand(NamedTuple):
    score: Score
    after: Standing


def scored(rules: Rules, entry: PadHand) -> Score:
    """Raises Refusal for a hand that cannot have been."""
    if entry.knocker is None:
        return Score(Outcome.VOID)
    if entry.points is not None:
        if not 0 <= entry.points <= MOST_POINTS or entry.outcome is Outcome.VOID:
            raise Refusal("Points are a number from 0 to {n}.", n=MOST_POINTS)
        return Score(entry.outcome, entry.knocker, entry.points)
    if (upcard := _CARDS.get((entry.upcard, entry.spade))) is None:
        raise Refusal("A card is worth from 1 to 10.")
    limit, doubled = limit_and_doubling(rules, upcard)
    if not (0 <= entry.own <= MOST_DEADWOOD and 0 <= entry.defenders <= MOST_DEADWOOD):
        raise Refusal("Deadwood is a number from 0 to {n}.", n=MOST_DEADWOOD)
    if not may_knock(entry.own, limit):
        if not limit:
            raise Refusal("Only gin can end this hand, so the knocker's deadwood must be 0.")
        raise Refusal("a knock needs {limit} or less, not {left}", limit=limit, left=entry.own)
    if entry.big_gin and rules.big_gin_bonus is None:
        raise Refusal("These rules have no Big Gin.")
    if entry.big_gin and entry.own:
        raise Refusal("Big Gin needs all eleven cards in melds")
    return score(rules, entry.knocker, entry.own, entry.defenders, entry.big_gin, doubled)


@dataclass(frozen=True)
class Pad:
    id: str
    rules: Rules = STANDARD
    names: tuple[str, str] = ("", "")
    first_dealer: Seat = Rules.first_dealer
    entries: tuple[PadHand, ...] = ()
    finished: int = 0  # Unix time
    link: Link | None = None

    @cached_property
    def lines(self) -> tuple[ScoredHand, ...]:
        """Of the hands that count. After a correction, the match may have ended before the last entry."""
        lines, standing = [], at_the_start(self.rules)
        for entry in self.entries:
            if match_winner(self.rules, *standing):
                break
            found = scored(self.rules, entry)
            standing = credited(self.rules, standing, found.winner, found.points, found.outcome)
            lines.append(ScoredHand(found, standing))
        return tuple(lines)

    @property
    def standing(self) -> Standing:
        return self.lines[-1].after if self.lines else at_the_start(self.rules)

    @property
    def winner(self) -> Seat | None:
        return match_winner(self.rules, *self.standing)

    @property
    def totals(self) -> Scores:
        return grand_totals(self.rules, self.standing.games)

    @property
    def dealer(self) -> Seat:
        """Of the next hand."""
        dealer = self.first_dealer
        for line in self.lines:
            dealer = next_dealer(self.rules, dealer, line.score.winner)
        return dealer

    def added(self, entry: PadHand, now: float) -> "Pad":
        if self.winner:
            raise Refusal("the match is over")
        if len(self.entries) >= MOST_HANDS:
            raise Refusal("A pad has room for {n} hands.", n=MOST_HANDS)
        return self.corrected(len(self.entries), entry, now)

    def corrected(self, index: int, entry: PadHand | None, now: float) -> "Pad":
        """None takes the hand out."""
        new = () if entry is None else (entry,)
        for one in new:
            scored(self.rules, one)
        after = replace(self, entries=(*self.entries[:index], *new, *self.entries[index + 1 :]))
        return replace(after, finished=(self.finished or int(now)) if after.winner else 0)
