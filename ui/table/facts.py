"""What a screen is made from, besides a seat's view."""

from dataclasses import dataclass
from typing import NamedTuple

from gin import Match, Move
from gin.core.message import Message
from gin.core.rules import Rules, Seat
from gin.core.score_sheet import Scores, Standing
from gin.core.scoring import Result
from gin.core.table import Offers
from ui.table.narration import PlayerNames
from ui.text import Translator


class Run(NamedTuple):
    """How these two players have fared in all their matches, the left plate's first."""

    wins: Scores
    streak: int  # below zero if it is the other's
    level: str = ""  # that the matches were against


@dataclass(slots=True)
class TableFacts:
    """What a tab knows besides its view. None of it depends on a hidden card, but for the seal's hash."""

    t: Translator
    names: PlayerNames
    position: int = 0
    curtained: bool = False
    away: Seat | None = None
    offers: Offers = (None, None)
    proposal: Rules | None = None
    chooses: bool = False  # whether a new round can have other rules
    before: Standing | None = None  # the hand that has just ended
    results: tuple[Result, ...] = ()  # of the hands of a match that is over
    tally: Run | None = None
    next_level: str = ""  # to offer
    face_to_face: bool = False
    hints: bool = False
    advice: Message | None = None
    marked: Move | None = None
    seal: str | None = None
    proof: str | None = None  # salt and deck, once the hand is over
    greeting: Message | None = None
    warning: Message | None = None
    banner: Message | None = None
    one_hand: bool = False
    undoing: bool = False
    reviewable: bool = True  # whether any hand has been finished

    def note_the_ending(self, match: Match) -> None:
        if match.hand.result:
            self.before = match.standings()[-2]
        if match.winner:
            self.results = tuple(hand.result for hand in match.hands if hand.result)
