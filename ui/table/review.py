"""Stepping through a finished hand, with both hands open."""

from dataclasses import replace

from gin import Match
from gin.coach import Grade, decisions
from gin.core.hand import Hand
from gin.core.message import Message
from gin.core.rules import Seat, other
from gin.core.view import view_of
from ui.table import narration
from ui.table.board_state import laid_out, public_facts, showdown
from ui.table.commands import board_wording
from ui.table.narration import PlayerNames
from ui.table.screen import PlayerVerdict, ReviewScreen, Screen
from ui.table.verdict import describe, verdict_on
from ui.text import Translator


def _deadwood(hand: Hand, seat: Seat) -> int:
    if hand.result:
        return hand.result.spreads[seat - 1].deadwood
    return laid_out(hand.held[seat - 1], hand.taken)["deadwood"]


class Review:
    def __init__(self, match: Match, number: int, bottom: Seat) -> None:
        """`match` holds finished hands only. This replays the hand, so it takes a while for a long one."""
        self.hand = match.hands[number - 1]
        self.bottom = bottom
        self.step = 0
        self.progress = 0.0
        self.trouble: Message | None = None
        self._number, self._hands = number, match.number
        self._standings = match.standings()[number - 1 : number + 1]
        self._seats = (bottom, other(bottom))
        self._positions = self.hand.positions()
        self._lines = tuple([_deadwood(hand, seat) for hand in self._positions] for seat in self._seats)
        self._grades: dict[int, Grade] | None = None  # by step
        self.decisions = decisions(self.hand, *self._standings[0])

    def go(self, step: int | None) -> None:
        last = len(self.hand.moves)
        self.step = last if step is None else max(0, min(step, last))

    def set_grades(self, grades: list[Grade]) -> None:
        self._grades = {grade.step: grade for grade in grades}

    def screen(self, t: Translator, names: PlayerNames) -> Screen:
        step, hand, grade = self.step, self._positions[self.step], (self._grades or {}).get(self.step)
        view = view_of(hand, self.bottom, *self._standings[bool(hand.result)])
        # Below zero, so that no action from here can pass for one at the running table.
        board = public_facts(view, -step - 1, shared=names.you is None)
        board["mode"], board["why"] = "review", "over"
        if grade and grade.is_error:
            board["marked"] = board_wording(grade.best)
        if hand.result:
            board.update(showdown(hand.result, self.bottom))
            news = narration.arithmetic(t, hand.result).replace("\n", " · ")
            status = narration.headline(t, names, hand.result)
        else:
            board["near"], board["far"] = (laid_out(hand.held[seat - 1], hand.taken) for seat in self._seats)
            if hand.drawn:
                board["drawn"] = str(hand.drawn)
            news = t("Hand {n}, as dealt", n=self._number)
            if hand.log:
                news = narration.event(t, names, hand.log[-1]._replace(card=hand.drawn or hand.log[-1].card))
            upcoming = describe(t, self.hand.moves[step], grade)
            status = t("{name}, next: {move}", name=names.of(hand.turn), move=upcoming)
        board["say"] = news
        above = narration.above_the_table(t, names, view)
        return replace(above, board=board, status=status, news=news, review=self._panel(t, names))

    def _panel(self, t: Translator, names: PlayerNames) -> ReviewScreen:
        legends = [
            t("{name}: deadwood {n}", name=names.of(seat), n=line[self.step])
            for seat, line in zip(self._seats, self._lines, strict=True)
        ]
        return ReviewScreen(
            number=self._number,
            hands=self._hands,
            step=self.step,
            steps=len(self.hand.moves),
            lines=self._lines,
            legends=tuple(legends),
            stock=narration.stock(t, self._positions[self.step]),
            progress=self.progress,
            verdicts=self._verdicts(t, names),
            trouble=t.say(self.trouble) if self.trouble else "",
        )

    def _verdicts(self, t: Translator, names: PlayerNames) -> tuple[PlayerVerdict, ...]:
        if self._grades is None:
            return ()
        grades = list(self._grades.values())
        return tuple(
            verdict_on(t, self.hand, grades, seat, names.of(seat), seat == self.bottom)
            for seat in self._seats
        )
