"""Two people on one device. The browser remembers their names for matches that have none."""

from dataclasses import replace
from enum import Enum, auto

from gin import Match
from gin.core.deal import shuffle
from gin.core.head_start import carried_over, turned, with_share
from gin.core.header import Hints, Origin
from gin.core.names import clean_name
from gin.core.rules import Rules, Seat
from gin.core.table import Refusal, Table
from storage.browser.saves import SAME_DEVICE
from storage.store import commit
from ui.local import levels, modes
from ui.local.saved_table import SavedTable
from ui.shell.dialogs import close_dialogs, confirm, dialog
from ui.shell.tab import Tab
from ui.shell.widgets import button, small_print
from ui.table.commands import Command
from ui.table.handicaps import hints_choice
from ui.table.mode import Group, MenuEntry
from ui.table.naming import AtTheSeats, NameDialog, Seating
from ui.table.narration import player_names

_NAMES = ("firstName", "secondName")  # among the preferences
_FACES = ("firstFace", "secondFace")
_BY_SEAT = (_NAMES, _FACES, ("sort", "secondSort"))


class _Open(Command, Enum):
    PLAYERS = auto()


def _swapped(match: Match, rules: Rules) -> Match:
    """A new round, in which each keeps their name, head start and hints."""
    fresh = match.new_round(shuffle(), turned(rules))
    header = fresh.header.named(*match.header.names[::-1])
    return fresh.with_header(replace(header, hints=header.hints and header.hints.turned))


def _seated(table: Table, seating: Seating, chosen: Rules) -> Table:
    """A finished match keeps those who played it, and a head start and hints go with the last pair."""
    match, position = table.match, table.position
    if not seating.is_the_same:
        has_terms = any(match.rules.head_start) or (seating.head_start and not match.is_under_way)
        if match.winner or has_terms:
            match = match.new_round(
                shuffle(), with_share(chosen if match.winner else match.rules, seating.head_start)
            )
            position += 1
        helped = match.header.helped and match.is_under_way
        match = match.with_header(replace(match.header, hints=None, helped=helped))
    named = match.with_header(match.header.named(*seating.names))
    return replace(table, match=named) if position == table.position else Table(named, position)


class SharedTable(SavedTable):
    def __init__(self, tab: Tab) -> None:
        entry = MenuEntry(tab.t("The two players"), _Open.PLAYERS, "people", Group.GAME)
        super().__init__(
            tab, SAME_DEVICE, replace(modes.SAME_DEVICE, menu=lambda: [entry]), levels.between_people
        )
        self._named = ""  # the id of the last match that got them
        self._store.watch(self._name_a_new_match)
        self._table.components.dispatcher.on(modes.AskForName, lambda command: self._ask_name(command.seat))
        self._table.components.dispatcher.when(_Open.PLAYERS, self._players)

    def _chosen(self, table: Table) -> Table:
        return self._with_remembered_names(super()._chosen(table))

    def _with_remembered_names(self, table: Table) -> Table:
        header = table.match.header
        if any(header.names) or header.origin is not Origin.PLAYED or table.match.winner:
            return table
        named = header.named(*(clean_name(getattr(self._tab.preferences, key)) for key in _NAMES))
        return table if named == header else replace(table, match=table.match.with_header(named))

    def _name_a_new_match(self) -> None:
        """As after an imported one, whose names do not carry over."""
        match_id = self._store.table.match.header.id
        if self._table.controller and not self._store.damage and self._named != match_id:
            self._named = match_id
            self._tab.spawn(commit(self._store, self._with_remembered_names))

    def _pass_the_device(self) -> None:
        """Names, seats and hints concern both players, so either may hold it next."""
        if self._table.controller:
            self._table.controller.lower_the_curtain()

    async def _ask_name(self, seat: Seat) -> None:
        async def seat_as(seating: Seating) -> None:
            self._tab.prefer(_NAMES[seat - 1], seating.names[seat - 1])
            await commit(self._store, lambda table: _seated(table, seating, self._tab.rules))

        match = self._store.table.match
        has_a_head_start = any(match.rules.head_start)
        now = AtTheSeats(
            match.header.names,
            has_a_head_start or bool(match.header.hints),
            has_a_head_start and match.is_under_way,
        )
        await NameDialog(self._tab, now, seat, seat_as, _FACES[seat - 1]).show(self._pass_the_device)

    def _players(self) -> None:
        tab, t, match = self._tab, self._tab.t, self._store.table.match
        swap = tab.once(lambda: self._swap(match.header.id))

        def give(hints: Hints) -> None:
            def given(table: Table) -> Table:
                usual = table.match.with_header(replace(table.match.header, hints=None))
                return replace(table, match=usual if hints is Hints.BOTH else table.match.with_hints(hints))

            tab.spawn(commit(self._store, given))

        def ask() -> None:
            question = t("This match is not finished. A new round starts from the beginning.")
            confirm(tab, t("Swap seats"), question, t("Yes, start again"), swap)

        self._pass_the_device()
        with dialog(tab, t("The two players")):
            button(t("Swap seats"), ask if match.is_under_way else swap)
            small_print(t("Each keeps their name, their tally and any head start."))
            names = player_names(t, match.header, None).by_seat
            hints_choice(t, names, match.header.hints or Hints.BOTH).on_value_change(
                lambda event: give(Hints(event.value))
            )

    async def _swap(self, match_id: str) -> None:
        tab = self._tab

        def swapped(table: Table) -> Table:
            if table.match.header.id != match_id:
                raise Refusal("The table has moved on.")
            return Table(
                _swapped(table.match, carried_over(table.match.rules, tab.rules)), table.position + 1
            )

        if not any(self._store.table.match.header.names):
            raise Refusal("Give one of the two a name first, by tapping Player 1 or Player 2.")
        await commit(self._store, swapped)
        close_dialogs(tab)
        for keys in _BY_SEAT:
            for key, value in zip(keys, [getattr(tab.preferences, key) for key in keys][::-1], strict=True):
                tab.prefer(key, value)
