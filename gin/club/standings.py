"""An event's standings, and who has won it."""

import math
from collections import Counter
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from gin.club.event import UNKNOWN, Event, Form


class Placing(NamedTuple):
    place: int  # 0 for someone whose matches were struck
    member: int
    wins: float  # with byes, and half of the draws
    losses: int
    margin: int


class _Progress(NamedTuple):
    """In a knockout."""

    round: int
    is_in: bool


def byes(event: Event) -> Counter[int]:
    return Counter(one.first for pairings in event.rounds for one in pairings if one.is_a_bye)


def earned_byes(event: Event) -> list[tuple[int, int]]:
    """Each as its round and its member.

    None is earned by someone who has withdrawn without playing, or in a round that was given up unplayed.
    """
    found = [(n, one.first) for n, pairings in enumerate(event.rounds, 1) for one in pairings if one.is_a_bye]
    if event.has_earlier_places or event.form is Form.KNOCKOUT:
        return found
    entries = {**event.waiting, **event.counted}
    have_played = {member for one in entries.values() if not one.is_forfeit for member in one.players}
    given_up = {n for n, _ in event.open if event.closed} - {meeting.round for meeting in entries}
    return [
        (n, member)
        for n, member in found
        if n not in given_up and (member in have_played or member not in event.withdrawn)
    ]


def standings(event: Event) -> list[Placing]:
    """By wins, then by margin, then by the match between two. A knockout goes by the round reached.

    Those who share a place stand in the order of the entrants.
    """
    wins, margins = Counter(member for _, member in earned_byes(event)), _of_byes(event)
    losses, draws, beaten = Counter[int](), Counter[int](), Counter[tuple[int, int]]()
    for result in event.counted.values():
        if result.winner in event.struck or result.loser in event.struck:
            continue
        if result.is_draw:
            draws.update(result.players)
            continue
        (wins if result.has_a_winner else losses)[result.winner] += 1
        losses[result.loser] += 1
        margins[result.winner] += result.winners_points - result.losers_points
        margins[result.loser] -= result.winners_points - result.losers_points
        beaten[result.players] += result.has_a_winner
    by_round = event.form is Form.KNOCKOUT and not event.has_earlier_places
    progress = _progress(event) if by_round else {}

    score = {member: wins[member] + draws[member] / 2 for member in event.entrants}

    def merit(member: int) -> tuple[float, int]:
        return progress[member] if by_round else (score[member], margins[member])

    rows: list[Placing] = []
    placed = (one for one in event.entrants if one not in event.struck)
    for _, group in groupby(sorted(placed, key=merit, reverse=True), merit):
        level, place = list(group), len(rows) + 1
        is_a_pair = len(level) == 2 and not by_round
        lead = beaten[level[0], level[1]] - beaten[level[1], level[0]] if is_a_pair else 0
        for index, member in enumerate(level[::-1] if lead < 0 else level):
            rows.append(
                Placing(
                    place + (index if lead else 0), member, score[member], losses[member], margins[member]
                )
            )
    return [*rows, *(Placing(0, member, 0, 0, 0) for member in event.struck)]


def has_ended(event: Event, now: float) -> bool:
    """It is over, and no result waits."""
    return event.is_over(now) and (event.has_earlier_places or not event.waiting)


def winners(event: Event, now: float) -> list[int]:
    """Nobody until it has ended."""
    if not has_ended(event, now):
        return []
    first = [one.member for one in standings(event) if one.place == 1 and one.wins]
    if event.form is not Form.KNOCKOUT:
        return first
    if not event.has_earlier_places:
        return [one for one in first if _progress(event)[one].is_in]
    final = event.winner_of(len(event.rounds), event.current[0]) if len(event.current) == 1 else 0
    return [final] if final > 0 else first


def _of_byes(event: Event) -> Counter[int]:
    """A bye's margin is the average of that round's winners, to the nearest point."""
    found = Counter[int]()
    for round_, member in () if event.has_earlier_places else earned_byes(event):
        won = (one for meeting, one in event.counted.items() if meeting.round == round_ and one.has_a_winner)
        found[member] += math.floor(
            fmean([one.winners_points - one.losers_points for one in won] or [0]) + 0.5
        )
    return found


def _progress(event: Event) -> dict[int, _Progress]:
    """Whoever has won a round has reached the next, even if they withdraw before it."""
    found = dict.fromkeys(event.entrants, _Progress(0, is_in=not event.rounds))
    for round_, pairings in enumerate(event.rounds, 1):
        for pairing in pairings:
            winner = event.winner_of(round_, pairing)
            found |= dict.fromkeys(pairing.players, _Progress(round_, is_in=winner == UNKNOWN))
            if winner > 0:
                found[winner] = _Progress(round_ + 1, is_in=winner in event.active or len(pairings) == 1)
    return found
