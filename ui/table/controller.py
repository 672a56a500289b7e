"""One player at one table: it takes the commands of play, has them saved, and gives a screen."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from gin import Match, Move
from gin.coach import hint
from gin.core.consent import Matter, Offer, Stance
from gin.core.hand import Hand
from gin.core.head_start import carried_over
from gin.core.message import Message
from gin.core.rules import STANDARD, Rules, Seat, other
from gin.core.table import Refusal, Table
from storage.store import Store, commit
from ui.table import commands
from ui.table.dispatcher import Dispatcher
from ui.table.facts import Past, TableFacts
from ui.table.filer import Filer
from ui.table.mode import Mode, NextRules
from ui.table.narration import PlayerNames, player_names
from ui.table.opponent import Opponent
from ui.table.play_screen import play_screen
from ui.table.screen import Screen
from ui.table.services import Services
from ui.text import Translator


class Cover(Protocol):
    """What shows a finished hand in place of the game."""

    @property
    def number(self) -> int: ...

    @property
    def hand(self) -> Hand: ...

    def screen(self, behind: Screen) -> Screen: ...


class _Turn(NamedTuple):
    """The same for both moves of one turn. A turn that is taken back comes again as another."""

    seat: Seat | None
    position: int  # before its draw


class _Hint(NamedTuple):
    position: int
    move: Move
    reason: Message


class Controller:
    def __init__(
        self,
        t: Translator,
        services: Services,
        store: Store,
        mode: Mode,
        dispatcher: Dispatcher,
        show: Callable[[Screen], None],
    ) -> None:
        """`show` gets every new screen, from `start` on."""
        self.t, self.services, self.store, self.mode, self.dispatcher = t, services, store, mode, dispatcher
        self.filer = Filer(services, store, mode.is_kept, self.redraw)
        self.cover: Cover | None = None
        self.has_reviews = False  # until a feature takes `OpenReview`
        self.is_open = False
        self._show = show
        self._opponent = Opponent(services, store, mode.script)
        self._greeting: Message | None = None  # until this player's first turn has ended
        self._revealed: _Turn | None = None  # the turn for which the curtain is up
        self._hint: _Hint | None = None
        self._thinking = False  # about a hint
        self._remark: tuple[Hand, Message] | None = None
        dispatcher.on(commands.Act, lambda command: self._act(command.position, command.action))
        dispatcher.on(commands.AskForNewRound, self._ask_for_new_round)
        dispatcher.on(commands.StartNewRound, self._start_new_round)
        dispatcher.on(commands.Reveal, self._reveal)
        dispatcher.on(commands.AskForHint, self._give_a_hint)
        dispatcher.on(commands.Undo, self._undo)
        dispatcher.on(commands.CloseGreeting, self._close_the_greeting)

    def start(self, greeting: Message | None = None) -> None:
        self._greeting, self.is_open = greeting, True
        for listener in self._listeners:
            self.store.watch(listener)
            listener()

    def close(self) -> None:
        """The table was given up, as when the seat has gone to another player."""
        if self.is_open:
            self.is_open = False
            for listener in self._listeners:
                self.store.unwatch(listener)
            self._opponent.stop()
            self._show(Screen())

    @property
    def _listeners(self) -> tuple[Callable[[], None], ...]:
        return self.redraw, self._opponent.wake, self.filer.wake

    @property
    def match(self) -> Match:
        return self.store.table.match

    @property
    def position(self) -> int:
        return self.store.table.position

    @property
    def seat(self) -> Seat:
        """Whose cards are at the bottom: of two on one device, whoever is to move or has moved last."""
        seats, match = self.store.seats, self.match
        if len(seats) == 1:
            return seats[0]
        ended = match.hand.log and not self.mode.after_review
        return match.turn or (match.hand.log[-1].seat if ended else match.header.seat)

    @property
    def hand(self) -> Hand:
        """The one on the screen."""
        return self.cover.hand if self.cover else self.match.hand

    @property
    def names(self) -> PlayerNames:
        seats = self.store.seats
        return player_names(self.t, self.match.header, seats[0] if len(seats) == 1 else None)

    @property
    def next_rules(self) -> Rules:
        """Those that New round would bring."""
        if self.mode.next_rules is NextRules.CHOSEN:
            return carried_over(self.match.rules, self.services.preferences.chosen_rules or STANDARD)
        return self.match.rules

    @property
    def proposal(self) -> Offer | None:
        """The friend's offer of a new round under other rules."""
        offer = self.store.table.consent.of(other(self.seat))
        return offer if offer and offer.rules else None

    @property
    def slipped(self) -> Seat | None:
        """Whose discard this page could ask to take back now."""
        table = self.store.table
        if not self.mode.takes_back or self.store.pause or self.cover or (step := table.slip) is None:
            return None
        seat = table.match.hand.log[step].seat
        return seat if seat in self.store.seats else None

    @property
    def shareable(self) -> Match | None:
        """As much of the match as this player may take away, noting which side was theirs."""
        header = self.match.header
        match = self.match.with_header(header.against(header.level, self.names.you))
        return match.without_open_hand() if self.mode.secret_deck else match

    def cover_with(self, cover: Cover | None) -> None:
        self.cover, self._revealed, self._greeting = cover, None, None
        self.redraw()

    def remark_on(self, hand: Hand, words: Message) -> None:
        """The coach's line, for as long as that finished hand is on the table."""
        if hand == self.match.hand:
            self._remark = hand, words
            self.redraw()

    def lower_the_curtain(self) -> None:
        """Before anything that the other player at this device is to read."""
        self._revealed = None
        self.redraw()

    def redraw(self) -> None:
        if self.is_open and (self.cover or not self.mode.after_review):
            screen = play_screen(self.match.view(self.seat), self._facts())
            self._show(self.cover.screen(screen) if self.cover else screen)

    async def _act(self, position: int, action: Move | Stance) -> None:
        script = self.mode.script
        if isinstance(action, Offer) and action.matter in self.mode.exits:
            return await self.dispatcher.run(commands.Leave(self.mode.exits[action.matter]))

        def change(table: Table) -> Table:
            # Also behind the curtain: a move that waited out a break arrives after a reload has lowered it.
            changed = table.act(self.store.seats, position, action)
            if script and (table.match.turn is None or action != script.step(table.match).move):
                raise Refusal("{cause}", cause=script.refusal)
            if not changed.match.hand.drawn:
                self._greeting = None
            return changed

        return await commit(self.store, change)

    async def _ask_for_new_round(self, command: commands.AskForNewRound) -> None:
        match = self.match
        if self.proposal:
            await self.dispatcher.run(commands.Show.PROPOSAL)
        elif match.winner:
            await self._act(command.position, Offer(Matter.NEW_ROUND, self.next_rules))
        elif command.position >= self.position - len(match.hand.moves):  # or it is from before the deal
            start = commands.StartNewRound(match.header.id, self.next_rules)
            await self.dispatcher.run(commands.AskToGiveUp(start))

    async def _start_new_round(self, command: commands.StartNewRound) -> None:
        if command.match_id == self.match.header.id:
            await self._act(self.position, Offer(Matter.NEW_ROUND, command.rules))

    async def _undo(self, command: commands.Undo) -> None:
        await commit(self.store, lambda table: table.taken_back(self.store.seats, command.position))

    def _close_the_greeting(self, _command: commands.CloseGreeting) -> None:
        self._greeting = None
        self.redraw()

    def _reveal(self, command: commands.Reveal) -> None:
        if command.position == self.position:
            self._revealed = self._turn
            self.redraw()

    async def _give_a_hint(self, _command: commands.AskForHint) -> None:
        table = self.store.table
        if self._thinking or table.match.turn != self.seat or self._is_curtained:
            return
        self._thinking = True
        try:
            found = await self.services.workers.think(hint, view := table.match.view(self.seat))
            if len(view.legal_moves) > 1:  # a forced move is no help
                await commit(self.store, lambda latest: latest.after_a_hint(table.position))
            self._hint = _Hint(table.position, *found)
        finally:
            self._thinking = False
        self.redraw()

    @property
    def _turn(self) -> _Turn:
        return _Turn(self.match.turn, self.position - 1 if self.match.hand.drawn else self.position)

    @property
    def _is_curtained(self) -> bool:
        return len(self.store.seats) > 1 and self.match.turn is not None and self._revealed != self._turn

    @property
    def _faces(self) -> tuple[int, int]:
        chosen = self.services.preferences
        return (chosen.firstFace, chosen.secondFace) if len(self.store.seats) > 1 else (chosen.face,) * 2

    def _facts(self) -> TableFacts:
        store, mode, match, hand = self.store, self.mode, self.match, self.match.hand
        curtained, run = self._is_curtained, self.filer.run
        marked, advice, added = None, None, mode.additions(match)
        if run:
            added = added._replace(buttons=(*mode.onwards(match, run), *added.buttons))
        agreed = None if match.header.level else match.header.hints
        if match.header.helped:
            added = added._replace(terms=(self.t("With help"), *added.terms))
        if hand.result:
            remark = self._remark[1] if self._remark and self._remark[0] == hand else None
            both = mode.ending and remark and Message("{first} {second}", first=mode.ending, second=remark)
            advice = both or mode.ending or remark
        elif mode.script and (step := mode.script.step(match)).words:
            marked, advice = step
        elif self._hint and self._hint.position == self.position and not curtained:
            _, marked, advice = self._hint
        return TableFacts(
            self.t,
            self.names.showing(added.faces or self._faces),
            self.position,
            Past.of(match),
            added,
            curtained=curtained,
            pause=store.pause,
            consent=store.table.consent,
            chooses=mode.next_rules is not NextRules.KEPT,
            run=run,
            face_to_face=self.services.preferences.faceToFace,
            hints=agreed.are_for(self.seat) if agreed else mode.hints,
            advice=advice,
            marked=marked,
            seal=hand.deal.seal if mode.sealed else None,
            proof=hand.deal.proof if mode.sealed and hand.result else None,
            greeting=self._greeting,
            warning=store.warning,
            one_hand=mode.one_hand,
            reviewable=self.has_reviews and bool(hand.result or match.earlier),
        )
