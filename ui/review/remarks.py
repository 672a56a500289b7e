"""The coach's line at the end of a hand, and the mistakes that are kept to be tried again."""

from contextlib import suppress
from functools import partial

from gin import View
from gin.coach import Grade, decisions
from gin.coach.teaching import rule_behind
from gin.core.hand import Hand
from gin.core.header import Origin
from gin.core.message import Message, Problem
from gin.core.score_sheet import Standing
from storage.documents import study
from storage.replays import in_thread
from ui.table.controller import Controller
from ui.text.course_words import TITLES


class Remarks:
    def __init__(self, table: Controller) -> None:
        self._table = table
        self._seen: Hand | None = None
        if not (table.mode.script or table.mode.after_review):
            table.store.watch(self._wake)
            self._wake()

    def _wake(self) -> None:
        match = self._table.match
        if match.hand.result and match.hand != self._seen:
            self._seen = match.hand
            self._table.services.spawn(self._look_at(match.hand, match.standings()[-2]))

    async def _look_at(self, hand: Hand, before: Standing) -> None:
        table = self._table
        made = await in_thread(partial(decisions, hand, *before))
        own = {one.step: one for one in made if one.view.seat in table.store.seats}
        with suppress(Problem):  # nobody has asked for it
            errors = await table.services.workers.errors(list(own.values()))
            if worst := max(errors, key=lambda one: one.loss, default=None):
                table.remark_on(hand, _about(own[worst.step].view, worst))
            await keep_the_mistakes(table, hand, before, errors)


def _about(view: View, worst: Grade) -> Message:
    """It does not give the answer away."""
    if rule := rule_behind(view, worst.best, worst.played):
        return Message("Coach: “{rule}” would have saved {n} points.", rule=TITLES[rule], n=round(worst.loss))
    return Message("Coach: one move cost {n} points. Can you find a better one?", n=round(worst.loss))


async def keep_the_mistakes(table: Controller, hand: Hand, before: Standing, grades: list[Grade]) -> None:
    """Those that were made from this page become puzzles."""
    for seat in table.store.seats if table.match.header.origin is Origin.PLAYED else ():
        with suppress(Problem):  # the puzzles' page says so
            change = partial(study.Study.with_hand, hand=hand, before=before, seat=seat, grades=grades)
            await study.DOCUMENT.update(table.services.device, change)
