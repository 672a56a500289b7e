"""Importing a record or a backup. Nothing is replaced without a question."""

import time
from collections.abc import Awaitable, Callable

from gin import Match, RecordError, dumps
from gin._message import Plural
from storage import history
from storage.browser import COMPUTER, SAME_DEVICE
from storage.imports import MAX_FILE_BYTES, Backup, file_too_large, read_import
from ui.tab import Tab
from ui.widgets import box, button, confirm, dialog, text


class Importer:
    def __init__(self, tab: Tab, done: Callable[[], Awaitable[None]]) -> None:
        self._tab = tab
        self._done = done
        self._reading = False
        tab.browser.listen("file", lambda size: isinstance(size, int) and tab.spawn(self._read(size)))

    async def _read(self, size: int) -> None:
        tab, t = self._tab, self._tab.t
        if self._reading:
            return
        self._reading = True
        try:
            if size > MAX_FILE_BYTES:
                raise file_too_large()
            found = read_import(await tab.browser.chosen_file(size))
        except RecordError as error:
            with dialog(tab, t("This file cannot be imported")):
                text("p", t("Nothing was changed. The cause: {cause}.", cause=error.message))
            return
        finally:
            self._reading = False
        if isinstance(found, Backup):
            await self._offer_backup(found)
        else:
            self._offer_match(found)

    def _offer_match(self, match: Match) -> None:
        tab, t = self._tab, self._tab.t
        with dialog(tab, t("Import a match")) as offer:

            async def archive(finished: Match) -> None:
                offer.close()
                entry = history.entry_of(finished, "imported", 1, "", time.time())
                # By the whole record: a later export of the same match may hold more hands.
                key = history.key_of(finished) + ("" if finished.winner else f"-{finished.number}")
                if await tab.browser.archive(key, entry):
                    tab.notify(t("The match is in the history."))
                else:
                    tab.notify(t("There is no room to add this match to the history."))
                await self._done()

            text(
                "p",
                t(
                    "Score {first}–{second}, hand {n}",
                    first=match.scores[0],
                    second=match.scores[1],
                    n=match.number,
                ),
            )
            with box("list"):
                if finished := match.without_open_hand():
                    button(
                        t("Add its finished hands to the history"),
                        lambda: tab.spawn(archive(finished)),
                        "primary",
                    )
                if not match.winner:
                    button(
                        t("Play on against the computer"), lambda: tab.spawn(self._resume(match, COMPUTER))
                    )
                    button(
                        t("Play on with two players here"),
                        lambda: tab.spawn(self._resume(match, SAME_DEVICE)),
                    )

    async def _resume(self, match: Match, key: str) -> None:
        tab, t, record = self._tab, self._tab.t, dumps(match)

        async def write() -> None:
            await tab.browser.write(key, record)
            tab.go("/computer" if key == COMPUTER else "/same-device")

        if await tab.browser.would_replace(key, record):
            question = t("This browser has a saved match in that mode. The imported one takes its place.")
            confirm(tab, t("Replace the saved match?"), question, t("Replace"), lambda: tab.spawn(write()))
        else:
            await write()

    async def _offer_backup(self, backup: Backup) -> None:
        tab, t = self._tab, self._tab.t
        # The history is only added to, and within its limits; everything else takes its key.
        others = {key: value for key, value in backup.items.items() if not key.startswith(history.PREFIX)}
        clashes = [key for key, value in others.items() if await tab.browser.would_replace(key, value)]

        async def write(replace: bool) -> None:
            for key, value in others.items():
                if replace or key not in clashes:
                    await tab.browser.write(key, value)
            kept = [
                await tab.browser.archive(key, value)
                for key, value in backup.items.items()
                if key not in others
            ]
            report = [t("The backup is imported.")]
            report += [] if all(kept) else [t("Part of the history did not fit.")]
            report += [t("A save in it cannot be read, and was set aside.")] if backup.set_aside else []
            tab.notify(" ".join(report))
            await self._done()

        if not clashes:
            await write(replace=False)
            return
        with dialog(tab, t("Import the backup?")) as offer:

            def decide(replace: bool) -> None:
                offer.close()
                tab.spawn(write(replace))

            one = Plural(
                "{n} saved match, seat or setting in this browser differs from the backup.",
                "{n} saved matches, seats or settings in this browser differ from the backup.",
                len(clashes),
            )
            text("p", t.say(one))
            with box("list"):
                button(t("Replace with the backup's"), lambda: decide(True), "primary")
                button(t("Only add what is missing"), lambda: decide(False))
                button(t("Cancel"), offer.close)
