"""The guided first hand: a fixed deck, a scripted opponent, and a sentence for each step."""

from gin import Match, Move
from gin.computer import LEVELS
from gin.core.deal import stacked
from gin.core.message import Message
from gin.core.table import Offer
from ui.table.mode import Mode, Script, Step

_PUPIL = "3H 4H 5H 8S 8D TC JC KD 9H 2S"
_TEACHER = "AS AD AC 5S 6S 7S 6H QH KS 9D"
_UPCARD_AND_STOCK = "8C 4D 2D 7D QC"
_DEALT = Match.start(stacked(f"{_PUPIL} {_TEACHER} {_UPCARD_AND_STOCK}"))

MATCH = _DEALT.with_header(_DEALT.header.against(LEVELS[0]))

_MOVES: tuple[tuple[str, Message | None], ...] = (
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
            limit=MATCH.hand.knock_limit,
        ),
    ),
)
_ENDING = Message(
    "You score the difference in deadwood; with none it is gin. First to {target} wins. Now play for real!",
    target=MATCH.rules.target,
)

MODE = Mode(
    script=Script(
        (*(Step(Move.parse(move), words) for move, words in _MOVES), Step(None, _ENDING)),
        Message("In this lesson, make the marked move."),
        {Offer.NEXT_HAND: "/computer?after=lesson", Offer.NEW_ROUND: "/learn"},
    )
)
