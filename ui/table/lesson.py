"""The guided first hand: a fixed deck, a scripted opponent, and a sentence for each step."""

from gin import Match, Move
from gin.core.cards import DECK, sequence
from gin.core.deal import Deal
from gin.core.message import Message
from gin.core.rules import KNOCK_LIMIT
from gin.core.table import Computer, Human, Offer, Refusal, Table
from storage.store import MemoryStore
from ui.tab import Tab
from ui.table.components import TableComponents
from ui.table.mode import Mode
from ui.table.screen import TableFacts
from ui.table.session import Session

_PUPIL = "3H 4H 5H 8S 8D TC JC KD 9H 2S"
_TEACHER = "AS AD AC 5S 6S 7S 6H QH KS 9D"
_UPCARD_AND_STOCK = "8C 4D 2D 7D QC"

# Every move of the hand, the opponent's too. What the pupil reads is shown before each of their own.
_SCRIPT: tuple[tuple[str, Message | None], ...] = (
    (
        "take",
        Message("Make melds: runs, like your 3-4-5 of hearts, and sets. Tap the eight for a set of three."),
    ),
    (
        "discard KD",
        Message("A turn ends with a discard. Cards in no meld are deadwood. Tap the king, then Discard."),
    ),
    ("draw", None),
    ("discard KS", None),
    ("draw", Message("That king is no use to you. Tap the stock to draw an unseen card instead.")),
    (
        "discard 9H",
        Message("Deadwood counts its number, and faces ten. Keep the low two, and discard the nine."),
    ),
    ("draw", None),
    ("discard QH", None),
    ("draw", Message("Your ten and jack of clubs are one card short of a run. Draw from the stock again.")),
    (
        "knock 2D",
        Message(
            "A run! With {limit} or less deadwood you may end the hand. Tap the marked two, then Knock.",
            limit=KNOCK_LIMIT,
        ),
    ),
)
_ENDING = Message(
    "You score the difference in deadwood; with none it is gin. First to 100 wins. Now play for real!"
)


def _step(match: Match) -> tuple[str, Message | None]:
    made = len(match.hand.moves)
    return _SCRIPT[made] if made < len(_SCRIPT) else ("", _ENDING)


async def _scripted(tab: Tab, match: Match, level: str) -> Move:
    return Move.parse(_step(match)[0])


class Lesson(Session):
    def __init__(self, tab: Tab, components: TableComponents) -> None:
        top = sequence(f"{_PUPIL} {_TEACHER} {_UPCARD_AND_STOCK}")
        match = Match.start(Deal((*top, *(card for card in DECK if card not in top))))
        pupil = Human("pupil")
        store = MemoryStore(Table(match, (pupil, Computer("easy"))))
        super().__init__(tab, components, store, pupil, Mode(mind=_scripted))

    async def begin(self) -> None:
        self.redraw()

    def scene(self) -> TableFacts:
        scene = super().scene()
        move, words = _step(self.store.table.match)
        if words:
            scene.advice, scene.marked = self.tab.t.say(words), Move.parse(move) if move else None
        return scene

    async def _play(self, position: int, action: str) -> None:
        if action in (Offer.NEXT_HAND, Offer.NEW_ROUND):
            self.tab.go("/computer/easy" if action == Offer.NEXT_HAND else "/learn")
        elif action == _step(self.store.table.match)[0]:
            await super()._play(position, action)
        else:
            raise Refusal("In this lesson, make the marked move.")
