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
from storage.browser import history
from storage.browser.imports import Backup, check_start
from storage.browser.items import Kind
from storage.browser.merge import Changes, Plan
from storage.browser.saves import COMPUTER, SAME_DEVICE
from storage.replays import in_thread
from storage.store import StoreError
from ui.history.importer import Importer, Progress
from ui.history.rival_saves import rival_saves, show_rivals
from ui.shell.dialogs import close_dialogs, confirm, dialog
from ui.shell.feature import Features
from ui.shell.rules import show_rules
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, progress_bar


class ImportDialogs:
    def __init__(self, tab: Tab, done: Callable[[], Awaitable[None]]) -> None:
        self._tab, self._t = tab, tab.t
        self._done = done
        self._importer = Importer(tab.browser, tab.workers)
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
                        html.p(t("Nothing was changed."))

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
        progress = self._progress(self._t("Checking the file…"))
        found = await self._importer.read(lambda done: progress(done / 4))
        if isinstance(found, Backup):
            await self._offer_backup(
                found, await self._importer.plan(found.items, lambda n: progress((1 + 3 * n) / 4))
            )
        else:
            match = await in_thread(lambda: loads(found))
            self._offer_match(match.with_header(replace(match.header, origin=Origin.IMPORTED)))

    async def _offer_backup(self, backup: Backup, plan: Plan, outdated: bool = False) -> None:
        t, rivals = self._t, await rival_saves(self._tab.browser, plan.replacing)

        async def write(changes: Changes) -> None:
            if not await self._importer.write(changes, self._progress(t("Importing…"), cancellable=False)):
                progress = self._progress(t("Checking the file…"))
                await self._offer_backup(
                    backup, await self._importer.plan(backup.items, progress), outdated=True
                )
                return
            close_dialogs(self._tab)
            self._tab.browser.tell("backupImported")
            await self._done()

        def choice(label: str, changes: Changes, kind: str = "") -> None:
            button(label, lambda: self._start(write(changes)), kind)

        possible = plan.harmless.texts or plan.replacing
        with dialog(self._tab, t("Import the backup?") if possible else t("Nothing to import")) as offer:
            if outdated:
                html.p(t("A game in another tab has moved on, so please check this again.")).classes(
                    "warning"
                )
            if gains := _gains(plan):
                self._list(gains)
            elif not possible:
                html.p(t("This browser already has everything in the backup."))
            if plan.replacing:
                with html.div().classes("warning"):
                    html.p(t("Only if you choose to replace:"))
                    self._list(_losses(plan.replacing))
                show_rivals(t, rivals)
            with html.div().classes("list"):
                if plan.harmless.texts:
                    label = t("Only add what is missing") if plan.replacing else t("Import the backup")
                    choice(label, plan.harmless, "primary")
                if plan.replacing:
                    choice(t("Replace with the backup's"), plan.replacing)
                if possible:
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
        tab, t = self._tab, self._t
        key, entry = (
            history.PREFIX + match.header.id,
            await in_thread(lambda: history.entry_of(match, "imported", time.time()).text),
        )

        async def done() -> None:
            tab.notify(t("The match is in the history."))
            await self._done()

        await self._put(key, entry, (t("Make room for this match?"), t("Delete and import")), done)

    async def _resume(self, match: Match, key: str) -> None:
        t = self._t

        async def done() -> None:
            self._tab.go("/computer" if key == COMPUTER else "/same-device")

        record = await in_thread(lambda: dumps(match))
        await self._put(key, record, (t("Replace the saved match?"), t("Replace")), done)

    async def _put(
        self, key: str, value: str, question: tuple[str, str], done: Callable[[], Awaitable[None]]
    ) -> None:
        """Import one item. `question` is the title and the answer, should something have to give way."""
        t = self._t

        async def write(changes: Changes) -> None:
            if not await self._importer.write(changes, lambda done: None):
                raise StoreError("A game in another tab has moved on. Choose the file again.")
            close_dialogs(self._tab)
            await done()

        plan = await self._importer.plan({key: value}, self._progress(t("Importing…")))
        if replacing := plan.replacing:
            lost = " ".join(t.say(line) for line in _losses(replacing))
            rivals = partial(show_rivals, t, await rival_saves(self._tab.browser, replacing))
            confirm(self._tab, question[0], lost, question[1], lambda: self._start(write(replacing)), rivals)
        elif plan.harmless.left_out or plan.unreadable:
            raise RecordError("there is no room for it in the history")
        else:
            await write(plan.harmless)


def _gains(plan: Plan) -> list[Message]:
    changes = plan.harmless
    added, out = changes.added, changes.left_out
    lines = [
        Plural("{n} finished match is added.", "{n} finished matches are added.", added[Kind.MATCH]),
        Plural("{n} match in progress is added.", "{n} matches in progress are added.", added[Kind.SAVE]),
        Plural(
            "{n} earlier match is added to your statistics.",
            "{n} earlier matches are added to your statistics.",
            added[Kind.TOTALS],
        ),
        Plural(
            "{n} match is added to the tallies.", "{n} matches are added to the tallies.", added[Kind.TALLIES]
        ),
        Plural("{n} online seat is added.", "{n} online seats are added.", added[Kind.SEAT]),
        Plural(
            "{n} other item is added.",
            "{n} other items are added.",
            added[Kind.OTHER] + added[Kind.PLAYER_ID],
        ),
        Plural(
            "{n} damaged item in this browser is repaired.",
            "{n} damaged items in this browser are repaired.",
            changes.repaired,
        ),
        Plural(
            "{n} finished match is left out, because the history is full.",
            "{n} finished matches are left out, because the history is full.",
            out,
        ),
        Plural(
            "{n} item of the backup is damaged or from a newer version, and is left out.",
            "{n} items of the backup are damaged or from a newer version, and are left out.",
            plan.unreadable,
        ),
    ]
    whole = {
        Kind.SETTINGS: Message("The backup's settings are used."),
        Kind.STUDY: Message("Your puzzle progress is added."),
        Kind.DAYS: Message("Your daily results are added."),
        Kind.CLUBS: Message("Your memberships of clubs are added."),
        Kind.GRADES: Message("The grades of your matches are added."),
    }
    unmerged = {
        Kind.TALLIES: Message("The tallies do not fit beside this browser's own, and are left out."),
        Kind.STUDY: Message("The puzzle progress is left out, since this browser's is from a newer version."),
        Kind.DAYS: Message("The daily results are left out, since this browser's are from a newer version."),
        Kind.GRADES: Message("The grades are left out, since this browser's are from a newer version."),
        Kind.CLUBS: Message("The memberships are left out, since this browser's are from a newer version."),
    }
    return [
        *(line for kind, line in whole.items() if added[kind]),
        *(line for line in lines if line.facts["n"]),
        *(line for kind, line in unmerged.items() if kind in changes.unmerged),
    ]


def _losses(changes: Changes) -> list[Message]:
    replaced = changes.replaced
    lines = [
        Plural(
            "{n} match in progress in this browser is replaced.",
            "{n} matches in progress in this browser are replaced.",
            replaced[Kind.SAVE],
        ),
        Plural(
            "{n} online seat of this browser is replaced.",
            "{n} online seats of this browser are replaced.",
            replaced[Kind.SEAT],
        ),
        Plural(
            "{n} finished match in this browser, the oldest, is deleted to make room.",
            "{n} finished matches in this browser, the oldest, are deleted to make room.",
            changes.deleted,
        ),
    ]
    settings = [Message("This browser's settings are replaced.")] if replaced[Kind.SETTINGS] else []
    return [*(line for line in lines if line.facts["n"]), *settings]
