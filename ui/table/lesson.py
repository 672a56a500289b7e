"""The guided first hand: a fixed deck, a scripted opponent, and a sentence for each step.

Each of the pupil's moves is the coach's own, which a test checks.
"""

from dataclasses import replace

from gin import Match, Move
from gin.computer import LEVELS
from gin.core.deal import stacked
from gin.core.header import Origin
from gin.core.message import Message
from gin.core.table import Offer
from ui.table.mode import Mode, Script, Step

_PUPIL = "3H 4H 5H 8S 8D TC JC KD AS 4D"
_TEACHER = "2D 2C 2S 6H 8H 8C QH KS 9D 7S"
_UPCARD_AND_STOCK = "JH 2H"
_DEALT = Match.start(stacked(f"{_PUPIL} {_TEACHER} {_UPCARD_AND_STOCK}"))

MATCH = _DEALT.with_header(replace(_DEALT.header.against(LEVELS[0]), origin=Origin.PRACTICE))

_MOVES: tuple[tuple[str, Message | None], ...] = (("pass", Message("Pass")),)

MODE = Mode(
    script=Script(
        tuple(Step(Move.parse(move), words) for move, words in _MOVES),
        Message("In this lesson, make the marked move."),
    ),
    exits={Offer.NEXT_HAND: "/computer?after=lesson", Offer.NEW_ROUND: "/learn"},
    ending=Message("Pass"),
)


def after(moves: str) -> Match:
    """The lesson after this number of moves; at its start for any other text."""
    match = MATCH
    for move, _ in _MOVES[: int(moves) if moves in map(str, range(len(_MOVES) + 1)) else 0]:
        match = match.play(move)
    return match
