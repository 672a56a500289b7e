"""The coach's verdicts in words: on a player's hand, and on how a result came about."""

from collections.abc import Sequence
from typing import NamedTuple

from gin.coach import Grade, accuracy, sum_up
from gin.core.hand import Hand
from gin.core.message import Plural
from gin.core.rules import Seat, other
from ui.analysis.choice_screen import Bar
from ui.analysis.move_words import describe
from ui.review.screen import Luck, Mistake, PlayerVerdict
from ui.table.narration import PlayerNames
from ui.text import Translator

_COSTLIEST = 3  # decisions listed for each player
_EVEN = 3  # points of luck, or between the two players' losses, that are too few to name


class Account(NamedTuple):
    """Of one seat, for a hand or for several."""

    points: int
    luck: float
    own: float  # what its moves lost
    theirs: float  # and the opponent's
    marks: float  # the sum of its decisions' accuracy
    decisions: int
    errors: int
    hints: int  # of either player. Those moves are not graded

    @staticmethod
    def of(hand: Hand, grades: Sequence[Grade], seat: Seat, luck: float) -> "Account":
        points, loss, marks = sum_up(hand, grades, seat)
        mine = [one for one in grades if one.seat == seat]
        return Account(
            points,
            luck,
            loss,
            sum_up(hand, grades, other(seat)).loss,
            (marks or 0) * len(mine),
            len(mine),
            sum(one.is_error for one in mine),
            len(hand.hinted),
        )

    @staticmethod
    def total(accounts: Sequence["Account"]) -> "Account":
        return Account._make(map(sum, zip(*accounts, strict=True)))

    @property
    def accuracy(self) -> float | None:
        return self.marks / self.decisions if self.decisions else None


def heading(t: Translator, name: str, marks: float | None) -> str:
    return name if marks is None else t("{name}: accuracy {n}%", name=name, n=round(marks))


def verdict_on(t: Translator, grades: Sequence[Grade], name: str, hints: int) -> PlayerVerdict:
    """From one player's grades."""
    mistakes = [
        Mistake(
            one.step,
            t("Move {n}: {move}", n=one.step + 1, move=describe(t, one.played, one.verdict, one.loss)),
            t.say(one.reason),
        )
        for one in sorted((one for one in grades if one.is_error), key=lambda one: -one.loss)[:_COSTLIEST]
    ]
    if hints:
        note = t.say(
            Plural(
                "{n} move had a hint, and is not graded.", "{n} moves had a hint, and are not graded.", hints
            )
        )
    else:
        is_flawless = round(sum(one.loss for one in grades)) == 0
        note = "" if mistakes else t("No mistakes.") if is_flawless else t("Only small slips.")
    return PlayerVerdict(heading(t, name, accuracy(grades)), tuple(mistakes), note)


def luck(t: Translator, account: Account, names: PlayerNames, seat: Seat) -> Luck:
    """The rounded parts add up to the result."""
    cards, own, theirs = round(account.luck), round(account.own), round(account.theirs)
    parts = [
        (t("Luck of the cards"), cards),
        (t("Your play") if seat == names.you else t("Play: {name}", name=names.of(seat)), -own),
        (
            t("Their play") if seat == names.you else t("Play: {name}", name=names.of(other(seat))),
            theirs,
        ),
        (t("Other luck"), account.points - cards + own - theirs),
        (t("Your result") if seat == names.you else t("Result: {name}", name=names.of(seat)), account.points),
    ]
    most = max(10, *(abs(points) for _, points in parts))
    bars = (Bar(name, points / most, t.points(points)) for name, points in parts)
    if account.hints:
        return Luck(t("Moves with a hint are left out, so this is not the whole story."), tuple(bars))
    return Luck(_in_words(t, account.points, cards, theirs - own), tuple(bars))


def _in_words(t: Translator, points: int, cards: int, play: int) -> str:
    if not points:
        return t("Nobody came out ahead.")
    won = points > 0
    cards, play = (part if won else -part for part in (cards, play))  # in the winner's favour
    if play >= max(_EVEN, cards):
        return (
            t("This was won mainly by better play.") if won else t("This was lost mainly through mistakes.")
        )
    if cards < _EVEN:
        return t("Neither the cards nor the play explain this result.")
    if play >= _EVEN:
        return (
            t("Mostly good cards, and better play too.")
            if won
            else t("Mostly poor cards, and some mistakes.")
        )
    if play <= -_EVEN:
        return (
            t("Good cards made up for the mistakes.")
            if won
            else t("The better play lost to the better cards.")
        )
    return t("Both played about as well, and the cards decided.")
