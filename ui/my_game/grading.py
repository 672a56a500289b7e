"""Grading a finished match, behind every player who is waiting."""

from collections.abc import Mapping

from gin import Match
from gin.coach.habits import Habit
from gin.coach.report import Marked, unaided_hands, with_luck
from gin.coach.review import MISTAKE_FROM
from gin.core.rules import SEATS
from storage.documents.grades import Example, Graded, Grades, key_for
from ui.server.workers import Priority
from ui.shell.tab import Tab


def _examples(match: Match, marked: Mapping[int, Marked]) -> tuple[Example, ...]:
    slips = [
        Example(habit, number, step, round(10 * loss), match.hands[number - 1].moves[step].text)
        for number, one in marked.items()
        for step, loss, habit in one.report.slips
        if habit and loss >= MISTAKE_FROM
    ]
    return tuple({one.habit: one for one in sorted(slips, key=lambda one: one.tenths)}.values())


def _graded(match: Match, marked: Mapping[int, Marked], finished: float, name: str | None) -> Graded:
    hands = [[luck, one.shortfall, *map(one.cost_of, Habit)] for one, luck in marked.values()]
    tenths = tuple(tuple(round(10 * points) for points in hand) for hand in hands)
    return Graded(int(finished), name, "", tenths, _examples(match, marked))


async def grade(tab: Tab, match_id: str) -> Grades:
    """Against the computer, the ledger also gets the accuracy, which a milestone needs. Raises a Problem."""
    finished, match = await tab.ledger.replay(match_id, waited_for=False)
    own, found = finished.own_seat, {}
    for seat in (own,) if own else SEATS:
        marked = {
            number: await tab.workers.run(Priority.BACKGROUND, with_luck, hand, before, seat)
            for number, hand, before in unaided_hands(match, seat)
        }
        name = None if own else finished.names[seat - 1]
        found[key_for(match_id, seat)] = _graded(match, marked, finished.finished, name)
    if finished.level and (decisions := sum(one.report.decisions for one in marked.values())):
        marks = sum(one.report.marks for one in marked.values())
        await tab.ledger.note_the_accuracy(match_id, min(100, marks / decisions))
    return found
