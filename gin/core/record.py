"""A match as text and back. Reading replays every move, so a record that loads is a legal one."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from gin.core import json_text
from gin.core.cards import DECK, Cards, sequence
from gin.core.deal import Deal
from gin.core.hand import Hand
from gin.core.header import Origin, header_fields, read_header
from gin.core.json_text import compact
from gin.core.match import Match
from gin.core.message import NewerRecord, Problem, RecordError, RulesError
from gin.core.rules import STANDARD, Rules, differences, read_rules
from gin.core.score_sheet import reckon, winner_at

FORMAT = 2  # the latest. A match under the standard rules is written as format 1
_SALT = re.compile(r"[0-9a-f]{32}")
_LONGEST_TURN = len('"take","discard KS",' + "398,399,")  # with a hint at both moves
_BESIDES_TURNS = 300  # characters of a hand: its deck, salt and passes


class Head(NamedTuple):
    """What a record says apart from its hands."""

    format: int
    rules: Rules
    further: dict[str, Any]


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


def read_hand(before: Match | Head, value: object) -> Match:
    """The match with one more hand of a record dealt and played. A record's head starts a match."""
    number = before.number + 1 if isinstance(before, Match) else 1
    try:
        fields, further = _fields(value, "deck", "moves", "salt")
        hinted = tuple(further.pop("hinted")) if _are_steps(further.get("hinted")) else ()
        deal = _read_deal(fields, json.dumps(further, sort_keys=True))
        if not isinstance(fields.get("moves"), list):
            raise RecordError('"moves" must be a list')
        if isinstance(before, Match):
            match = before.dealt(deal)
        else:
            header = read_header(before.further, deal, before.rules)
            match = Match.start(deal, replace(header, resigned=None))  # until all its moves are read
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
    return replace(match, hand=match.hand._replace(hinted=hinted)) if hinted else match


def _are_steps(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(type(step) is int and step >= 0 for step in value)


def read_head(version: object, further: dict[str, Any]) -> Head:
    """Raises RecordError."""
    if isinstance(version, str | float) and re.fullmatch(r"[0-9]{1,9}(\.0)?", str(version).strip()):
        version = int(float(version))
    if type(version) is not int or version < 1:
        raise RecordError('"format" must be the number 1 or 2')
    if version > FORMAT:
        raise NewerRecord(
            "the record has format {found}, from a newer version; this one reads up to format {known}",
            found=version,
            known=FORMAT,
        )
    if version == 1:
        return Head(version, STANDARD, further)
    fields, further = _fields(further, "rules")
    try:
        return Head(version, read_rules(fields.get("rules", {})), further)
    except RulesError as error:
        raise RecordError("in the rules, {cause}", cause=error.message) from None


def _with_no_rules(head: Head, is_stored: bool) -> Head:
    """Format 1 has the standard rules. Earlier releases let it name others, and scored it without them."""
    named, further = _fields(head.further, "rules")
    if not named:
        return head
    with suppress(RulesError):
        if read_rules(named["rules"]) == STANDARD:
            return head
    if is_stored or further.get("origin") == Origin.IMPORTED:  # which only such a release wrote
        return head._replace(further=further | {"ignored_rules": named["rules"]})
    raise RecordError('format 1 cannot have "rules"; write "format": 2 to play by them, or take them out')


def _read(text: str | bytes, is_stored: bool) -> Match:
    fields, further = _fields(json_text.parse(text), "format", "hands")
    head, hands = read_head(fields.get("format"), further), fields.get("hands")
    if head.format == 1:
        head = _with_no_rules(head, is_stored)
    if not isinstance(hands, list) or not hands:
        raise RecordError('"hands" must be a list of at least one hand')
    match = read_hand(head, hands[0])
    for hand in hands[1:]:
        match = read_hand(match, hand)
    return match.with_header(read_header(head.further, match.first_deal, head.rules))


def loads(text: str | bytes) -> Match:
    """Read a record. Raises RecordError, naming the place and the cause."""
    return _read(text, is_stored=False)


def load_stored(text: str) -> Match:
    """Read a record that a release of the game has kept. Raises RecordError."""
    return _read(text, is_stored=True)


def hand_text(hand: Hand) -> str:
    """One hand of a record. The moves come last, so that a move only changes the end of the text."""
    moves = '","'.join([move.text for move in hand.moves])  # which need no escaping
    return _before_the_moves(hand) + (f'["{moves}"]}}' if moves else "[]}")


def _before_the_moves(hand: Hand) -> str:
    deal, hinted = hand.deal, {"hinted": hand.hinted} if hand.hinted else {}
    notes = compact(json.loads(deal.notes) | hinted)[1:-1] + "," if hinted or deal.notes != "{}" else ""
    salt = f'"salt":"{deal.salt}",' if deal.salt else ""
    return f'{{{notes}"deck":"{deal.text}",{salt}"moves":'


def head_fields(match: Match) -> dict[str, Any]:
    """The keys of a record apart from its hands, which `read_head` reads."""
    rules = differences(match.rules)
    head = {"format": 2, "rules": rules} if rules else {"format": 1}
    return head | header_fields(match.header, match.first_deal)


def _text(match: Match) -> str:
    head = compact(head_fields(match))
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
    if after.header is not before.header or (new.deal is old.deal and new.hinted != old.hinted):
        return None
    if after.earlier is before.earlier and new.deal is old.deal and new.moves[:-1] == old.moves:
        comma = "," if old.moves else ""
        return (len("]}]}"), f'{comma}"{new.moves[-1]}"]}}]}}') if new.moves else None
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
    games = [
        {
            "scores": list(game.scores),
            "totals": list(found.totals) if (found := reckon(match.rules, game)) else None,
            "winner": winner_at(match.rules, game.scores),
        }
        for game in match.games
    ]
    return {"hands": hands, "scores": list(match.scores), "winner": match.winner, "games": games}
