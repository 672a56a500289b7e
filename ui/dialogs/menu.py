"""The table's menu, and the panels about the match that it opens."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from gin import Match, dumps
from gin.core.rules import SEATS
from gin.core.scoring import Outcome
from gin.core.table import Refusal
from storage.replays import in_thread
from ui.dialogs import help, preferences
from ui.tab import Tab
from ui.table import narration
from ui.widgets import box, button, dialog, table, text

if TYPE_CHECKING:
    from ui.table.session import Session


def _menu(session: "Session") -> None:
    tab, t = session.tab, session.tab.t
    entries: dict[str, Callable[[], object]] = {
        t("Score sheet"): partial(_score_sheet, session),
        t("Moves of this hand"): partial(_log, session),
        **({t("Fair deal"): partial(_fair_deal, session)} if session.mode.sealed else {}),
        **session.mode.menu,
        t("Export this match"): lambda: tab.spawn(_export(session)),
        t("Settings"): partial(preferences.show, tab),
        t("Keyboard shortcuts"): partial(help.show_shortcuts, tab),
        t("Rules and tips"): partial(help.show, tab),
    }
    with dialog(tab, t("Menu")), box("list"):
        for label, action in entries.items():
            button(label, action)


async def export(tab: Tab, match: Match | None) -> None:
    if match is None:
        raise Refusal("There is nothing to export until a hand has ended.")
    tab.browser.tell("download", "gin-rummy-match", await in_thread(lambda: dumps(match)) + "\n")


async def _export(session: "Session") -> None:
    await export(session.tab, session.shareable)
    if session.mode.secret_deck and session.store.table.match.turn:
        session.tab.notify(session.tab.t("The hand in play is left out, since its cards are secret."))


def _score_sheet(session: "Session") -> None:
    t, cast, match = session.tab.t, session.cast, session.store.table.match
    outcomes = {Outcome.KNOCK: t("Knocked"), Outcome.GIN: t("Gin"), Outcome.UNDERCUT: t("Undercut")}
    with dialog(session.tab, t("Score sheet")) as sheet:

        def review(number: int) -> None:
            sheet.close()
            session.review(number)

        rows: list[list[str | Callable[[], object]]] = []
        for number, hand in enumerate(match.finished_hands, 1):
            if result := hand.result:
                points = [f"+{result.points}" if result.winner == seat else "" for seat in SEATS]
                label = t("Review hand {n}", n=number)
                opener = partial(button, label, partial(review, number), "icon icon-review quiet")
                rows.append([f"{number}. {outcomes.get(result.outcome) or t('Void')}", *points, opener])
        table([t("Hand"), *cast.names, ""], [*rows, [t("Total"), *map(str, match.scores), ""]])


def _log(session: "Session") -> None:
    t, hand = session.tab.t, session.store.table.match.hand
    with dialog(session.tab, t("Moves of this hand")):
        if not hand.log:
            text("p", t("No moves yet."))
            return
        with box("log", "ol"):
            for event in hand.log:
                text("li", narration.event(t, session.cast, event))
        if hand.result:
            text("p", narration.stock(t, hand))


def _fair_deal(session: "Session") -> None:
    t, scene = session.tab.t, session.scene()
    with dialog(session.tab, t("Fair deal")):
        text(
            "p",
            t(
                "Before the first move this page gets a seal: the SHA-256 of a secret salt and the deck. "
                "When the hand ends it gets the salt and the deck, and checks them against the seal and "
                "against the cards that you were dealt and drew."
            ),
        )
        text(
            "p",
            t(
                "That proves that the deck did not change during the hand. It does not prove that the "
                "shuffle was random, or that nobody with access to the server looked at the cards. The "
                "check runs in code that this server sent; to be independent of it, hash the second text "
                "below yourself."
            ),
        )
        text("h3", t("Seal"))
        if scene.seal:
            text("code", scene.seal)
        else:
            text("p", t("This hand came from a record without a salt, so it has no seal."))
        if scene.proof:
            text("h3", t("Salt and deck"))
            text("code", scene.proof)


PANELS: dict[str, Callable[["Session"], None]] = {
    "menu": _menu,
    "scores": _score_sheet,
    "log": _log,
    "keys": lambda session: help.show_shortcuts(session.tab),
}
