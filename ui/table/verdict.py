"""The coach's verdict on one hand in words: accuracy, cards against play, and the costliest moves."""

from gin.coach import Grade, Verdict, sum_up
from gin.core.hand import Hand
from gin.core.moves import Action, Move
from gin.core.rules import Seat
from ui.table.screen import Mistake, PlayerVerdict
from ui.text import Translator, short_name

_COSTLIEST = 3  # decisions listed for each player


def describe(t: Translator, move: Move, grade: Grade | None) -> str:
    """A move, and its grade if it has one: "discard 4♠ (blunder, 9.5 points lost)"."""
    card = short_name(move.card) if move.card else ""
    name = {
        Action.PASS: t("pass"),
        Action.TAKE: t("take the discard"),
        Action.DRAW: t("draw from the stock"),
        Action.DISCARD: t("discard {card}", card=card),
        Action.KNOCK: t("knock with {card}", card=card) if card else t("Big Gin"),
    }[move.action]
    if grade is None:
        return name
    verdict = {
        Verdict.BEST: t("best move"),
        Verdict.CLOSE: t("close call"),
        Verdict.MISTAKE: t("mistake, {points} points lost", points=t.number(grade.loss)),
        Verdict.BLUNDER: t("blunder, {points} points lost", points=t.number(grade.loss)),
    }[grade.verdict]
    return f"{name} ({verdict})"


def verdict_on(
    t: Translator, hand: Hand, grades: list[Grade], seat: Seat, name: str, split: bool
) -> PlayerVerdict:
    """`split` adds how much of the result was the cards, and how much the play."""
    summary, lines = sum_up(hand, grades, seat), []
    if split:
        facts = {"cards": t.signed(summary.cards), "play": t.signed(summary.play)}
        facts["points"] = t.signed(summary.points, decimals=0)
        lines.append(t("Of the result, {points}, the cards made {cards} and the play {play}.", **facts))
    errors = sorted((one for one in grades if one.seat == seat and one.is_error), key=lambda one: -one.loss)
    mistakes = [
        Mistake(
            one.step,
            t("Move {n}: {move}", n=one.step + 1, move=describe(t, one.played, one)),
            t("Better: {advice}", advice=one.reason),
        )
        for one in errors[:_COSTLIEST]
    ]
    if summary.accuracy is not None:
        name = t("{name}: accuracy {n}%", name=name, n=round(summary.accuracy))
    return PlayerVerdict(name, (*lines, *([] if errors else [t("No mistakes.")])), tuple(mistakes))
