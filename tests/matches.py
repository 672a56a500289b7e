"""Positions that several tests start from."""

import json
import random
from functools import cache

import gin
from gin.core.consent import Matter, Offer
from gin.core.header import header_fields, read_header
from gin.core.table import Table
from gin.rooms.room import Room
from gin.rooms.seat import TakenSeat
from gin.rooms.tokens import digest, new_secret
from tests.positions import cases, dealt, play

MINE = "5H 6H 7H 2S 2D 2C JS QS AD 9C"
THEIRS = "9H 8H KD QC JD 9S 7S 5C 4D TC"
RELAXED, WATCHERS = Offer(Matter.RELAXED), Offer(Matter.WATCHERS)

OPENING = dealt(MINE, THEIRS, "KS 3D 6C")  # taking the king allows a knock, with two layoffs
KNOCKED = play(OPENING, "take", "knock 9C")
GIN_READY = dealt("4S 5S 6S 3H 4H 5H 3D 4D 5D KC", THEIRS.replace("4D", "AC"), "6D", "take")


@cache
def whole_match():
    """Thirteen hands that seat 1 wins, 116 to 94."""
    return gin.loads(json.dumps(cases("matches")[0]["record"]))


@cache
def thrown_gin():
    """A finished hand in which seat 1 had gin at its first turn, and broke it up."""
    match = play(GIN_READY, "discard 4S", "draw")
    while match.turn:
        match = match.play(gin.choose(match.view(match.turn), "medium", random.Random(1)))
    return match


def before_the_last_move(match):
    return gin.Match(match.header, match.earlier, match.hand.positions()[-2], *match.standings()[-2])


def noting(match, **keys):
    """The match as it would be read from its record with these further keys."""
    deal = match.first_deal
    return match.with_header(read_header(header_fields(match.header, deal) | keys, deal, match.rules))


def room_with(match, position=0):
    """Ada and Grace at this match. Their keys are "1" and "2"."""
    match = match.with_header(match.header.named("Ada", "Grace"))
    return Room(new_secret(), Table(match, position), (TakenSeat(digest("1")), TakenSeat(digest("2"))))
