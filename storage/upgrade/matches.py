"""One row for each match, from the three shapes that it may have had: a history entry, a total, a tally's."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from gin import RecordError
from gin.core.header import Origin
from gin.core.names import clean_name, folded
from gin.core.record import load_stored
from gin.core.result import OnlineSeat, without_secrets
from gin.core.rules import SEATS, Seat, other
from gin.players.finished import MARK_ONLY, ME, Filing, FinishedMatch, Kind, Side, filing_of, rules_in
from gin.players.people import NAMELESS, Pair, People
from gin.players.tallies import reset
from gin.rooms.tokens import public_id
from storage.upgrade.shapes import HistoryEntry, PackedTally, Tallied, TotalsLine

_ID = re.compile(r"[0-9a-f]{20}(-[0-9a-f]{12})?")
_TOTAL = re.compile(r"([0-9a-f]{20}):([0-9]{1,5}):([0-9]{1,5})")
_APART = 1e-5  # seconds, which keep the order of matches that ended within the same second
_Identity = tuple[str, int, int]


def of_an_entry(entry_id: str, text: str) -> Filing:
    """It replays the record. Raises RecordError or ValidationError."""
    entry = HistoryEntry.model_validate_json(text)
    match = load_stored(entry.record)
    if not (match.finished_hands or match.winner):
        raise RecordError("this match is not in your history")
    level = entry.level if entry.kind in ("computer", "imported") else ""
    origin = Origin.IMPORTED if entry.kind == "imported" else Origin.PLAYED
    header = match.header.named(*entry.names).against(level, entry.seat)
    online = OnlineSeat(entry.seat, "", "") if entry.kind == "online" else None
    counted = without_secrets(match).with_header(replace(header, origin=origin, easiest=""))
    filing = filing_of(counted, entry.finished, online)
    row_id = entry_id if _ID.fullmatch(entry_id) else header.id
    row = filing.match._replace(id=row_id, accuracy=entry.accuracy)
    return Filing(row, entry.record if match.finished_hands else filing.record)


def _of_a_total(name: str, line: TotalsLine) -> FinishedMatch:
    rules, named = rules_in(line.rules), _TOTAL.fullmatch(name)
    ahead = line.lead + (round(line.head_start * rules.target) if rules else 0)
    scores = (int(named[2]), int(named[3])) if named else (0, 0)
    seat: Seat = 2 if ahead == scores[1] - scores[0] != 0 else 1
    own, others = scores[seat - 1], scores[other(seat) - 1]
    if own - others != ahead:
        own, others = max(0, ahead), max(0, -ahead)
    sides = Side(ME, "", own, own, line.gins, line.undercuts), Side(line.level, "", others, others)
    return FinishedMatch(
        named[1] if named else public_id(name),
        line.finished,
        Kind.COMPUTER,
        sides if seat == 1 else sides[::-1],
        seat if (line.lead > 0 if line.won is None else line.won) else other(seat),
        seat,
        line.rules,
        line.hands,
        line.head_start if seat == 1 else -line.head_start,
        line.helped,
        accuracy=line.accuracy,
    )


def _identity(mark: str, points: Iterable[int]) -> _Identity:
    low, high = sorted(min(one, 0xFFFF) for one in points)
    return mark, low, high


class _Tallies:
    def __init__(self, tallies: Iterable[PackedTally]) -> None:
        self.people = People()
        self.rows: dict[_Identity, FinishedMatch] = {}
        self.resets: dict[Pair, float] = {}
        self._friends: dict[str, str] = {}  # by folded name
        for tally in tallies:
            names = clean_name(tally.names[0]), clean_name(tally.names[1])
            persons = self._persons(tally, names)
            for one in tally.tallied:
                self.rows.setdefault(_identity(one.mark, one.points), _of_a_tally(one, tally, persons, names))
            if tally.since:
                self.resets[persons] = tally.since + 0.99

    def _persons(self, tally: PackedTally, names: tuple[str, str]) -> Pair:
        if not tally.online:
            self.people = self.people.knowing(*names)
            return self.people.persons(names)
        friend = " ".join(tally.friends[:50]) or self.friend_called(names[1], known=False)
        self._friends.setdefault(folded(names[1]), friend)
        return ME, friend

    def friend_called(self, name: str, known: bool = True) -> str:
        """Matches from before there were ids have only the name to go by."""
        return (known and self._friends.get(folded(name))) or public_id(f"friend {folded(name)}")

    def with_persons(self, match: FinishedMatch) -> FinishedMatch:
        """A history entry had only names, and its tally knows who that was."""
        if match.imported or match.kind is Kind.COMPUTER:
            return match
        tallied = self.rows.pop(_identity(match.mark, (side.points for side in match.sides)), None)
        if tallied and tallied.kind is match.kind:
            return _as_tallied(match, tallied)
        if match.kind is Kind.ONLINE:
            friend = self.friend_called(match.opponent.name)
            return match.with_persons(ME if seat == match.seat else friend for seat in SEATS)
        self.people, match = self.people.seating(match)
        return match


def _of_a_tally(one: Tallied, tally: PackedTally, persons: Pair, names: tuple[str, str]) -> FinishedMatch:
    first, second = map(Side, persons, names, one.points, one.points, one.gins)
    kind = Kind.ONLINE if tally.online else Kind.SAME_DEVICE
    row_id = f"{MARK_ONLY}{one.mark}-{min(one.points)}-{max(one.points)}"
    return FinishedMatch(row_id, one.finished, kind, (first, second), one.winner, 1, None, 0, one.head_start)


def _as_tallied(match: FinishedMatch, tallied: FinishedMatch) -> FinishedMatch:
    persons = tallied.persons if tallied.winner == match.winner else tallied.persons[::-1]
    match = match.with_persons(NAMELESS[seat] if one in NAMELESS else one for seat, one in enumerate(persons))
    # An entry of a match that was resigned in its first hand once named seat 1, whoever that was.
    return match._replace(
        finished=tallied.finished, seat=2 if persons[1] == ME else 1 if ME in persons else match.seat
    )


def joined(
    entries: Iterable[Filing], totals: Mapping[str, TotalsLine], tallies: Iterable[PackedTally]
) -> tuple[list[Filing], People]:
    """The ledger finds what the totals share with the entries, as it does for any match."""
    known = _Tallies(tallies)
    order = {identity: place for place, identity in enumerate(known.rows)}
    filings = [filing._replace(match=known.with_persons(filing.match)) for filing in entries]
    filings += [Filing(_of_a_total(name, line)) for name, line in totals.items()]
    filings += map(Filing, known.rows.values())

    def place(filing: Filing) -> tuple[float, int]:
        match = filing.match
        return match.finished, order.get(_identity(match.mark, (side.points for side in match.sides)), 0)

    people = known.people
    for persons, until in known.resets.items():
        people = reset(persons, until, (one.match for one in filings), people)
    return list(_apart(sorted(filings, key=place))), people


def _apart(filings: Iterable[Filing]) -> Iterator[Filing]:
    last = -1.0
    for filing in filings:
        last = max(filing.match.finished, last + _APART)
        yield filing._replace(match=filing.match._replace(finished=last))
