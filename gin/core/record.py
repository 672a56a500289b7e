"""A match as text and back. Reading replays every move, so a record that loads is a legal one."""

import json
import re
from typing import Any

from gin.core import json_text
from gin.core.cards import DECK, Cards, sequence
from gin.core.deal import Deal
from gin.core.hand import Hand
from gin.core.header import header_fields, read_header
from gin.core.match import Match
from gin.core.message import NewerRecord, Problem, RecordError

FORMAT = 1
_SALT = re.compile(r"[0-9a-f]{32}")
_LONGEST_TURN = len('"take","discard KS",')
_BESIDES_TURNS = 300  # characters of a hand: its deck, salt and passes


def _fields(value: object, *keys: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """An object's known keys, in any case and spacing, and its other keys."""
    if not isinstance(value, dict):
        raise RecordError('expected an object with "{first}" and "{second}"', first=keys[0], second=keys[1])
    known, further = {}, {}
    for key, item in value.items():
        name = key.strip().lower()
        if name not in keys:
            further[key] = item
        elif name in known:
            raise RecordError("the key {key} appears twice", key=repr(name))
        else:
            known[name] = item
    return known, further


def _read_deal(fields: dict[str, Any], notes: str) -> Deal:
    if not isinstance(fields.get("deck"), str):
        raise RecordError('"deck" must be text that lists the 52 cards')
    try:
        deck = sequence(fields["deck"])
    except Problem as error:
        raise RecordError("in the deck, {cause}", cause=error.message) from None
    if missing := Cards(sum(DECK) - sum(deck)):
        raise RecordError("the deck lacks {cards}", cards=str(missing))
    salt = fields.get("salt", "")
    if not isinstance(salt, str) or (salt and not _SALT.fullmatch(salt.strip().lower())):
        raise RecordError('"salt" must be 32 hexadecimal digits')
    return Deal(deck, salt.strip().lower(), notes)


def read_hand(before: Match | dict[str, Any], value: object) -> Match:
    """The match with one more hand of a record dealt and played. A record's further keys start a match."""
    number = before.number + 1 if isinstance(before, Match) else 1
    try:
        fields, further = _fields(value, "deck", "moves", "salt")
        deal = _read_deal(fields, json.dumps(further, sort_keys=True))
        if not isinstance(fields.get("moves"), list):
            raise RecordError('"moves" must be a list')
        match = (
            before.dealt(deal) if isinstance(before, Match) else Match.start(deal, read_header(before, deal))
        )
    except Problem as error:
        raise RecordError("hand {hand}: {cause}", hand=number, cause=error.message) from None
    for count, move in enumerate(fields["moves"], 1):
        try:
            if not isinstance(move, str):
                raise RecordError('a move must be text, such as "draw"')
            match = match.play(move)
        except Problem as error:
            raise RecordError(
                "hand {hand}, move {move}: {cause}", hand=number, move=count, cause=error.message
            ) from None
    return match


def loads(text: str | bytes) -> Match:
    """Read a record. Raises RecordError, naming the place and the cause."""
    fields, further = _fields(json_text.parse(text), "format", "hands")
    version = fields.get("format")
    if isinstance(version, str | float) and re.fullmatch(r"[0-9]{1,9}(\.0)?", str(version).strip()):
        version = int(float(version))
    if type(version) is not int or version < 1:
        raise RecordError('"format" must be the number {known}', known=FORMAT)
    if version > FORMAT:
        raise NewerRecord(
            "the record has format {found}, from a newer version; this one reads format {known}",
            found=version,
            known=FORMAT,
        )
    hands = fields.get("hands")
    if not isinstance(hands, list) or not hands:
        raise RecordError('"hands" must be a list of at least one hand')
    match = read_hand(further, hands[0])
    for hand in hands[1:]:
        match = read_hand(match, hand)
    return match


_compact = json.JSONEncoder(separators=(",", ":")).encode


def hand_text(hand: Hand) -> str:
    """One hand of a record. The moves come last, so that a move only changes the end of the text."""
    moves = '","'.join([move.text for move in hand.moves])  # which need no escaping
    return _before_the_moves(hand.deal) + (f'["{moves}"]}}' if moves else "[]}")


def _before_the_moves(deal: Deal) -> str:
    notes = "" if deal.notes == "{}" else _compact(json.loads(deal.notes))[1:-1] + ","
    salt = f'"salt":"{deal.salt}",' if deal.salt else ""
    return f'{{{notes}"deck":"{deal.text}",{salt}"moves":'


def _text(match: Match) -> str:
    head = _compact({"format": FORMAT, **header_fields(match.header, match.first_deal)})
    return f'{head[:-1]},"hands":[{",".join(map(hand_text, match.hands))}]}}'


def dumps(match: Match) -> str:
    """The match's record. Raises RecordError rather than write more than `loads` reads."""
    text = _text(match)
    if len(text) > json_text.MAX_CHARACTERS:
        raise json_text.too_large()
    return text


def continuation(before: Match, after: Match) -> tuple[int, str] | None:
    """How one move or deal changes a record: the characters to cut from its end, and the text to add.

    It takes the same time however long the match is. None for any other change.
    """
    old, new = before.hand, after.hand
    if after.header is not before.header:
        return None
    if after.earlier is before.earlier and new.deal is old.deal and new.moves[:-1] == old.moves:
        return (len("]}]}"), f'{"," * bool(old.moves)}"{new.moves[-1]}"]}}]}}') if new.moves else None
    if after.number == before.number + 1 and after.earlier[-1] is old:
        return len("]}"), f",{hand_text(new)}]}}"
    return None


def has_room_for_a_hand(match: Match) -> bool:
    room = json_text.MAX_CHARACTERS - _BESIDES_TURNS - _LONGEST_TURN * match.rules.discard_limit
    # Writing the record out is slow, and a generous estimate settles all but the longest matches.
    hands = sum(_BESIDES_TURNS + len(h.deal.notes) + _LONGEST_TURN * len(h.moves) // 2 for h in match.hands)
    return hands + len(match.header.kept) + 1000 <= room or len(_text(match)) <= room


def summary(match: Match) -> dict[str, object]:
    """The results, as `gin-rummy replay --json` prints them."""
    hands = [
        {
            "dealer": hand.dealer,
            "outcome": hand.result.outcome.value if hand.result else None,
            "winner": hand.result.winner if hand.result else None,
            "points": hand.result.points if hand.result else 0,
        }
        for hand in match.hands
    ]
    return {"hands": hands, "scores": list(match.scores), "winner": match.winner}
