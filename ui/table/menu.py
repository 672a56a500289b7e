"""The table's menu, and the dialogs about the match that it opens."""

from collections.abc import Callable, Iterable
from functools import partial

from nicegui import html

from gin.core.consent import TAKE_BACK
from gin.core.rules import other
from gin.core.table import Refusal
from ui.shell import help
from ui.shell.dialogs import close_dialogs, confirm, dialog, menu
from ui.shell.export import export
from ui.shell.tab import Tab
from ui.table import narration
from ui.table.commands import Act, AskToTakeBack, Command, Show
from ui.table.controller import Controller
from ui.table.log import show_log
from ui.table.mode import Group, MenuEntry, NextRules
from ui.table.sheet_dialog import show_score_sheet

_MOST = 8


def show_menu(
    tab: Tab, entries: Iterable[MenuEntry], send: Callable[[Command], None], title: str = ""
) -> None:
    t, shown = tab.t, [(one, partial(send, one.command)) for one in entries]
    for group, name, icon in ((Group.TABLE, t("This table"), "people"), (Group.MORE, t("More"), "more")):
        if len(shown) > _MOST:
            folded = partial(show_menu, tab, [one for one, _ in shown if one.group is group], send, name)
            shown = [pair for pair in shown if pair[0].group is not group]
            shown.append((MenuEntry(name, Show.MENU, f"{icon} opens", group), folded))
    *groups, dangerous = (
        [(one.label, one.icon, choose) for one, choose in shown if one.group is group] for group in Group
    )
    menu(tab, title or t("Menu"), groups, dangerous)


class MatchDialogs:
    def __init__(self, tab: Tab, controller: Controller, send: Callable[[Command], None]) -> None:
        self._tab, self._t, self._controller, self._send = tab, tab.t, controller, send
        when = controller.dispatcher.when
        when(Show.MENU, lambda: show_menu(tab, self._entries(), send))
        when(Show.SCORES, lambda: show_score_sheet(tab, controller, send))
        when(Show.LOG, self._log)
        when(Show.FAIR_DEAL, self._fair_deal)
        when(Show.EXPORT, self._export)
        when(Show.HELP, lambda: help.show(tab, controller.match.rules, controller.names.by_seat))
        controller.dispatcher.on(AskToTakeBack, self._take_back)

    def _entries(self) -> Iterable[MenuEntry]:
        t, mode = self._t, self._controller.mode
        if self._controller.slipped:
            words = t("Take back my discard") if self._controller.names.you else t("Take back the discard")
            yield MenuEntry(words, AskToTakeBack(self._controller.match.hand), "undo", Group.MATCH)
        yield MenuEntry(t("Score sheet"), Show.SCORES, "sheet", Group.MATCH)
        yield MenuEntry(self._log_title(), Show.LOG, "list", Group.MATCH)
        yield MenuEntry(t("Settings"), Show.SETTINGS, "settings", Group.GAME)
        yield MenuEntry(t("Rules and tips"), Show.HELP, "help", Group.MORE)
        if mode.next_rules is not NextRules.KEPT and not self._controller.store.pause:
            yield MenuEntry(t("Change the rules"), Show.OTHER_RULES, "rules", Group.MORE)
        if mode.sealed:
            yield MenuEntry(t("Fair deal"), Show.FAIR_DEAL, "checked", Group.MORE)
        yield MenuEntry(t("Export this match"), Show.EXPORT, "export", Group.MORE)
        yield from mode.menu()

    def _take_back(self, command: AskToTakeBack) -> None:
        tab, t, table = self._tab, self._t, self._controller
        close_dialogs(tab)
        header, step, seat = table.match.header, table.store.table.slip, table.slipped
        # The computer may have answered since the menu was opened.
        if (
            not seat
            or step is None
            or command.hand.deal != table.match.hand.deal
            or step >= len(command.hand.moves)
        ):
            raise Refusal("It is too late to take that discard back.")
        facts = {"name": table.names.of(seat), "card": table.match.hand.moves[step].card}

        def take_back() -> None:
            self._send(Act(TAKE_BACK, position=table.position))

        if not table.names.you:
            table.lower_the_curtain()
            question = t(
                "{name} would like the {card} back. Does {other} agree?",
                other=table.names.of(other(seat)),
                **facts,
            )
            confirm(tab, t("Take back the discard"), question, t("Agree"), take_back)
        elif header.level and not header.helped:
            question = t("The match is then marked as helped, and earns no milestone.")
            confirm(tab, t("Take back my discard"), question, t("Yes, take it back"), take_back)
        else:
            take_back()

    async def _export(self) -> None:
        await export(self._tab, self._controller.shareable)
        if self._controller.mode.secret_deck and self._controller.match.turn:
            self._tab.notify(self._t("The hand in play is left out, since its cards are secret."))

    def _log_title(self) -> str:
        cover = self._controller.cover
        return self._t("Moves of hand {n}", n=cover.number) if cover else self._t("Moves of this hand")

    def _log(self) -> None:
        hand = self._controller.hand
        stock = narration.stock(self._t, hand) if hand.result else ""
        show_log(self._tab, self._log_title(), hand.log, self._controller.names, stock)

    def _fair_deal(self) -> None:
        t, hand = self._t, self._controller.hand
        with dialog(self._tab, t("Fair deal")):
            html.p(
                t(
                    "Before the first move this page gets a seal: the SHA-256 of a secret salt and the deck. "
                    "When the hand ends it gets the salt and the deck, and checks them against the seal and "
                    "against the cards that you were dealt and drew."
                )
            )
            html.p(
                t(
                    "That proves that the deck did not change during the hand. It does not prove that the "
                    "shuffle was random, or that nobody with access to the server looked at the cards. The "
                    "check runs in code that this server sent; to be independent of it, hash the second text "
                    "below yourself."
                )
            )
            html.h3(t("Seal"))
            if not hand.deal.seal:
                html.p(t("This hand came from a record without a salt, so it has no seal."))
                return
            html.code(hand.deal.seal)
            if hand.result:
                html.h3(t("Salt and deck"))
                html.code(hand.deal.proof)
