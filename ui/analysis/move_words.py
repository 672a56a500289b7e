"""A move and the coach's verdict on it, in words."""

from gin.coach import Verdict
from gin.core.moves import Action, Move
from ui.text import Translator


def name_of_move(t: Translator, move: Move) -> str:
    card = t.short(move.card) if move.card else ""
    match move.action:
        case Action.PASS:
            return t("pass")
        case Action.TAKE:
            return t("take the discard")
        case Action.DRAW:
            return t("draw from the stock")
        case Action.DISCARD:
            return t("discard {card}", card=card)
        case Action.KNOCK:
            return t("knock with {card}", card=card) if card else t("Big Gin")


def describe(t: Translator, move: Move, verdict: Verdict, loss: float) -> str:
    """As in "discard 4♠ (blunder, 9.5 points lost)"."""
    match verdict:
        case Verdict.BEST:
            words = t("best move")
        case Verdict.CLOSE:
            words = t("close call, {points} points lost", points=t.number(loss))
        case Verdict.MISTAKE:
            words = t("mistake, {points} points lost", points=t.number(loss))
        case Verdict.BLUNDER:
            words = t("blunder, {points} points lost", points=t.number(loss))
    return f"{name_of_move(t, move)} ({words})"


def loss_text(t: Translator, verdict: Verdict, loss: float) -> str:
    """Short enough for the visible strip of a card."""
    if verdict is Verdict.BEST:
        return "✓"
    return ("−" if loss else "") + t.number(loss, decimals=int(0 < loss < 10))
