"""The dialogs of an import. They say what will change, and ask before anything is lost."""

import asyncio
import base64
import time
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import replace
from functools import partial
from typing import Any

from nicegui import html

from gin import Match, RecordError, dumps, loads
from gin.core.header import Origin
from gin.core.message import Message, Plural, Problem
from gin.core.result import without_secrets
from gin.core.rules import STANDARD
from gin.players.finished import filing_of
from storage.browser import bringing, preferences
from storage.browser.saves import COMPUTER, SAME_DEVICE
from storage.documents import days, grades, study
from storage.documents.belongings import Belongings
from storage.files import MAX_FILE_BYTES, check_start, read_packed_file
from storage.replays import in_thread
from ui.history.importing import Plan, carry_out, for_the_browser, plan_for
from ui.history.rival_saves import rival_saves, show_rivals
from ui.server.workers import Priority
from ui.shell.dialogs import close_dialogs, confirm, dialog
from ui.shell.feature import Features
from ui.shell.moving import Progress
from ui.shell.rules import show_rules
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, progress_bar


class ImportDialogs:
    def __init__(self, tab: Tab, done: Callable[[], Awaitable[None]]) -> None:
        self._tab, self._t = tab, tab.t
        self._done = done
        self._work: asyncio.Task[Any] | None = None
        tab.browser.listen("file", self._on_file)

    def _on_file(self, file: object) -> None:
        match file:
            case {"size": int(size), "head": head}:
                self._start(self._read(size, head))

    def _start(self, step: Coroutine[Any, Any, None]) -> None:
        """One step at a time: another file, or another answer, takes the place of the last."""

        async def explained() -> None:
            t = self._t
            try:
                await step
            except Problem as problem:
                with dialog(self._tab, t("This file cannot be imported")):
                    if isinstance(problem, RecordError):
                        html.p(t("Nothing was changed. The cause: {cause}.", cause=problem.message))
                    else:
                        html.p(t.say(problem.message))
                        html.p(t("Nothing was lost."))

        if self._work:
            self._work.cancel()
        self._work = self._tab.spawn(explained())
        self._work.add_done_callback(lambda _: step.close())

    def _progress(self, title: str, cancellable: bool = True) -> Progress:
        def cancel() -> None:
            if self._work:
                self._work.cancel()
            shown.close()

        with dialog(self._tab, title, closable=False) as shown:
            bar = progress_bar(title)
            if cancellable:
                button(self._t("Cancel"), cancel)
        return lambda done: described(bar, value=f"{done:.2f}")

    async def _read(self, size: int, head: object) -> None:
        try:
            start = base64.b64decode(head) if isinstance(head, str) else None
        except ValueError:
            start = None
        if start is None:
            raise RecordError("the file could not be read")
        check_start(start, size)
        tab = self._tab
        tab.site.count("files", tab.client.ip)
        progress = self._progress(self._t("Checking the file…"))
        with tab.workers.place_in("reviews"):
            packed = await tab.browser.packed("file", MAX_FILE_BYTES // 2, lambda done: progress(done / 2))
            found = await tab.workers.run(Priority.WAITED_FOR, read_packed_file, packed)
        if isinstance(found, str):
            match = await in_thread(lambda: loads(found))
            self._offer_match(match.with_header(replace(match.header, origin=Origin.IMPORTED)))
        else:
            await self._offer(await plan_for(tab, found, lambda done: progress((1 + done) / 2)))

    async def _offer(self, plan: Plan) -> None:
        tab, t, rivals = self._tab, self._t, await rival_saves(self._tab.browser, plan.differing)

        async def write(replacing: bool) -> None:
            new = await carry_out(tab, plan, replacing, self._progress(t("Importing…"), cancellable=False))
            close_dialogs(tab)
            added = Plural("{n} finished match is added.", "{n} finished matches are added.", new)
            tab.notify(f"{t('The backup is imported.')} {t.say(added)}")
            await self._done()

        def choice(label: str, replacing: bool, kind: str = "") -> None:
            button(label, lambda: self._start(write(replacing)), kind)

        adds = plan.belongings or plan.missing
        with dialog(
            tab, t("Import the backup?") if adds or plan.differing else t("Nothing to import")
        ) as offer:
            self._list(_gains(plan))
            if plan.differing:
                with html.div().classes("warning"):
                    html.p(t("Only if you choose to replace:"))
                    self._list(_losses(plan))
                show_rivals(t, rivals)
            elif not (adds or plan.unreadable):
                html.p(t("This browser already has everything in the backup."))
            with html.div().classes("list"):
                if adds:
                    choice(
                        t("Only add what is missing") if plan.differing else t("Import the backup"),
                        False,
                        "primary",
                    )
                if plan.differing:
                    choice(t("Replace with the backup's"), True)
                if adds or plan.differing:
                    button(t("Cancel"), offer.close)

    def _list(self, lines: list[Message]) -> None:
        with html.ul():
            for line in lines:
                html.li(self._t.say(line))

    def _offer_match(self, match: Match) -> None:
        t, (first, second) = self._t, match.scores
        with dialog(self._tab, t("Import a match")):
            html.p(t("Score {first}–{second}, hand {n}", first=first, second=second, n=match.number))
            if match.rules != STANDARD:
                show_rules(t, match.rules)
            with html.div().classes("list"):
                if match.finished_hands or match.winner:
                    finished = without_secrets(match)
                    label = t("Add its finished hands to the history")
                    button(label, lambda: self._start(self._archive(finished)), "primary")
                if not match.winner and self._tab.site.shared(Features).serves("/computer"):
                    for label, key in (
                        (t("Play on against the computer"), COMPUTER),
                        (t("Play on with two players here"), SAME_DEVICE),
                    ):
                        button(label, partial(lambda key: self._start(self._resume(match, key)), key))

    async def _archive(self, match: Match) -> None:
        tab = self._tab
        tab.device.space.check_for_newcomers()
        await tab.ledger.file(await in_thread(partial(filing_of, match, time.time())))
        close_dialogs(tab)
        tab.notify(self._t("The match is in the history."))
        await self._done()

    async def _resume(self, match: Match, key: str) -> None:
        tab, t = self._tab, self._t

        async def write() -> None:
            await carry_out(tab, plan, True, lambda done: None)
            tab.go("/computer" if key == COMPUTER else "/same-device")

        self._progress(t("Importing…"))
        plan = await for_the_browser(tab, {key: await in_thread(lambda: dumps(match))})
        if not plan.differing:
            return await write()
        lost = " ".join(map(t.say, _losses(plan)))
        rivals = partial(show_rivals, t, await rival_saves(tab.browser, plan.differing))
        return confirm(
            tab, t("Replace the saved match?"), lost, t("Replace"), lambda: self._start(write()), rivals
        )


def _gains(plan: Plan) -> list[Message]:
    brought, saves = plan.belongings or Belongings(), len(plan.missing.keys() & bringing.SAVES)
    counted = [
        Plural(
            "It has {n} finished match. What you have already is not counted twice.",
            "It has {n} finished matches. What you have already is not counted twice.",
            brought.matches,
        ),
        Plural("{n} match in progress is added.", "{n} matches in progress are added.", saves),
        Plural(
            "{n} item of the backup is damaged or from a newer version, and is left out.",
            "{n} items of the backup are damaged or from a newer version, and are left out.",
            plan.unreadable,
        ),
    ]
    whole = {
        Message("The backup's settings are used."): preferences.KEY in plan.missing,
        Message("Your puzzle progress is added."): study.DOCUMENT.key in brought.progress,
        Message("Your daily results are added."): days.DOCUMENT.key in brought.progress,
        Message("The grades of your matches are added."): grades.DOCUMENT.key in brought.progress,
        Message("Your seats and memberships on this server are added."): bool(brought.keys),
    }
    return [line for line in counted if line.facts["n"]] + [
        line for line, applies in whole.items() if applies
    ]


def _losses(plan: Plan) -> list[Message]:
    lines = [Message("This browser's settings are replaced.")] if preferences.KEY in plan.differing else []
    if saves := len(plan.differing.keys() & bringing.SAVES):
        replaced = Plural(
            "{n} match in progress in this browser is replaced.",
            "{n} matches in progress in this browser are replaced.",
            saves,
        )
        lines.insert(0, replaced)
    return lines
