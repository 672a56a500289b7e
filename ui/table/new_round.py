"""The dialogs before a new round: giving up the match, other rules, and a friend's offer of them."""

from collections.abc import Callable
from functools import partial

from nicegui import html

from gin.core.consent import Decline
from gin.core.head_start import Meeting
from gin.core.rules import Rules, other
from gin.players.finished import ME
from gin.players.tallies import between
from storage.store import StoreError
from ui.shell.dialogs import confirm, dialog
from ui.shell.rules import choose_rules, show_rules
from ui.shell.tab import Tab
from ui.shell.widgets import button
from ui.table.commands import Act, AskToGiveUp, Command, Show, StartNewRound
from ui.table.controller import Controller
from ui.table.handicaps import choose_head_start
from ui.table.mode import NextRules


class NewRoundDialogs:
    def __init__(self, tab: Tab, controller: Controller, send: Callable[[Command], None]) -> None:
        self._tab, self._t = tab, tab.t
        self._controller = controller
        self._send = send
        controller.dispatcher.on(AskToGiveUp, lambda command: self._confirm(command.then))
        controller.dispatcher.when(Show.OTHER_RULES, self._choose)
        controller.dispatcher.when(Show.PROPOSAL, self._read_the_proposal)

    def _confirm(self, command: StartNewRound) -> None:
        t = self._t
        self._controller.lower_the_curtain()

        def rules() -> None:
            if self._controller.mode.next_rules is not NextRules.KEPT:
                show_rules(t, command.rules, self._controller.names.by_seat)
                button(t("Change the rules"), self._choose)

        question = t("This match is not finished. A new round starts from the beginning.")
        confirm(
            self._tab, t("Start again?"), question, t("Yes, start again"), partial(self._send, command), rules
        )

    def _choose(self) -> None:
        t, match, rules = self._t, self._controller.match, self._controller.next_rules

        def start(chosen: Rules) -> None:
            self._send(StartNewRound(match.header.id, chosen))

        def ask(chosen: Rules) -> None:
            self._confirm(StartNewRound(match.header.id, chosen))

        async def head_start(chosen: Rules) -> None:
            is_offered = self._controller.mode.next_rules is NextRules.OFFERED
            words = t("Offer a new round") if is_offered else t("Start a new round")

            def begin(chosen: Rules) -> None:
                (ask if self._controller.match.is_under_way and not is_offered else start)(chosen)

            choose_head_start(
                self._tab, chosen, self._controller.names.by_seat, await self._meetings(), (words, begin)
            )

        choose = partial(
            choose_rules, self._tab, rules, head_start=lambda chosen: self._tab.spawn(head_start(chosen))
        )
        if self._controller.mode.next_rules is NextRules.OFFERED:
            note = t("A new round under other rules starts when you both agree.")
            choose(note, finish=(t("Offer a new round"), start))
        elif match.winner:
            note = t("These rules hold for every new match in this browser.")
            choose(note, finish=(t("Start a new round"), start))
        else:
            note = t("This match keeps its rules, and your choice holds for the next.")
            choose(note, beside=(t("Start again…"), ask))

    async def _meetings(self) -> list[Meeting]:
        """Of these two, by seat."""
        ledger, header, friend = self._tab.ledger, self._controller.match.header, self._controller.mode.friend
        try:
            career, people = await ledger.career(), await ledger.people()
        except StoreError:  # a head start can be chosen without a suggestion
            return []
        tally = between(career.tallies, *((ME, friend()) if friend else people.persons(header.names)))
        found = career.meetings.get(header.level, []) if header.level else tally.meetings if tally else ()
        is_second = self._controller.names.you == 2
        return [Meeting(not won, -share) if is_second else Meeting(won, share) for won, share in found]

    def _read_the_proposal(self) -> None:
        t, controller, proposal = self._t, self._controller, self._controller.proposal
        if not (proposal and (rules := proposal.rules)):
            return
        with dialog(self._tab, t("Other rules?")) as offer:

            def answer(command: Command) -> None:
                if offer.value:  # a double tap answers once
                    offer.close()
                    self._send(command)

            html.p(t("{name} wants a new round.", name=controller.names.of(other(controller.seat))))
            show_rules(t, rules, controller.names.by_seat)
            with html.div().classes("buttons"):
                button(t("Decline"), partial(answer, Act(Decline(proposal), position=controller.position)))
                button(
                    t("Agree"), partial(answer, StartNewRound(controller.match.header.id, rules)), "primary"
                )
