"""One decision with the value of every move, for a review, an analysis or a puzzle's answer."""

from dataclasses import dataclass
from urllib.parse import urlencode

from gin import Cards, Move, View
from gin.coach import Grade, Verdict
from gin.coach.deeper import Playouts
from gin.coach.position import Typed
from gin.coach.reasons import set_against
from gin.coach.review import loss_between, verdict_for
from gin.core.cards import Card, each
from gin.core.moves import TAKE, Action
from ui.analysis.choice_screen import Bar, ChoiceScreen, Held, Holdings, ListedMove
from ui.analysis.move_words import describe, loss_text, name_of_move
from ui.table.board.state import Badge, BoardState
from ui.table.commands import Command, board_wording
from ui.text import Translator

_PLAYED_OUT = 3  # of the best moves


@dataclass(frozen=True)
class Ask(Command):
    """About another move than the one played."""

    what: str  # the move, or where the board shows it


def analysis_address(typed: Typed) -> str:
    query = urlencode({name: text for name, text in typed._asdict().items() if text.strip()})
    return "/analysis" + (f"?{query}" if query else "")


def _spot(move: Move) -> str:
    """Where the board shows it. Passing and Big Gin go on the stock, which is of no use then."""
    return str(move.card) if move.card else "pile" if move == TAKE else "stock"


class Choice:
    def __init__(self, view: View, grade: Grade) -> None:
        self.view, self.grade = view, grade
        self.asked = grade.played
        self._options = {one.move: one for one in grade.options}

    def ask(self, text: str) -> None:
        """About a move, or a place on the board. Where that has a discard and a knock, they take turns."""
        if moves := [move for move in self._options if text in (_spot(move), board_wording(move))]:
            self.asked = moves[(moves.index(self.asked) + 1) % len(moves) if self.asked in moves else 0]

    def browse(self, by: int) -> None:
        """Ask about the move that is this many places further down the list."""
        moves = list(self._options)
        self.asked = moves[max(0, min(len(moves) - 1, moves.index(self.asked) + by))]

    def judged(self, move: Move) -> tuple[Verdict, float]:
        loss = loss_between(self._options[self.grade.best].value, self._options[move].value)
        return verdict_for(move == self.grade.best, loss), loss

    def described(self, t: Translator, move: Move) -> str:
        return describe(t, move, *self.judged(move))

    def screen(self, t: Translator, holdings: bool, real: Cards | None = None) -> ChoiceScreen:
        """`real` is what the opponent held."""
        grade, option = self.grade, self._options[self.asked]
        shares = {t("Win"): option.win, t("Gin"): option.gin, t("Be undercut"): option.undercut}
        bars = tuple(Bar(name, share, t.chance(share)) for name, share in shares.items())
        same, rivals = self.asked == grade.played, list(self._options)[:_PLAYED_OUT]
        reason = grade.reason if same else set_against(self.view, grade.options, grade.best, self.asked)
        return ChoiceScreen(
            tuple(self._line(t, move) for move in self._options),
            f"ask {board_wording(self.asked)}",
            t("After “{move}”", move=name_of_move(t, self.asked)),
            bars,
            t.say(reason),
            self._holdings(t, real) if holdings else None,
            self._figures(t, real if holdings else None),
            " · ".join(f"{bar.name}\xa0{bar.figure}" for bar in bars),
            {
                f"ask {text}": Ask(text)
                for move in self._options
                for text in (_spot(move), board_wording(move))
            },
            Playouts(self.view, tuple(dict.fromkeys([grade.best, *rivals, grade.played, self.asked]))),
        )

    def _figures(self, t: Translator, real: Cards | None) -> BoardState:
        badges: dict[str, list[Badge]] = {}
        for move in self._options:
            badges.setdefault(_spot(move), []).append(self._badge(t, move))
        for card in real or ():
            chance = self._chance(t, card)
            badges[str(card)] = [
                {"text": chance, "look": "chance", "words": t("expected at {chance}", chance=chance)}
            ]
        if self.asked == self.grade.best:
            return {"badges": badges}
        return {"badges": badges, "marked": board_wording(self.grade.best)}

    def _line(self, t: Translator, move: Move) -> ListedMove:
        verdict, loss = self.judged(move)
        return ListedMove(
            f"ask {board_wording(move)}", name_of_move(t, move), loss_text(t, verdict, loss), verdict
        )

    def _badge(self, t: Translator, move: Move) -> Badge:
        verdict, loss = self.judged(move)
        unplaced = move.action in (Action.PASS, Action.KNOCK) and not move.card
        text = (f"{name_of_move(t, move)} " if unplaced else "") + loss_text(t, verdict, loss)
        look = [
            verdict,
            *(["knock"] if move.card and move.action is Action.KNOCK else []),
            *(["asked"] if move == self.asked else []),
        ]
        return {"text": text, "look": " ".join(look), "words": self.described(t, move)}

    def _chance(self, t: Translator, card: Card) -> str:
        return t.chance(dict(self.grade.holds)[card])

    def _holdings(self, t: Translator, real: Cards | None) -> Holdings:
        def row(cards: int, others: int | None) -> tuple[Held, ...]:
            return tuple(
                Held(
                    t.short(one),
                    one.suit,
                    self._chance(t, one),
                    None if others is None else bool(one & others),
                )
                for one in each(cards)
            )

        probable = sum(card for card, _ in self.grade.holds[: self.view.rules.hand_size])
        return Holdings(row(probable, real), row(real or 0, probable))
