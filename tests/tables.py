"""Tables with no server and no browser: the real controller and stores, and a stand-in for the page."""

import asyncio
import functools
from collections import Counter

import gin
from gin.coach import grade
from gin.coach.luck import luck_of
from gin.coach.review import errors_among
from gin.core.message import Problem
from gin.core.rules import differences
from gin.rooms.tokens import new_secret
from storage.browser.preferences import Preferences
from storage.browser.saves import BrowserStore
from storage.shelf import Item
from storage.store import StoreError
from tests.players import common_rows, ledger_of, new_device
from tests.servers import run
from ui.local import levels, modes
from ui.review.reviewer import Reviewer
from ui.table.commands import AskToGiveUp, Leave, Show
from ui.table.controller import Controller
from ui.table.dispatcher import Dispatcher
from ui.text import translator

EN = translator("en")


def in_a_loop(test):
    """For a test that is a coroutine."""
    return functools.wraps(test)(lambda *arguments, **named: run(test(*arguments, **named)))


class Keys:
    """A browser: any number of keys of its storage, and its cookie."""

    def __init__(self):
        self.texts, self.versions, self.full = {}, Counter(), False
        self.cookies = {"": new_secret()}

    def device(self):
        device = new_device()
        device.open(list(self.cookies.values()))
        return device

    async def read(self, key, longest=None):
        return Item(self.texts.get(key), self.versions[key])

    async def swap(self, key, version, keep, tail):
        if version != self.versions[key] or self.full:
            return "unsaved" if self.full else "changed"
        self.texts[key] = self.texts.get(key, "")[:keep] + tail
        self.versions[key] += 1
        return "saved"

    async def write(self, key, text):
        if self.full:
            raise StoreError("full")
        self.texts[key] = text


class Storage:
    """One key of a browser's storage."""

    def __init__(self, match=None):
        self.text, self.version = match and gin.dumps(match), 0
        self.sent = []  # the tail of each save

    async def read(self, key):
        return Item(self.text, self.version)

    async def swap(self, key, version, keep, tail):
        if version != self.version:
            return "changed"
        self.text, self.version = (self.text or "")[:keep] + tail, version + 1
        self.sent.append(tail)
        return "saved"


class Seat:
    """A player's page: the controller's services, and what it last showed."""

    def __init__(self, store, played, language="en", greeting=None, keys=None, coached=False):
        """Only if it is `coached` is each hand graded as it ends, which takes time."""
        self._is_coached = coached
        self.browser = self.storage = keys or Keys()
        self.device = self.storage.device()
        self.ledger = self.device.ledger
        self.workers, self.preferences = self, Preferences(pace="instant")
        self.store, self.screens, self.complaints = store, [], []
        self.busy = None  # a Problem for the workers to raise
        self.stopped = None  # why the page gave up
        self.dispatcher, self._requests, self._tasks = Dispatcher(), [], set()
        for kind in (Leave, AskToGiveUp):
            self.dispatcher.on(kind, self._requests.append)
        self.dispatcher.when(Show.PROPOSAL, lambda: self._requests.append(Show.PROPOSAL))
        if store:
            t = translator(language)
            self.controller = Controller(t, self, store, played, self.dispatcher, self.screens.append)
            self.reviewer = Reviewer(self.controller)
            self.controller.start(greeting)

    def choose(self, rules):
        self.preferences = Preferences(pace="instant", rules=differences(rules))

    @classmethod
    def without_a_table(cls, keys):
        return cls(None, None, keys=keys)

    @property
    def screen(self):
        return self.screens[-1]

    @property
    def board(self):
        return self.screen.board

    @property
    def plates(self):
        return tuple(text for plate in self.screen.heading.plates for text in (plate.name, str(plate.score)))

    @property
    def match(self):
        return self.store.table.match

    @property
    def history(self):
        return ledger_of(common_rows(), self.storage)

    @property
    def buttons(self):
        return {button.action for button in self.screen.buttons}

    @property
    def notice(self):
        return self.screen.notice.text if self.screen.notice else ""

    @property
    def answers(self):
        return tuple(answer.action for answer in self.screen.notice.answers) if self.screen.notice else ()

    @property
    def review(self):
        return self.screen.panel

    @property
    def shown(self):
        """In the review: a mistake, or the whole hand."""
        return self.review.shown

    def command(self, action):
        """None if the screen does not offer it."""
        return self.screen.command(self.board.get("position", 0), action)

    async def do(self, *actions):
        """Actions as the board words them, or commands. Gives the dialog or the address that they led to."""
        for action in actions:
            command = self.command(action) if isinstance(action, str) else action
            assert command, f"the screen does not offer {action}"
            await self.dispatcher.run(command)
            await self.settle()
        return self._requests.pop() if self._requests else None

    async def settle(self):
        while self._tasks:
            for outcome in await asyncio.gather(*self._tasks, return_exceptions=True):
                if isinstance(outcome, Problem):
                    self.complain(outcome)
                elif isinstance(outcome, Exception):
                    raise outcome
            self._tasks = {task for task in self._tasks if not task.done()}
        return self

    def spawn(self, work):
        task = asyncio.create_task(work)
        self._tasks.add(task)
        return task

    def complain(self, problem):
        self.complaints.append(str(problem))

    def stop(self, problem):
        self.stopped = str(problem)

    async def think(self, work, *arguments):
        if self.busy:
            raise self.busy
        return work(*arguments)

    async def grade(self, decisions, progress=lambda done: None):
        if self.busy:
            raise self.busy
        progress(0.5)
        return [grade(decision) for decision in decisions]

    async def errors(self, decisions):
        return errors_among(decisions) if self._is_coached else []

    async def luck(self, hand, seat):
        return luck_of(hand, seat)


async def local(storage, seated, played, **options):
    store = BrowserStore(storage, "key", seated, gin.new_match())
    await store.load()
    return await Seat(store, played, **options).settle()


async def same_device(match=None, **options):
    return await local(Storage(match), levels.between_people, modes.SAME_DEVICE, **options)


async def against(level, match=None, storage=None, **options):
    seated = functools.partial(levels.against_computer, default=level)
    return await local(storage or Storage(match), seated, modes.computer(EN), **options)


def sensible_move(board):
    """From the board's state alone, like a player who takes what melds and knocks at once."""
    legal, near = board["legal"], board["near"]
    if "big-gin" in legal:
        return "big-gin"
    if "discard" in legal or "knock" in legal:
        action = "knock" if "knock" in legal else "discard"
        return f"{action} {min(legal[action].split(), key=near['after'].get)}"
    hand = gin.cards(" ".join(group.partition(" ")[2] for group in near["groups"]))
    if "take" in legal and gin.deadwood(hand | gin.cards(board["pile"][-2:])) < near["deadwood"]:
        return "take"
    return "draw" if "draw" in legal else "pass"


async def play_out(*seats, hand_only=False):
    """Everyone plays from their screen until the match, or the hand, is over."""
    while not (seats[0].match.winner or (hand_only and seats[0].match.turn is None)):
        for seat in seats:
            if "reveal" in seat.buttons:
                await seat.do("reveal")
            elif seat.board.get("legal"):
                await seat.do(sensible_move(seat.board))
            elif "next hand" in seat.buttons and not hand_only:
                await seat.do("next hand")
    for seat in seats:
        await seat.settle()
