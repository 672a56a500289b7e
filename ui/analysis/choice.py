"""One decision with the value of every move, for a review, an analysis or a puzzle's answer."""

from dataclasses import dataclass
from urllib.parse import urlencode

from gin import Cards, Move, View
from gin.coach import Grade, Verdict
from gin.coach.course import Rule
from gin.coach.deeper import Playouts
from gin.coach.position import Typed
from gin.coach.reasons import explain, natural_rival
from gin.coach.review import MISTAKE_FROM, loss_between, verdict_for
from gin.coach.teaching import counted, rule_behind
from gin.core.cards import Card, each
from gin.core.moves import TAKE, Action
from ui.analysis.choice_screen import Bar, ChoiceScreen, Held, Holdings, ListedMove, Reason
from ui.analysis.move_words import describe, loss_text, name_of_move
from ui.table.board.state import Badge, BoardState
from ui.table.commands import Command, board_wording
from ui.text import Translator

_PLAYED_OUT = 3  # of the best moves


@dataclass(frozen=True)
class Ask(Command):
    """About another move than the one played."""

    what: str  # the move, or where the board shows it


@dataclass(frozen=True)
class ShowAll(Command):
    """The values of all moves."""


def analysis_address(typed: Typed) -> str:
    query = urlencode({name: text for name, text in typed._asdict().items() if text.strip()})
    return "/analysis" + (f"?{query}" if query else "")


def spot_of(move: Move) -> str:
    """Where the board shows it. Passing and Big Gin go on the stock, which is of no use then."""
    return str(move.card) if move.card else "pile" if move == TAKE else "stock"


def unmarked(t: Translator, move: Move, look: str = "") -> Badge:
    """Nothing shows, but its card or pile can be tapped."""
    return {"text": "", "look": look, "words": name_of_move(t, move)}


class Choice:
    def __init__(self, view: View, grade: Grade, shows_all: bool = False) -> None:
        self.view, self.grade, self.shows_all = view, grade, shows_all
        self.asked = grade.played
        self._options = {one.move: one for one in grade.options}

    def ask(self, text: str) -> None:
        """About a move, or a place on the board. Where that has a discard and a knock, they take turns."""
        if moves := [move for move in self._options if text in (spot_of(move), board_wording(move))]:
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
        rivals, holdings = list(self._options)[:_PLAYED_OUT], holdings and self.shows_all
        asks = {
            f"ask {text}": Ask(text)
            for move in self._options
            for text in (spot_of(move), board_wording(move))
        }
        return ChoiceScreen(
            tuple(self._line(t, move) for move in self._options),
            f"ask {board_wording(self.asked)}",
            t("After “{move}”", move=name_of_move(t, self.asked)),
            bars,
            self._reason(t),
            self.shows_all,
            self._holdings(t, real) if holdings else None,
            self._figures(t, real if holdings else None),
            " · ".join(f"{bar.name}\xa0{bar.figure}" for bar in bars if self.shows_all),
            {**asks, "all moves": ShowAll()},
            Playouts(self.view, tuple(dict.fromkeys([grade.best, *rivals, grade.played, self.asked]))),
        )

    def _reason(self, t: Translator) -> Reason:
        """For the best move: against the one asked about, or else the one played, or the natural one."""
        view, grade = self.view, self.grade
        others = (move for move in (self.asked, grade.played) if move != grade.best)
        rival = next(others, None) or natural_rival(view, grade.options, grade.best)
        rule = rule_behind(view, grade.best, rival) if rival else None
        if rival and rule in (Rule.OUTS, Rule.SAFE, Rule.HIGH):  # counted as in the lesson
            return Reason.of(t, counted(view, rule, grade.best, rival), rule)
        return Reason.of(t, explain(view, grade.options, grade.best, rival), rule)

    def _figures(self, t: Translator, real: Cards | None) -> BoardState:
        badges: dict[str, list[Badge]] = {}
        for move in self._options:
            badges.setdefault(spot_of(move), []).append(self._badge(t, move))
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
        if not (self.shows_all or move in (self.grade.played, self.grade.best, self.asked)):
            return unmarked(t, move)
        unplaced = move.action in (Action.PASS, Action.KNOCK) and not move.card
        text = (f"{name_of_move(t, move)} " if unplaced else "") + (
            "✗" if loss >= MISTAKE_FROM and not self.shows_all else loss_text(t, verdict, loss)
        )
        look = [
            verdict,
            *([] if self.shows_all else ["plain"]),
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
