"""One finished hand as a short text for a link. It is a stored format: see docs/formats.md."""

import base64
import string
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from gin.core import json_text
from gin.core.cards import DECK
from gin.core.deal import Deal
from gin.core.hand import Hand
from gin.core.head_start import turned
from gin.core.header import Header, Origin, new_id
from gin.core.match import Match
from gin.core.message import NewerRecord, Problem, RecordError
from gin.core.moves import BIG_GIN, DISCARDS, DRAW, KNOCKS, PASS, TAKE, Action, Move
from gin.core.rules import SEATS, Seat, other, parse_rules, rules_text
from gin.core.score_sheet import Game, Standing, at_the_start, match_winner

_FORMAT = 1
_LONGEST, _LONGEST_TEXT, _MOST_POINTS = 2000, 4000, 100_000
_LETTERS = dict(zip(DECK, string.ascii_letters, strict=True))
_CARDS = {letter: card for card, letter in _LETTERS.items()}
_SIGNS = {PASS: "0", TAKE: "1", DRAW: "2", BIG_GIN: "3"}
_KNOCK = "4"  # before its card's letter
_MOVES = {sign: move for move, sign in _SIGNS.items()} | {sign: DISCARDS[one] for sign, one in _CARDS.items()}


class SharedHand(NamedTuple):
    match: Match  # of that hand alone. Its header has the player's seat, and the score before the hand
    step: int  # of the decision that the friend is asked about
    level: str = ""  # of the opponent, if that was the computer


def spelled(moves: Iterable[Move]) -> str:
    return "".join(
        (_KNOCK if move.action is Action.KNOCK else "") + _LETTERS[move.card] if move.card else _SIGNS[move]
        for move in moves
    )


def played_on(match: Match, moves: str) -> Match:
    """The reverse of `spelled`. Raises RecordError."""
    letters, _, knock = moves.partition(_KNOCK)
    try:
        for move in [*(_MOVES[letter] for letter in letters), *([KNOCKS[_CARDS[knock]]] if knock else [])]:
            match = match.play(move)
    except (KeyError, Problem):
        raise _altered() from None
    return match


def link_text(match: Match, number: int, seat: Seat, step: int, named: bool = False) -> str:
    """Of that finished hand. The dealer becomes seat 2, as in a record's first hand."""
    hand, (scores, games) = match.hands[number - 1], match.standings()[number - 1]
    order, opponent = 1 if hand.dealer == 2 else -1, match.header.players[other(seat) - 1]
    fields = [
        _FORMAT,
        rules_text(match.rules if order == 1 else turned(match.rules)),
        "".join(_LETTERS[card] for card in hand.deal.deck),
        spelled(hand.moves),
        [n for pair in (scores, *(pair for game in games for pair in game)) for n in pair[::order]],
        seat if order == 1 else other(seat),
        step,
        opponent.level,
        match.header.names[::order] if named else ("", ""),
    ]
    packed = zlib.compress(json_text.compact(fields).encode(), 9, wbits=-15)
    return _letters(packed + zlib.crc32(packed).to_bytes(4))


def _letters(data: bytes) -> str:
    """Base32, since chats take the signs of Base64 for formatting or for the end of the link."""
    return base64.b32encode(data).decode().rstrip("=").lower()


def read_link(text: str) -> SharedHand:
    """Raises RecordError."""
    text = text[: _LONGEST + 1].rstrip(string.punctuation + string.whitespace).lower()
    try:
        data = base64.b32decode(text + "=" * (-len(text) % 8), casefold=True)
        if _letters(data) != text or zlib.crc32(data[:-4]).to_bytes(4) != data[-4:]:
            raise _altered()
        return _read(json_text.parse(zlib.decompressobj(-15).decompress(data[:-4], _LONGEST_TEXT)))
    except NewerRecord:
        raise
    except (ValueError, Problem, zlib.error):
        raise _altered() from None


def _read(fields: object) -> SharedHand:
    match fields:
        case [int(version), *_] if version > _FORMAT:
            raise NewerRecord("This link is from a newer version of the game.")
        case [
            1,
            str(rules),
            str(deck),
            str(moves),
            list(points),
            1 | 2 as seat,
            int(step),
            str(level),
            [str(a), str(b)],
        ]:
            if sorted(deck) != sorted(_CARDS) or not all(
                type(n) is int and 0 <= n < _MOST_POINTS for n in points
            ):
                raise _altered()
            deal, under = Deal(tuple(_CARDS[letter] for letter in deck)), parse_rules(rules)
            scores, *pairs = zip(points[::2], points[1::2], strict=True)
            before = Standing(scores, tuple(map(Game._make, zip(*[iter(pairs)] * 3, strict=True))))
            if len(before.games) != len(at_the_start(under).games) or match_winner(under, *before):
                raise _altered()
            header = Header(
                new_id(deal), under, seat=SEATS[int(seat) - 1], origin=Origin.PRACTICE, opening=before
            )
            found = played_on(Match(header.named(a, b), (), Hand.start(under, deal, 2), *before), moves)
            if found.hand.result and 0 <= step < len(found.hand.moves):
                return SharedHand(found, step, level)
    raise _altered()


def _altered() -> RecordError:
    return RecordError("This link is cut off or has been changed. Ask for it again, and open all of it.")
