"""Where a match goes in a ledger that may have it already. Filing, importing and merging all ask here."""

from collections.abc import Collection
from typing import NamedTuple

from gin.players.finished import FinishedMatch, Kind


class Place(NamedTuple):
    before: FinishedMatch | None  # the same match, as the ledger has it
    after: FinishedMatch


def placed(new: FinishedMatch, alike: Collection[FinishedMatch], corrects: bool = False) -> Place:
    """`alike` are the rows with its mark. Only a pad that `corrects` changes a row's figures."""
    old = next((one for one in alike if _is_the_same(one, new)), None)
    after = _completed(old, new, corrects) if old else new
    # Matches can share an id, as when one save is played on in two ways.
    if any(one.id == after.id for one in alike if one is not old):
        detail = after.fingerprint or "-".join(str(side.score or side.points) for side in after.sides)
        after = after._replace(id=f"{after.id.partition('-')[0]}-{detail}")
    return Place(old, after)


def _is_the_same(first: FinishedMatch, second: FinishedMatch) -> bool:
    """Without a record, the points must tell."""
    if first.fingerprint and second.fingerprint:
        return first.fingerprint == second.fingerprint
    if {first.kind, second.kind} == {Kind.PAD, Kind.SAME_DEVICE}:
        return True
    by_scores = Kind.COMPUTER in (first.kind, second.kind)
    one, another = (
        sorted(side.score if by_scores else side.points for side in m.sides) for m in (first, second)
    )
    return one == another


def _completed(old: FinishedMatch, new: FinishedMatch, corrects: bool) -> FinishedMatch:
    """A finished match keeps its persons, and the first time at which it was seen to be over."""
    if new.imported:
        return old
    if old.imported:
        return new._replace(id=old.id)
    if corrects and old.kind is Kind.PAD:
        first, second = (
            now._replace(person=was.person, name=was.name)
            for was, now in zip(old.sides, new.sides, strict=True)
        )
        return new._replace(sides=(first, second))
    accuracy = new.accuracy if old.accuracy is None else old.accuracy
    finished = new.finished if new.finished < old.finished - 1 else old.finished
    if old.fingerprint or not new.fingerprint:
        return old._replace(finished=finished, accuracy=accuracy)
    persons = old.persons if old.winner == new.winner else old.persons[::-1]
    return new.with_persons(persons)._replace(finished=finished, accuracy=accuracy)
