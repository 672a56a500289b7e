"""Reviews at one table: it takes their commands, covers the game with them, and has the hands graded."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from gin.coach import decisions
from gin.core.hand import Hand
from gin.core.message import Problem
from storage.replays import in_thread
from ui.analysis.asking import Answer
from ui.analysis.choice import Ask, ShowAll
from ui.review.commands import Do, GoToMistake, GoToStep, ShowHoldings, ShowPart, StepBy
from ui.review.remarks import Remarks, keep_the_mistakes
from ui.review.retry import Stage
from ui.review.review import Review
from ui.review.review_screen import review_screen
from ui.review.screen import Part
from ui.review.verdict import Account
from ui.review.whole_hand import position_of
from ui.table.commands import Command, Leave, OpenReview
from ui.table.controller import Controller
from ui.table.screen import Button, Notice, Priority, Screen

C = TypeVar("C", bound=Command)


class _Cover(NamedTuple):
    review: Review
    table: Controller

    @property
    def number(self) -> int:
        return self.review.number

    @property
    def hand(self) -> Hand:
        return self.review.hand

    def screen(self, behind: Screen) -> Screen:
        t, table = self.table.t, self.table
        title = behind.board.get("title", "") if table.mode.live and not table.store.pause else ""
        back = Button("close", t("To the game"), Do.CLOSE)
        notice = (
            Notice(Priority.OFFER, text, (back,))
            if table.mode.live and (text := self._wanted(behind) or title)
            else None
        )
        screen = review_screen(self.review, t, table.names)
        board = screen.board | {"title": title, "covers": not table.mode.after_review}
        return screen._replace(board=board, notice=notice)

    def _wanted(self, behind: Screen) -> str:
        """What the running table has to say to a player who is not looking at it."""
        if self.table.store.pause:
            return behind.status
        if behind.notice and behind.notice.priority <= Priority.OFFER:
            return behind.notice.text
        return behind.ending.headline if self.table.match.header.resigned else ""


class Reviewer:
    def __init__(self, table: Controller) -> None:
        self.review: Review | None = None
        self._table, self._services = table, table.services
        self._between_hands = False  # when it was opened
        self._grading: asyncio.Task[Any] | None = None
        table.has_reviews = True
        table.store.watch(self._make_way)
        table.dispatcher.on(OpenReview, self._open)
        table.dispatcher.when(Do.CLOSE, self._close)
        table.dispatcher.when(Do.GRADE_AGAIN, self._grade_again)
        self._on(GoToStep, lambda review, command: review.go(command.step, command.part))
        self._on(StepBy, lambda review, command: review.go(review.step + command.steps))
        self._on(ShowPart, lambda review, command: review.turn_to(command.part))
        self._on(ShowHoldings, lambda review, command: review.show_holdings(command.shown))
        self._on(Ask, lambda review, command: review.ask(command.what))
        self._on(ShowAll, lambda review, _: review.show_all())
        self._on(GoToMistake, lambda review, command: review.go_to_mistake(command.step))
        self._on(Answer, self._take_the_answer)
        table.dispatcher.when(Do.GIVE_UP, partial(self._change, Review.give_up))
        self.remarks = Remarks(table)

    def _on(self, kind: type[C], change: Callable[[Review, C], None]) -> None:
        self._table.dispatcher.on(kind, lambda command: self._change(lambda review: change(review, command)))

    def _change(self, change: Callable[[Review], None]) -> None:
        if review := self.review:
            change(review)
            self._grade(review)

    def _take_the_answer(self, review: Review, answer: Answer) -> None:
        if answer.position == position_of(review):
            review.attempt(answer.move)

    async def _open(self, command: OpenReview) -> None:
        match, seat = self._table.match, self._table.seat
        finished = match.without_open_hand()
        if not (finished and 1 <= (number := command.number or finished.number) <= finished.number):
            return
        review = await in_thread(lambda: Review(finished, number, seat, self._table.store.seats))
        if command.step is None or command.stage:
            review.go_to_mistake(command.step, Stage(command.stage or Stage.TRY))
        else:
            review.go(command.step)
        if (before := self.review) and (before.match.header, before.bottom) == (match.header, seat):
            review.accounts, review.holdings = before.accounts, before.holdings
            review.shows_all = before.shows_all
        self._between_hands = match.turn is None
        self._show(review)
        self._grade(review)

    async def _close(self) -> None:
        if path := self._table.mode.after_review:
            await self._table.dispatcher.run(Leave(path))
        elif self.review:
            self._show(None)

    def _make_way(self) -> None:
        """For the hand that the other player has dealt."""
        if self.review and self._between_hands and self._table.match.turn:
            self._show(None)

    def _show(self, review: Review | None) -> None:
        if self._grading:
            self._grading.cancel()
        self.review, self._grading = review, None
        self._table.cover_with(_Cover(review, self._table) if review else None)

    def _grade_again(self) -> None:
        if review := self.review:
            review.trouble = None
            self._grade(review)

    def _grade(self, review: Review) -> None:
        """Whatever the review lacks, unless that is under way or has failed."""
        if not review.trouble and _lacking(review) and (self._grading is None or self._grading.done()):
            review.progress = 0
            self._grading = self._services.spawn(self._grade_what_it_lacks(review))
        self._table.redraw()

    async def _grade_what_it_lacks(self, review: Review) -> None:
        def progress(done: float) -> None:
            review.progress = done
            self._table.redraw()

        workers = self._services.workers
        try:
            while number := _lacking(review):
                if review.grades is None:
                    grades = await workers.grade(review.decisions, progress)
                    review.set_grades(grades, await workers.luck(review.hand, review.bottom))
                    before = review.standings[review.number - 1]
                    self._services.spawn(keep_the_mistakes(self._table, review.hand, before, grades))
                else:
                    hand = review.match.hands[number - 1]
                    made = await in_thread(partial(decisions, hand, *review.standings[number - 1]))
                    grades, luck = await workers.grade(made), await workers.luck(hand, review.bottom)
                    review.accounts[number] = Account.of(hand, grades, review.bottom, luck)
                progress(len(review.accounts) / review.match.number)
        except Problem as problem:
            review.trouble = problem.message
            self._table.redraw()


def _lacking(review: Review) -> int | None:
    """The number of a hand that must be graded."""
    if review.grades is None:
        return review.number
    others = range(1, review.match.number + 1) if review.part is Part.MATCH else ()
    return next((number for number in others if number not in review.accounts), None)
