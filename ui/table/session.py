"""One tab at one table: it takes a move, has it saved, and redraws. Every mode comes through here."""

import asyncio
import time
from typing import Any

from gin import Match, Move
from gin.coach import hint
from gin.core.deal import Deal
from gin.core.message import Problem
from gin.core.rules import SEATS, Seat
from gin.core.table import Computer, Human, Offer, Stale
from storage.local import history
from storage.replays import in_thread
from storage.store import Store, commit
from ui.dialogs import menu
from ui.tab import Tab
from ui.table.components import TableComponents
from ui.table.levels import counted_level
from ui.table.mode import Mode
from ui.table.narration import PlayerNames, player_names
from ui.table.opponent import Opponent
from ui.table.review import Review
from ui.table.screen import TableFacts, screen
from ui.widgets import confirm


class Session:
    def __init__(self, tab: Tab, components: TableComponents, store: Store, me: Human, mode: Mode) -> None:
        self.tab: Tab = tab
        self.store = store
        self.mode = mode
        self._components = components
        self._me = me
        self._seats = store.table.seats_of(me)
        self.seat: Seat = self._seats[0]  # whose cards are at the bottom
        self._revealed: tuple[Deal, Seat | None] | None = None  # the curtain is up for this turn only
        self._advice: tuple[int, str, Move] | None = None
        self._review: Review | None = None
        self._between_hands = False  # when the review was opened
        self._sealed: tuple[Deal | None, str | None] = (None, None)
        self._archived: Match | None = None
        self._opponent = Opponent(tab, store, mode.mind)
        self._hinting: asyncio.Task[Any] | None = None
        self._cast: tuple[object, PlayerNames] | None = None
        components.on_action = self._on_action
        store.watch(self.redraw)

    @property
    def cast(self) -> PlayerNames:
        names, seating = self.store.names, self.store.table.seating
        if self._cast is None or self._cast[0] != (names, seating):
            computer = next((seat for seat in SEATS if isinstance(seating[seat - 1], Computer)), None)
            you = self._seats[0] if len(self._seats) == 1 else None
            self._cast = ((names, seating), player_names(self.tab.t, names, computer, you))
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
        self.seat = next(seat for seat in (match.turn, self.seat, *SEATS) if seat and seat in self._seats)
        if self._revealed and self._revealed != (match.hand.deal, match.turn):
            self._revealed = None
        if self._review and match.turn and self._between_hands:
            self._close_review()  # the other player has dealt
            return
        if self._review is None:
            self._components.screen = screen(match.view(self.seat), self.scene())
        self._opponent.wake()
        if match.winner and self.mode.counts_as and self._archived is not match:
            self._archived = match
            self.tab.spawn(self._archive(self.mode.counts_as))

    def scene(self) -> TableFacts:
        store, table = self.store, self.store.table
        hand = table.match.hand
        scene = TableFacts(
            self.tab.t, self.cast, table.position, self.level.title(), self._curtained, store.away
        )
        scene.offers, scene.hints = table.offers, self.mode.hints
        if self._advice and self._advice[0] == table.position and not scene.curtained:
            _, scene.advice, scene.marked = self._advice
        if self.mode.sealed and hand.deal.salt:
            if self._sealed[0] is not hand.deal:
                self._sealed = (hand.deal, hand.deal.seal)
            scene.seal, scene.proof = self._sealed[1], hand.deal.proof if hand.result else None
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
            if position >= table.position - len(
                table.match.hand.moves
            ):  # not a late tap from before the deal
                self._confirm_new_round()
        else:
            self.tab.spawn(self.act(position, Offer.NEW_ROUND if action == "agree" else action))

    async def act(self, position: int, action: str) -> None:
        try:
            await self._play(position, action)
        except Problem as problem:
            self._components.board.take_back(position)
            if not isinstance(problem, Stale):
                self.tab.complain(problem)

    async def _play(self, position: int, action: str) -> None:
        # Also behind the curtain: a move that waited out a break arrives after the reload has lowered it.
        await commit(self.store, lambda table: table.act(self._me, position, action))
        self.tab.site.moves += 1

    def _confirm_new_round(self) -> None:
        t, first_deal = self.tab.t, self.store.table.match.hands[0].deal

        def start() -> None:
            table = self.store.table  # play may have gone on behind the question
            if table.match.hands[0].deal == first_deal:
                self.tab.spawn(self.act(table.position, Offer.NEW_ROUND))

        question = t("This match is not finished. A new round starts again at 0–0.")
        confirm(self.tab, t("Start again?"), question, t("Yes, start again"), start)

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
            scene = TableFacts(self.tab.t, self.cast, level=self.level.title())
            self._review = Review(self.tab, self._components, finished, self.seat, scene, self._close_review)
            self._between_hands = match.turn is None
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
        self._opponent.stop()
        self.store.unwatch(self.redraw)
        self._components.on_action = lambda position, action: None

    async def _archive(self, kind: history.Kind) -> None:
        if match := self.shareable:
            seat = self._seats[0]
            level = counted_level(match, self.level)
            entry = await in_thread(lambda: history.entry_of(match, kind, seat, level, time.time()))
            if not await self.tab.browser.archive(history.key_of(match), entry):
                self.tab.notify(self.tab.t("There is no room to add this match to the history."))
