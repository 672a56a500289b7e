"""Matches between two programs, played in pairs."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from random import Random
from typing import NamedTuple, TypeAlias

from gin.coach.course import book
from gin.computer import LEVELS, baseline, choose
from gin.core.head_start import turned
from gin.core.match import Match, new_match
from gin.core.message import IllegalMove
from gin.core.moves import Move
from gin.core.rules import SEATS, STANDARD, Rules, Seat
from gin.core.scoring import Outcome
from gin.core.view import View

Bot: TypeAlias = Callable[[View, Random], Move | str]
_NO_LEVELS: dict[str, Bot] = {"baseline": baseline.move, "book": book}
BUILT_IN = (*LEVELS, *_NO_LEVELS)
VOID_LIMIT = 200  # hands in a row; two bots that never knock would otherwise play for ever
_QUOTED = 60  # characters of an illegal move


class ArenaError(Exception):
    """The matches cannot be played; the message says why."""


class Fault(Exception):
    """What a bot did wrong, in words that can follow its name."""


class Contestant(NamedTuple):
    name: str
    bot: Bot
    hear: Callable[[View], object] = lambda view: None  # at the end of each hand
    clock: Callable[[], float] = time.process_time  # of the time that is its own
    stop: Callable[[], object] = lambda: None  # after a fault


def built_in(name: str) -> Contestant:
    return Contestant(name, _NO_LEVELS.get(name) or (lambda view, rng: choose(view, name, rng)))


@dataclass(slots=True)
class Side:
    """One player's sums."""

    wins: int = 0
    points: int = 0
    moves: int = 0
    seconds: float = 0.0
    hands_won: Counter[Outcome] = field(default_factory=Counter)
    forfeits: int = 0
    notes: Counter[str] = field(default_factory=Counter)  # the caller's

    def __add__(self, other: "Side") -> "Side":
        return Side(*(getattr(self, one.name) + getattr(other, one.name) for one in fields(self)))


class PlayedMatch(NamedTuple):
    """One match, as far as it went."""

    number: int
    match: Match
    players: Sequence[Contestant]  # by seat
    sides: Sequence[Side]
    trouble: str = ""


class Pair(NamedTuple):
    """Two matches on the same decks, with the seats swapped."""

    sides: tuple[Side, Side]
    hands: int
    troubles: tuple[str, ...] = ()


def play_pair(
    players: tuple[Contestant, Contestant],
    seed: int,
    number: int,
    rules: Rules = STANDARD,
    goes_on: bool = False,
    after: Callable[[PlayedMatch], object] = lambda played: None,
) -> Pair:
    """The result depends on the seed and the pair's number alone, so pairs can be played in any order.

    A head start stays with its player. A fault raises ArenaError, unless the run `goes_on`.
    """
    sides, hands, troubles = (Side(), Side()), 0, []
    for leg, (order, under) in enumerate(((1, rules), (-1, turned(rules)))):
        # Each seat has its own source of chance, which tells it nothing about the decks.
        decks, chance = (
            Random(f"{seed} {number} decks"),
            [Random(f"{seed} {number} {leg} {n}") for n in SEATS],
        )
        start = PlayedMatch(2 * number + leg + 1, new_match(decks, under), players[::order], sides[::order])
        after(played := _play_match(start, decks, chance))
        if played.trouble and not goes_on:
            raise ArenaError(played.trouble)
        hands += len(played.match.finished_hands)
        if played.trouble:
            troubles.append(played.trouble)
    return Pair(sides, hands, tuple(troubles))


def _play_match(start: PlayedMatch, decks: Random, chance: Sequence[Random]) -> PlayedMatch:
    (_, match, players, sides, _), voids, trouble = start, 0, ""
    while True:
        while seat := match.turn:
            try:
                match = _turn(match, seat, players[seat - 1], sides[seat - 1], chance[seat - 1])
            except Fault as fault:
                place = f"match {start.number}, hand {match.number}, move {len(match.hand.moves) + 1}"
                trouble = f"{place}: {players[seat - 1].name} {fault}"
                players[seat - 1].stop()
                sides[seat - 1].forfeits += 1
                match = match.with_header(replace(match.header, resigned=seat))
        voids += 1
        if result := match.hand.result:
            for one, player in zip(SEATS, players, strict=True):
                player.hear(match.view(one))
            if result.winner:
                sides[result.winner - 1].points += result.points
                sides[result.winner - 1].hands_won[result.outcome] += 1
                voids = 0
        if match.winner:
            sides[match.winner - 1].wins += 1
            return start._replace(match=match, trouble=trouble)
        if voids == VOID_LIMIT:
            trouble = f"{VOID_LIMIT} hands in a row were void; at least one player must knock"
            return start._replace(match=match, trouble=f"match {start.number}: {trouble}")
        match = match.next_hand(decks)


def _turn(match: Match, seat: Seat, player: Contestant, side: Side, rng: Random) -> Match:
    view, started = match.view(seat), player.clock()
    move = player.bot(view, rng)
    side.seconds += player.clock() - started
    side.moves += 1
    try:
        return match.play(move)
    except IllegalMove as error:
        raise Fault(f"played {str(move)[:_QUOTED]!r}, which is illegal: {error}") from None
