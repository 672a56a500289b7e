"""The lessons: for each rule its worth, and positions on which it and Expert agree."""

import json
from functools import cache
from importlib import resources
from typing import NamedTuple

from gin.coach.course import ALL, Rule, moves_by
from gin.coach.figures import Corner
from gin.coach.habits import Habit
from gin.coach.position import Typed
from gin.coach.teaching import counted, separating
from gin.core.legality import Phase
from gin.core.message import Message
from gin.core.moves import DISCARDS, Move
from gin.core.view import View

QUESTIONS = 5  # after the example
# Of 100 matches against Hard, from tests.bench.course.
WINS = 61
WINS_WITHOUT = {Rule.MELD: 56, Rule.OUTS: 20, Rule.SAFE: 56, Rule.HIGH: 59, Rule.KNOCK: 42}
FOR_THE_HABIT = {
    Habit.KNOCKS_EARLY: Rule.KNOCK,
    Habit.KNOCKS_LATE: Rule.KNOCK,
    Habit.TAKES_READILY: Rule.MELD,
    Habit.TAKES_SELDOM: Rule.MELD,
    Habit.FEEDS: Rule.SAFE,
    Habit.HOLDS_HIGH: Rule.HIGH,
}


class Exercise(NamedTuple):
    rule: Rule
    view: View

    @property
    def right(self) -> Move:
        return moves_by(self.view)[0]

    @property
    def lure(self) -> Move:
        """What a player without the rule does, or else the only other kind of move."""
        if (unruled := moves_by(self.view, ALL - {self.rule})[0]) != self.right:
            return unruled
        if self.view.phase is Phase.DISCARD and unruled.card:
            return DISCARDS[unruled.card]
        return next(move for move in self.view.legal_moves if move != unruled)

    @property
    def choices(self) -> list[Move]:
        """The lesson on knocking asks only whether to."""
        if self.rule is Rule.KNOCK:
            return sorted([self.right, self.lure], key=str, reverse=True)
        return list(self.view.legal_moves)

    @property
    def rules_so_far(self) -> list[Rule]:
        return list(Rule)[: list(Rule).index(self.rule) + 1]

    def reason(self, answer: Move) -> Message:
        """It sets the right card against the one that was tapped."""
        view, right = self.view, self.right
        if self.rule in (Rule.MELD, Rule.KNOCK) or answer == right:
            return counted(view, self.rule, right, self.lure)
        if rule := separating(view, right, answer, self.rules_so_far):
            return counted(view, rule, right, answer)
        assert answer.card
        in_a_meld = Message("{card} is in a meld.", card=Corner(answer.card))
        return Message("{first} {second}", first=in_a_meld, second=counted(view, self.rule, right, self.lure))


@cache
def exercises(rule: Rule) -> list[Exercise]:
    """The example first. `python -m scripts.lessons` finds them."""
    typed = json.loads(resources.files("gin.coach").joinpath("lessons.json").read_bytes())[rule]
    return [Exercise(rule, Typed(**one).position().view) for one in typed]
