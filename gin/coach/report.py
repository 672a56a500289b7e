"""One seat's finished hand in a few numbers, from which strength and habits are added up."""

from typing import NamedTuple

from gin.coach.habits import Habit, habit_of
from gin.coach.luck import luck_of
from gin.coach.review import decisions, loss_between, marks_for
from gin.computer.expert import analyse_all, opponent_wants, preferred, standard_points
from gin.core.hand import Hand
from gin.core.match import Match
from gin.core.rules import Seat, other
from gin.core.score_sheet import Standing
from gin.core.scoring import GINS

_AT_ONCE = 32  # decisions; a hand can have hundreds
# Points against Expert for each point of loss. Expert knocks late, so where an opponent's knock cut the hand
# short, it would have left time for more slips. Fitted with tests.bench.strength.
_PER_LOSS, _PER_LOSS_IF_CUT_SHORT = 0.92, 2.05


class Slip(NamedTuple):
    step: int
    loss: float
    habit: Habit | None


class Report(NamedTuple):
    decisions: int
    slips: tuple[Slip, ...]  # those that lost anything, in this hand's points
    weight: float  # what one of those points is under the standard rules
    is_cut_short: bool

    @property
    def shortfall(self) -> float:
        """In standard points: what such play loses in a hand against Expert."""
        return self.loss * (_PER_LOSS_IF_CUT_SHORT if self.is_cut_short else _PER_LOSS)

    @property
    def loss(self) -> float:
        """In standard points."""
        return self.weight * sum(one.loss for one in self.slips)

    def cost_of(self, habit: Habit) -> float:
        """In standard points."""
        return self.weight * sum(one.loss for one in self.slips if one.habit is habit)

    @property
    def marks(self) -> float:
        """The sum of the decisions' accuracy."""
        return (self.decisions - len(self.slips)) * marks_for(0) + sum(marks_for(s.loss) for s in self.slips)


class Marked(NamedTuple):
    report: Report
    luck: float  # in standard points


def unaided_hands(match: Match, seat: Seat) -> list[tuple[int, Hand, Standing]]:
    """Each with its number. A hand with a hint would pass for one with fewer slips, so it is left out."""
    hands = enumerate(zip(match.finished_hands, match.standings(), strict=False), 1)
    return [(number, hand, before) for number, (hand, before) in hands if not hand.had_a_hint(seat)]


def with_luck(hand: Hand, before: Standing, seat: Seat) -> Marked:
    found = report(hand, before, seat)
    return Marked(found, found.weight * luck_of(hand, seat))


def report(hand: Hand, before: Standing, seat: Seat) -> Report:
    made, slips = [one for one in decisions(hand, *before) if one.view.seat == seat], []
    for start in range(0, len(made), _AT_ONCE):
        some = made[start : start + _AT_ONCE]
        views = [one.view for one in some]
        for (step, view, played), options, wanted in zip(
            some, analyse_all(views), opponent_wants(views), strict=True
        ):
            best, values = preferred(view, options), {one.move: one.value for one in options}
            if loss := loss_between(values[best], values[played]):
                slips.append(Slip(step, loss, habit_of(best, played, wanted)))
    end = hand.result
    is_cut_short = end is not None and end.knocker == other(seat) and end.outcome not in GINS
    return Report(len(made), tuple(slips), standard_points(hand), is_cut_short)
