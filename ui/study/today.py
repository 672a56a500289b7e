"""The daily deals and the player's own mistakes, for the start page."""

import time
from contextlib import suppress

from gin.coach.daily import DEALS
from storage.documents import days, study
from storage.store import StoreError
from ui.shell.feature import Suggestion
from ui.shell.tab import Tab
from ui.study.daily_result import streak_in_words


async def suggestions(tab: Tab) -> list[Suggestion]:
    """Their own pages say what is wrong with progress that cannot be read."""
    t, today, about, waiting = tab.t, tab.now.date(), [""], False
    with suppress(StoreError):
        results = await days.DOCUMENT.update(tab.device)
        done = len(results.days[today].results) if today in results.days else 0
        about = [t("{n} of {all} played", n=done, all=DEALS), *streak_in_words(t, results.streak(today))]
    with suppress(StoreError):
        waiting = bool((await study.DOCUMENT.update(tab.device)).due(None, time.time()))
    return [
        Suggestion(t("Daily deals"), " · ".join(about), "/daily"),
        Suggestion(t("Your mistakes"), t("Try them again"), "/puzzles")
        if waiting
        else Suggestion(t("Puzzles"), t("One decision at a time"), "/puzzles"),
    ]
