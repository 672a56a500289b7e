"""One player at the puzzles: it chooses the next one, takes the answer, and gives a screen."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from gin import Move
from gin.coach import Grade, assess
from gin.coach.puzzles import Puzzle, Theme, right_moves, themes_under
from gin.core.message import Message, Problem
from gin.core.rules import STANDARD, Rules
from gin.core.table import Refusal
from storage.documents.study import DOCUMENT, Study
from storage.store import StoreError
from ui.analysis.choice import Choice
from ui.analysis.position_screen import position_screen, question_screen, take_questions
from ui.study.collecting import collect
from ui.study.puzzle_book import PuzzleBook
from ui.table.buttons import buttons_in
from ui.table.commands import KEYS, Act, AtPosition, Command
from ui.table.dispatcher import Dispatcher
from ui.table.screen import Additions, Screen
from ui.table.services import Services
from ui.text import Translator

_QUESTIONS = {
    Theme.PILE: Message("Which pile?"),
    Theme.DISCARD: Message("Which discard?"),
    Theme.SAFETY: Message("Which discard is safe?"),
    Theme.KNOCK: Message("Knock or wait?"),
}
_APART = 1000  # positions between two puzzles, so that the board never takes them for one hand


class NextPuzzle(AtPosition):
    pass


_ONWARDS: dict[str, Command] = {"next hand": NextPuzzle()}  # as the key N sends it


class Searching(NamedTuple):
    progress: float
    trouble: Message | None = None


class Asking(NamedTuple):
    puzzle: Puzzle
    number: int | None  # None for one of the player's own
    question: Message


class Explaining(NamedTuple):
    puzzle: Puzzle
    choice: Choice


class Drill:
    def __init__(
        self,
        t: Translator,
        services: Services,
        book: PuzzleBook,
        theme: Theme | None,
        dispatcher: Dispatcher,
        show: Callable[[Screen], None],
    ) -> None:
        self.state: Searching | Asking | Explaining = Searching(0)
        self.study = Study(format=1)
        self.position = 0
        self._t, self._services, self._book, self._theme, self._show = t, services, book, theme, show
        self._collected = self._complained = False
        self._preparing: asyncio.Task[Any] | None = None
        self._busy = asyncio.Lock()
        dispatcher.on(Act, self._answer)
        dispatcher.on(NextPuzzle, lambda command: self.go_on(command.position))
        take_questions(dispatcher, self._explained, self.refresh)

    async def go_on(self, position: int) -> None:
        if position != self.position or self._busy.locked() or isinstance(self.state, Asking):
            return
        async with self._busy:
            self._progress(0)
            try:
                state = await self._own_mistake() or await self._generated()
            except Problem as problem:
                self._enter(Searching(0, problem.message))
                return
            finally:
                if self._preparing:  # only now, or what it had begun would be lost
                    self._preparing.cancel()
            self._enter(state)
            self._preparing = self._services.spawn(self._prepare(state))

    async def _answer(self, command: Act) -> None:
        state, move, is_due = self.state, command.action, command.position == self.position
        if self._busy.locked() or not (is_due and isinstance(state, Asking) and isinstance(move, Move)):
            return
        state.puzzle.hand.play(move)
        async with self._busy:
            grade: Grade = await self._services.workers.think(assess, state.puzzle.view, move)
            right = move in right_moves(grade.options)
            await self._note(
                partial(
                    Study.answered, puzzle=state.puzzle, number=state.number, right=right, now=time.time()
                )
            )
            self._enter(Explaining(state.puzzle, Choice(state.puzzle.view, grade)))

    def _explained(self) -> Choice | None:
        return self.state.choice if isinstance(self.state, Explaining) else None

    async def _note(self, change: Callable[[Study], Study] = lambda same: same) -> None:
        """Without storage the puzzles go on, for as long as the page lives."""
        try:
            self.study = await DOCUMENT.update(self._services.device, change)
        except StoreError as problem:
            self.study, self._collected = change(self.study), True
            if not self._complained:
                self._complained = True
                self._services.complain(problem)

    async def _own_mistake(self) -> Asking | None:
        await self._note()
        while (mistake := self.study.due(self._theme, time.time())) or not self._collected:
            if mistake is None:
                await self._collect()
            elif (puzzle := mistake.puzzle()) and (
                mistake.missed or await self._book.holds(puzzle, self._progress)
            ):
                lead = Message("Once more") if mistake.missed else Message("From your games")
                return Asking(
                    puzzle, None, Message("{first}: {second}", first=lead, second=_QUESTIONS[puzzle.theme])
                )
            else:
                await self._note(partial(Study.without, mistake=mistake))
        return None

    async def _collect(self) -> None:
        """Until a mistake is due."""
        with suppress(StoreError):
            async for latest in collect(self._services, self._progress):
                self.study = latest
                if latest.due(self._theme, time.time()):
                    return
        self._collected = True

    @property
    def _rules(self) -> Rules:
        return self._services.preferences.chosen_rules or STANDARD

    def _next_in_the_book(self, served: Mapping[Theme, int]) -> tuple[Theme, int]:
        themes = themes_under(self._rules)
        if self._theme and self._theme not in themes:
            raise Refusal(
                "Under your rules only gin ends a hand, so there is no such choice. Choose another theme."
            )
        theme = self._theme or themes[sum(served.values()) % len(themes)]
        return theme, served.get(theme, 0)

    async def _generated(self) -> Asking:
        theme, number = self._next_in_the_book(self.study.served)
        return Asking(
            await self._book.puzzle(self._rules, theme, number, self._progress),
            number,
            _QUESTIONS[theme],
        )

    async def _prepare(self, state: Asking) -> None:
        """The next puzzle, while the player thinks about this one."""
        study = self.study.answered(state.puzzle, state.number, True, time.time())
        with suppress(Problem):
            while mistake := study.due(self._theme, time.time()):
                if mistake.missed or ((puzzle := mistake.puzzle()) and await self._book.holds(puzzle, None)):
                    return
                study = study.without(mistake)
            await self._book.puzzle(self._rules, *self._next_in_the_book(study.served), None)

    def _progress(self, done: float) -> None:
        self.state = Searching(done)
        self.refresh()

    def _enter(self, state: Searching | Asking | Explaining) -> None:
        self.state = state
        self.position += _APART
        self.refresh()

    def refresh(self) -> None:
        t, bar = self._t, (buttons_in(self._t).menu,)
        match self.state:
            case Searching(_, trouble):
                status = t.say(trouble) if trouble else t("Finding a puzzle, and playing it out…")
                self._show(Screen(status=status, bar=bar, commands=(_ONWARDS,)))
            case Asking(puzzle, _, question):
                self._show(question_screen(t, puzzle.view, t.say(question), self.position))
            case Explaining(_, choice):
                right = choice.grade.played in right_moves(choice.grade.options)
                news = t("✓ Right!") if right else t("✗ Not quite. This one will come back.")
                added = Additions(buttons=bar, commands=_ONWARDS | KEYS)
                self._show(position_screen(t, choice, self.position, added, news))
