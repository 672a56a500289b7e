"""Grades for the decisions of a hand, and what they add up to."""

import math
from collections.abc import Iterable, Sequence
from enum import StrEnum
from statistics import fmean
from typing import NamedTuple

from gin.coach.reasons import set_against
from gin.computer.expert import Option, analyse, analyse_all, opponent_holds, preferred
from gin.core.cards import Card
from gin.core.hand import Hand
from gin.core.message import Message
from gin.core.moves import Move
from gin.core.rules import Seat
from gin.core.score_sheet import Games, Scores
from gin.core.view import View, view_of

# Points lost. Expert's values are estimates, so a small gap is no proof of an error.
MISTAKE_FROM = 2.0
BLUNDER_FROM = 6.0
_SUSPECT_FROM = MISTAKE_FROM - 0.1  # before rounding
HALF_MARKS = 1.5  # each loss of this size halves a decision's accuracy


class Verdict(StrEnum):
    BEST = "best"
    CLOSE = "close"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


class Decision(NamedTuple):
    step: int  # an index into the hand's moves
    view: View
    move: Move


class Grade(NamedTuple):
    step: int
    seat: Seat
    played: Move
    best: Move
    loss: float  # points, to a tenth
    verdict: Verdict
    reason: Message  # for the best move, against the one played
    options: tuple[Option, ...] = ()
    holds: tuple[tuple[Card, float], ...] = ()  # the opponent's probable cards, the likeliest first

    @property
    def is_error(self) -> bool:
        return self.verdict in (Verdict.MISTAKE, Verdict.BLUNDER)


class Summary(NamedTuple):
    """One seat's hand."""

    points: int
    loss: float  # of all its decisions
    accuracy: float | None


def decisions(hand: Hand, scores_before: Scores, games_before: Games = ()) -> list[Decision]:
    """Both players' moves, each with what its player knew, but for those that were forced or hinted."""
    views = [
        view_of(position, position.turn, scores_before, games_before) for position in hand.positions()[:-1]
    ]
    return [
        Decision(step, view, move)
        for step, (view, move) in enumerate(zip(views, hand.moves, strict=True))
        if len(view.legal_moves) > 1 and step not in hand.hinted
    ]


def grade(decision: Decision) -> Grade:
    return assess(decision.view, decision.move)


def errors_among(made: Sequence[Decision]) -> list[Grade]:
    """The mistakes and the blunders alone, which is several times as quick as grading all."""
    suspects = [
        decision
        for decision, options in zip(made, analyse_all([one.view for one in made]), strict=True)
        if options[0].value - next(one.value for one in options if one.move == decision.move) > _SUSPECT_FROM
    ]
    return [one for one in map(grade, suspects) if one.is_error]


def assess(view: View, played: Move | None = None) -> Grade:
    """Of a position alone. With no move played, it is that of the best one."""
    options = analyse(view)
    best, values = preferred(view, options), {one.move: one.value for one in options}
    played = played or best
    loss = loss_between(values[best], values[played])
    reason = set_against(view, options, best, played)
    holds = tuple(opponent_holds(view).items())
    return Grade(
        len(view.log),
        view.seat,
        played,
        best,
        loss,
        verdict_for(played == best, loss),
        reason,
        tuple(options),
        holds,
    )


def loss_between(best: float, played: float) -> float:
    return max(0.0, round(best - played, 1))


def verdict_for(is_best: bool, loss: float) -> Verdict:
    if loss < MISTAKE_FROM:
        return Verdict.BEST if is_best else Verdict.CLOSE
    return Verdict.MISTAKE if loss < BLUNDER_FROM else Verdict.BLUNDER


def marks_for(loss: float) -> float:
    return 100 * math.exp2(-loss / HALF_MARKS)


def accuracy(grades: Iterable[Grade]) -> float | None:
    """From 0 to 100, where 100 is no loss at all; None for no grades."""
    marks = [marks_for(one.loss) for one in grades]
    return fmean(marks) if marks else None


def sum_up(hand: Hand, grades: Iterable[Grade], seat: Seat) -> Summary:
    own, result = [one for one in grades if one.seat == seat], hand.result
    points = 0 if result is None else result.points if result.winner == seat else -result.points
    return Summary(points, round(math.fsum(one.loss for one in own), 1), accuracy(own))
