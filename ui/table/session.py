"""One tab at one table: it takes a move, has it saved, and redraws. Every mode comes through here."""

import asyncio
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from gin import Match, Move, View, choose
from gin._coach import hint
from gin._message import Problem
from gin._rules import SEATS, Seat
from gin._table import Computer, Controller, Human, Offer, Refusal, Stale
from storage import history
from storage.store import Store, commit
from ui.panels import menu
from ui.panels.preferences import pace
from ui.tab import Tab
from ui.table.furniture import Furniture
from ui.table.levels import counted_level
from ui.table.narration import Cast, cast_of
from ui.table.review import Review
from ui.table.screen import Scene, screen
from ui.widgets import confirm

_RETRY = 2  # seconds before the computer tries again after a busy server or a silent page


@dataclass(frozen=True, slots=True)
class Mode:
    """All that differs between the modes, besides the seating and the store."""

    counts_as: history.Kind | None = None  # in the history; None for matches that are not counted
    hints: bool = False
    sealed: bool = False  # the page checks each deal
    secret_deck: bool = False  # it stays on the server until its hand ends
    menu: Mapping[str, Callable[[], object]] = field(default_factory=dict)  # further entries


class Session:
    def __init__(self, tab: Tab, furniture: Furniture, store: Store, me: Human, mode: Mode) -> None:
        self.tab: Tab = tab
        self.store = store
        self.mode = mode
        self._furniture = furniture
        self._me = me
        self._seats = store.table.seats_of(me)
        self.seat: Seat = self._seats[0]  # whose cards are at the bottom
        self._revealed: tuple[object, Seat | None] | None = (
            None  # the deal and turn that the curtain is up for
        )
        self._advice: tuple[int, str, Move] | None = None
        self._review: Review | None = None
        self._archived: Match | None = None
        self._thinking: asyncio.Task[Any] | None = None
        self._hinting: asyncio.Task[Any] | None = None
        self._cast: tuple[object, Cast] | None = None
        furniture.on_action = self._on_action
        store.watch(self.redraw)

    @property
    def cast(self) -> Cast:
        names, seating = self.store.names, self.store.table.seating
        if self._cast is None or self._cast[0] != (names, seating):
            computer = next((seat for seat in SEATS if isinstance(seating[seat - 1], Computer)), None)
            you = self._seats[0] if len(self._seats) == 1 else None
            self._cast = ((names, seating), cast_of(self.tab.t, names, computer, you))
        return self._cast[1]

    @property
    def level(self) -> str:
        return next((c.level for c in self.store.table.seating if isinstance(c, Computer)), "")

    @property
    def shareable(self) -> Match | None:
        """As much of the match as this player may take away, with the names."""
        match = self.store.table.match
        match = match.noting(names=list(self.store.names)) if any(self.store.names) else match
        return match.without_open_hand() if self.mode.secret_deck else match

    def redraw(self) -> None:
        table = self.store.table
        match = table.match
        self._seats = table.seats_of(self._me)
        self.seat = (
            match.turn
            if match.turn in self._seats
            else self.seat
            if self.seat in self._seats
            else self._seats[0]
        )
        if self._revealed and self._revealed != (match.hand.deal, match.turn):
            self._revealed = None
        if self._review and match.turn and self._review.opened_between_hands:
            self._close_review()  # the other player has dealt
            return
        if self._review is None:
            self._furniture.screen = screen(match.view(self.seat), self.scene())
        if isinstance(table.in_turn, Computer) and (self._thinking is None or self._thinking.done()):
            self._thinking = self.tab.spawn(self._play_for_the_computer())
        if match.winner and self.mode.counts_as and self._archived is not match:
            self._archived = match
            self.tab.spawn(self._archive(self.mode.counts_as))

    def scene(self) -> Scene:
        store, table = self.store, self.store.table
        hand = table.match.hand
        scene = Scene(self.tab.t, self.cast, table.position, self.level.title(), self._curtained, store.away)
        scene.offers, scene.hints = table.offers, self.mode.hints
        if self._advice and self._advice[0] == table.position and not scene.curtained:
            _, scene.advice, scene.marked = self._advice
        if self.mode.sealed and hand.deal.salt:
            scene.seal = hand.deal.seal
            scene.proof = f"{hand.deal.salt}:{hand.deal.text}" if hand.result else None
        if warning := store.warning:
            scene.warning = self.tab.t.say(warning)
        return scene

    @property
    def _curtained(self) -> bool:
        return len(self._seats) > 1 and self._revealed is None and self.store.table.match.turn is not None

    def _on_action(self, position: int, action: str) -> None:
        table = self.store.table
        if action in menu.PANELS:
            menu.PANELS[action](self)
        elif self._review:
            self._review.on_action(position, action)
        elif action == "review":
            self.review(len(table.match.finished_hands))
        elif action == "reveal":
            if position == table.position:
                self._revealed = (table.match.hand.deal, table.match.turn)
                self.redraw()
        elif action == "hint":
            if self._hinting is None or self._hinting.done():
                self._hinting = self.tab.spawn(self._hint())
        elif action == Offer.NEW_ROUND and not table.match.winner:
            self._confirm_new_round()
        else:
            self.tab.spawn(self.act(position, Offer.NEW_ROUND if action == "agree" else action))

    async def act(self, position: int, action: str) -> None:
        try:
            if self._curtained and action not in list(Offer):
                raise Stale("The table has moved on.")
            await self._commit(self._me, position, action)
        except Problem as problem:
            self._furniture.board.take_back()
            if not isinstance(problem, Stale):
                self.tab.complain(problem)

    async def _commit(self, by: Controller, position: int, action: str) -> None:
        await commit(self.store, lambda table: table.act(by, position, action))
        self.tab.site.moves += 1

    def _confirm_new_round(self) -> None:
        t, first_deal = self.tab.t, self.store.table.match.hands[0].deal

        def start() -> None:
            table = self.store.table  # play may have gone on behind the question
            if table.match.hands[0].deal == first_deal:
                self.tab.spawn(self.act(table.position, Offer.NEW_ROUND))

        question = t("This match is not finished. A new round starts again at 0–0.")
        confirm(self.tab, t("Start again?"), question, t("Yes, start again"), start)

    async def _play_for_the_computer(self) -> None:
        """The turn follows from the table, so a reload or a second tab picks it up."""
        while isinstance(computer := (table := self.store.table).in_turn, Computer) and table.match.turn:
            hand = table.match.hand
            pause = asyncio.ensure_future(asyncio.sleep(pace(self.tab) * (1 if hand.moves else 2)))
            try:
                # Seeded by the position, so that two tabs make the same move and a reload cannot reroll it.
                rng = Random(f"{hand.deal.salt} {table.match.number} {len(hand.moves)}")
                move = await self.think(table.match.view(table.match.turn), computer.level, rng)
                await pause
                await self._commit(computer, table.position, str(move))
            except Refusal:
                continue
            except Problem as problem:
                self.tab.complain(problem)
                await asyncio.sleep(_RETRY)

    async def think(self, view: View, level: str, rng: Random) -> Move:
        if level == "expert":
            return await self.tab.site.workers.think(choose, view, level, rng)
        return choose(view, level, rng)

    async def _hint(self) -> None:
        table = self.store.table
        if self.mode.hints and table.match.turn == self.seat and not self._curtained:
            advice = await self.tab.site.workers.think(hint, table.match.view(self.seat))
            self._advice = (table.position, self.tab.t.say(advice.reason), advice.move)
            self.redraw()

    def review(self, number: int) -> None:
        match = self.store.table.match
        finished = match.without_open_hand()
        if finished and 1 <= number <= finished.number:
            if self._review:
                self._review.dispose()
            scene = Scene(self.tab.t, self.cast, level=self.level.title())
            self._review = Review(self.tab, self._furniture, finished, self.seat, scene, self._close_review)
            self._review.opened_between_hands = match.turn is None
            self._revealed = None
            self._review.open(number)

    def _close_review(self) -> None:
        if self._review:
            self._review.dispose()
            self._review = None
            self.redraw()

    def close(self) -> None:
        """Give the table up, as when the seat has moved to another browser."""
        if self._review:
            self._review.dispose()
        if self._thinking:
            self._thinking.cancel()
        self.store.unwatch(self.redraw)
        self._furniture.on_action = lambda position, action: None

    async def _archive(self, kind: history.Kind) -> None:
        if match := self.shareable:
            seat = self._seats[0]
            entry = history.entry_of(match, kind, seat, counted_level(match, self.level), time.time())
            if not await self.tab.browser.archive(history.key_of(match), entry):
                self.tab.notify(self.tab.t("There is no room to add this match to the history."))
