"""A finished hand under review: its mistakes one at a time, or every step with both hands open."""

from collections.abc import Sequence

from gin import Match, Move, View
from gin.coach import Grade, decisions
from gin.core.message import Message
from gin.core.rules import Seat
from gin.core.view import view_of
from ui.analysis.choice import Choice
from ui.review.retry import Retry, Stage
from ui.review.screen import Part
from ui.review.verdict import Account


class Review:
    def __init__(self, match: Match, number: int, bottom: Seat, learners: Sequence[Seat]) -> None:
        """`match` holds finished hands only. This replays the hand, so it takes a while for a long one."""
        self.match, self.number, self.bottom = match, number, bottom
        self.hand = match.hands[number - 1]
        self.standings = match.standings()
        self.decisions = decisions(self.hand, *self.standings[number - 1])
        self.positions = self.hand.positions()
        self.step = len(self.hand.moves)
        self.part: Part | None = None  # of the whole hand. None while the mistakes are shown
        self.holdings = False  # whether the opponent's probable cards are shown
        self.shows_all = False  # moves with their values
        self.progress = 0.0
        self.trouble: Message | None = None
        self.grades: dict[int, Grade] | None = None  # by step
        self.accounts: dict[int, Account] = {}  # of the hands that are graded, by number
        self.mistakes: list[int] = []  # the learners', as steps, the costliest first
        self.choice: Choice | None = None  # at this step
        self.retry: Retry | None = None
        self.choosers = {one.step: one.view.seat for one in self.decisions}  # by step
        self.choosers |= {
            step: event.seat for step, event in enumerate(self.hand.log) if step in self.hand.hinted
        }
        self._learners = learners
        self._wanted: tuple[int | None, Stage] = None, Stage.TRY  # the mistake to show, once it is graded

    @property
    def place(self) -> str:
        """As the address has it."""
        if self.part:
            return f"{self.number}-{self.step}"
        step, stage = (self.step, self.retry.stage) if self.retry else self._wanted
        return str(self.number) if step is None else f"{self.number}-{step}-{stage}"

    def view_at(self, step: int) -> View:
        """Of the player in turn."""
        hand = self.positions[step]
        return view_of(hand, hand.turn, *self.standings[self.number - 1])

    def go_to_mistake(self, step: int | None, stage: Stage = Stage.TRY) -> None:
        """The costliest, unless there is one at that step."""
        self._wanted, self.part = (step, stage), None
        if self.grades and self.mistakes:
            self.step, stage = (step, stage) if step in self.mistakes else (self.mistakes[0], Stage.TRY)
            self.retry = Retry(self.view_at(self.step), self.grades[self.step], stage)
            self.choice, self._wanted = self.retry.choice, (self.step, stage)

    @property
    def next_mistake(self) -> int | None:
        """After the one that was last shown."""
        last = self._wanted[0]
        later = self.mistakes[self.mistakes.index(last) + 1 :] if last in self.mistakes else self.mistakes
        return later[0] if later else None

    def attempt(self, move: Move) -> None:
        if self.retry:
            self.retry.attempt(move)

    def give_up(self) -> None:
        if self.retry:
            self.retry.stage = Stage.ANSWER

    def show_all(self) -> None:
        self.shows_all = True
        self.go(self.step, Part.MOVE)

    def turn_to(self, part: Part) -> None:
        self.part = part

    def show_holdings(self, shown: bool) -> None:
        self.holdings = shown

    def ask(self, what: str) -> None:
        if self.choice:
            self.choice.ask(what)
            self.part = self.part and Part.MOVE

    def go(self, step: int | None, part: Part | None = None) -> None:
        self.part, self.retry, last = part or self.part or Part.HAND, None, len(self.hand.moves)
        self.step = last if step is None else max(0, min(step, last))
        grade = (self.grades or {}).get(self.step)
        self.choice = Choice(self.view_at(self.step), grade, self.shows_all) if grade else None

    @property
    def seat_on_screen(self) -> Seat:
        """Whose decision is being looked at; the near player, while none is."""
        return self.choosers.get(self.step, self.bottom) if self._looks_at_a_move else self.bottom

    @property
    def _looks_at_a_move(self) -> bool:
        return bool(self.step or self.retry or self.part is Part.MOVE)

    def question(self, seat: Seat) -> int | None:
        """The step that a friend is asked about: this seat's decision on the screen, or its costliest."""
        own = [step for step, whose in self.choosers.items() if whose == seat]
        if self.step in own and self._looks_at_a_move:
            return self.step
        losses = {step: one.loss for step, one in (self.grades or {}).items()}
        return max(own, key=lambda step: losses.get(step, 0), default=None)

    def set_grades(self, grades: list[Grade], lucky: float) -> None:
        self.grades = {grade.step: grade for grade in grades}
        self.accounts[self.number] = Account.of(self.hand, grades, self.bottom, lucky)
        errors = [one for one in grades if one.is_error and one.seat in self._learners]
        self.mistakes = [one.step for one in sorted(errors, key=lambda one: -one.loss)]
        if self.part:
            self.go(self.step)
        else:
            self.go_to_mistake(*self._wanted)
