"""The history page: finished matches, tallies and import."""

from urllib.parse import quote

from nicegui import html

from gin.core.header import Header
from gin.core.message import Plural
from gin.core.rules import other
from gin.players.finished import Ending, FinishedMatch, Kind, rules_in
from storage.live.device import NO_COOKIES
from ui.history.import_dialogs import ImportDialogs
from ui.history.tallies import TalliesPanel
from ui.shell.export import export
from ui.shell.feature import Features
from ui.shell.moving import about_what_is_left, left_behind
from ui.shell.sections import Paged
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, entry, label, link_button, page_frame
from ui.table.narration import player_names, resignation
from ui.text.rule_words import name_of

_PAGE = 20  # matches listed at a time


class HistoryPage:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._t, self._features, t = tab, tab.t, tab.site.shared(Features), tab.t
        with page_frame(tab, t("History"), back=self._features.above(t)):
            self._tallies = TalliesPanel(tab)
            with html.div().classes("panel"):
                html.h2(t("Finished matches"))
                self._note, self._warning = label("p", "reason"), label("p", "warning")
                self._matches = Paged(tab, "matches", html.ul().classes("stack"), self._show_match, _PAGE)
            with html.div().classes("panel"), html.div().classes("buttons"):
                button(t("Import a file"), data_file="choose")
                if self._features.serves("/me"):
                    link_button(t("My devices and data"), "/me")
                described(html.input_(type="file"), aria_label=t("Import a file")).classes("hidden")
        self._warning.visible = False
        ImportDialogs(tab, self._refresh)
        tab.when_ready(self._refresh)
        tab.browser.listen("changed", lambda key: key is None and tab.spawn(self._refresh()))

    async def _refresh(self) -> None:
        tab, t, count = self._tab, self._t, await self._tab.ledger.count()
        await self._matches.fill_from(count, tab.ledger.latest)
        self._note.text = "" if count else t("Every match that you finish is listed here.")
        if not tab.device.has_cookies:
            self._note.text = t.say(NO_COOKIES)
        elif left := len(left_behind(tab)):
            self._warning.set_visibility(True).text = about_what_is_left(t, left)
        await self._tallies.refresh()

    def _show_match(self, match: FinishedMatch) -> None:
        tab, t = self._tab, self._t
        names = player_names(t, match.seated(Header(match.id)), match.own_seat)
        title = (
            f"{names.of(match.seat)} {match.own.points}–{match.opponent.points} {names.of(other(match.seat))}"
        )
        facts = [t("Real cards")] if match.kind is Kind.PAD else []
        if match.rules is not None:
            facts.append(t.say(Plural("{n} hand", "{n} hands", match.hands)))
        if match.rules and (rules := rules_in(match.rules)):
            facts.append(t.say(name_of(rules)))
        if match.winner and (match.rules != "" or match.ending):  # who need not have the most points
            facts.append(t("Winner: {name}", name=names.of(match.winner)))
        marks = {
            t("With help"): match.helped,
            t("Imported"): match.imported,
            t("Not finished"): not match.winner,
        }
        facts += [mark for mark, applies in marks.items() if applies]

        async def download() -> None:
            await export(tab, (await tab.ledger.replay(match.id))[1])

        with entry(title) as about:
            with about:
                if match.ending and match.winner:
                    html.span(resignation(t, names, other(match.winner), match.ending is Ending.TIMEOUT)[0])
                with html.span(" · ".join([*facts, ""])):
                    described(html.time(), data_time=str(int(match.finished)))
            if match.kind is Kind.PAD:
                link_button(t("Score sheet"), f"/history/pad/{quote(match.id)}")
            elif match.fingerprint:
                if match.has_cards and self._features.reviews:
                    link_button(t("Review"), f"/history/{quote(match.id)}")
                button(t("Export this match"), lambda: tab.spawn(download()), "icon icon-export")
