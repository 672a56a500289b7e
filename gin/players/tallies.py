"""The running tally of two people, worked out from their matches."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from gin.core.head_start import Meeting
from gin.core.names import folded
from gin.core.score_sheet import Scores
from gin.players.finished import ME, FinishedMatch, Kind
from gin.players.people import Pair, People, pair_of

_PLOTTED, _MEETINGS = 500, 40  # the latest matches


class Tally(NamedTuple):
    persons: Pair  # online, the player comes first
    names: tuple[str, str]
    wins: Scores
    points: Scores
    gins: Scores
    streak: int  # the latest wins in a row; below zero if they are the second person's
    leads: tuple[int, ...]  # the first person's, in matches won: at the start, and after each match
    meetings: tuple[Meeting, ...]
    latest: float  # Unix time

    @property
    def is_online(self) -> bool:
        return self.persons[0] == ME

    def turned(self) -> "Tally":
        return Tally(
            self.persons[::-1],
            self.names[::-1],
            self.wins[::-1],
            self.points[::-1],
            self.gins[::-1],
            -self.streak,
            tuple(-lead for lead in self.leads),
            tuple(Meeting(not won, -share) for won, share in self.meetings),
            self.latest,
        )


def streak_of(wins: Sequence[bool]) -> int:
    """The latest in a row; below zero for losses."""
    run = len(list(takewhile(wins[-1].__eq__, reversed(wins))))
    return run if wins[-1] else -run


def tallies_of(matches: Iterable[FinishedMatch], people: People) -> list[Tally]:
    """The latest first. `matches` has the oldest first."""
    found = filter(None, (_tally(pair, played, people) for pair, played in _by_pair(matches, people).items()))
    return sorted(found, key=lambda tally: -tally.latest)


def _by_pair(matches: Iterable[FinishedMatch], people: People) -> dict[Pair, list[FinishedMatch]]:
    counted = [one for one in matches if one.kind is not Kind.COMPUTER and not one.imported]
    friends = _friends([*people.same, *{one.opponent.person for one in counted if one.kind is Kind.ONLINE}])
    by_pair: dict[Pair, list[FinishedMatch]] = {}  # each seen from the side of the pair's first
    for match in counted:
        if match.kind is Kind.ONLINE:
            by_pair.setdefault((ME, friends[match.opponent.person]), []).append(match)
        elif (pair := pair_of(*match.persons)) not in by_pair and pair[::-1] in by_pair:
            by_pair[pair[::-1]].append(match._replace(seat=2))
        else:
            by_pair.setdefault(pair, []).append(match._replace(seat=1))
    return by_pair


def _friends(known_as: Sequence[str]) -> dict[str, str]:
    """For each list of ids, all the ids of that friend. Lists that share one are one person's."""
    groups: dict[str, set[str]] = {}
    for ids in known_as:
        together = set(ids.split()).union(*(groups.get(one, ()) for one in ids.split()))
        groups |= dict.fromkeys(together, together)
    return {ids: " ".join(sorted(groups[ids.split()[0]])) if ids.split() else "" for ids in known_as}


def _tally(pair: Pair, played: list[FinishedMatch], people: People) -> Tally | None:
    if not (matches := [one for one in played if not people.uncounted or one.mark not in people.uncounted]):
        return None
    own, others = [one.own for one in matches], [one.opponent for one in matches]
    names = people.name_of(pair[0]), people.name_of(pair[1])
    if pair[0] == ME:  # either may have taken another name
        names = (
            _latest_name(one.own.name for one in played),
            _latest_name(one.opponent.name for one in played),
        )
    wins = [one.is_win for one in matches]
    return Tally(
        pair,
        names,
        (wins.count(True), wins.count(False)),
        (sum(side.points for side in own), sum(side.points for side in others)),
        (sum(side.gins for side in own), sum(side.gins for side in others)),
        streak_of(wins),
        tuple(accumulate((1 if won else -1 for won in wins), initial=0))[-_PLOTTED - 1 :],
        tuple(Meeting(one.is_win, one.own_head_start) for one in matches[-_MEETINGS:]),
        matches[-1].finished,
    )


def _latest_name(names: Iterable[str]) -> str:
    return next(filter(None, reversed(list(names))), "")


def between(tallies: Iterable[Tally], first: str, second: str) -> Tally | None:
    """In that order. Any one of a friend's ids will do."""
    if second == ME:
        return (found := between(tallies, ME, first)) and found.turned()
    pair = pair_of(first, second)
    for tally in tallies:
        if _is_of(pair, tally.persons):
            return tally
        if tally.persons == pair[::-1]:
            return tally.turned()
    return None


def _is_of(pair: Pair, persons: Pair) -> bool:
    shares_an_id = not set(pair[1].split()).isdisjoint(persons[1].split())
    return pair == persons or (pair[0] == persons[0] == ME and shares_an_id)


def namesake(tallies: Iterable[Tally], tally: Tally) -> Tally | None:
    """Another tally with a friend of that name, who may be the same person in a new browser."""
    name = folded(tally.names[1])
    alike = (one for one in tallies if one.is_online and one != tally and folded(one.names[1]) == name)
    return next(alike, None) if tally.is_online and name else None


def combined(first: Tally, second: Tally, people: People) -> People:
    return people._replace(same=(*people.same, f"{first.persons[1]} {second.persons[1]}"))


def reset(persons: Pair, until: float, matches: Iterable[FinishedMatch], people: People) -> People:
    """Back to 0–0, but for the matches that have ended after that time, or are brought in later."""
    pair, by_pair = pair_of(*persons), _by_pair(matches, people)
    theirs = (
        one for its, played in by_pair.items() if _is_of(pair, its) or its == pair[::-1] for one in played
    )
    return people._replace(uncounted=people.uncounted | {one.mark for one in theirs if one.finished <= until})
