"""Making two players one, and adding to a player what they bring along."""

from dataclasses import replace
from functools import partial

from gin.core.table import Refusal
from gin.players.people import People, as_guests
from storage.db import documents, forgetting, holdings, ledger
from storage.db.ledger import LEDGER
from storage.db.players import DEVICE, HOLDING, PLAYER, Access, also_known_as, insert_if_new, note
from storage.documents import people
from storage.documents.belongings import PROGRESS, Belongings


def check(first: Access, second: Access) -> None:
    """Raises Refusal."""
    own, theirs = holdings.places(first), holdings.places(second)
    if any(own[subject].isdisjoint(theirs[subject]) for subject in own.keys() & theirs.keys()):
        raise Refusal(
            "These two face each other at a table, or are different members of one club, so they cannot "
            "become one player. Leave that table or club on one device first."
        )


def merge(first: Access, second: Access) -> None:
    """Both are locked. The shorter ledger moves, and the first's name stands. Raises Refusal or Full."""
    check(first, second)
    connection = first.connection
    rows = [connection.execute(PLAYER.select().filter_by(id=one.player)).one() for one in (first, second)]
    stays, goes = sorted((first, second), key=ledger.count, reverse=True)
    guests = _with_people(stays, documents.value_of(goes, people.DOCUMENT))
    ledger.copy(stays, LEDGER.c.player_id == goes.player, partial(as_guests, guests))
    for key, document in PROGRESS.items():
        if text := documents.read(goes, key).text:
            documents.merge(stays, document, text)
    for holding in connection.execute(HOLDING.select().filter_by(player_id=goes.player)).all():
        insert_if_new(connection, HOLDING, holding._asdict() | {"player_id": stays.player})
    connection.execute(DEVICE.update().filter_by(player_id=goes.player).values(player_id=stays.player))
    note(
        stays,
        name=rows[0].name or rows[1].name,
        face=rows[0].face or rows[1].face,
        size=sum(row.size for row in rows),
        active_at=int(first.now),
    )
    also_known_as(stays, " ".join(row.known_as for row in rows))
    ledger.check_the_limits(stays)
    forgetting.delete(goes)


def _with_people(access: Access, others: People) -> dict[str, str]:
    """Gives the ids that the others' guests have here."""
    own = documents.value_of(access, people.DOCUMENT)
    joined, guests = own.joined(others)
    if joined != own:
        documents.put(access, people.DOCUMENT, joined)
    return guests


def take(access: Access, brought: Belongings) -> dict[str, str]:
    """All but the matches, whose guests get the ids that it gives. It can be repeated."""
    for key, text in brought.progress.items():
        documents.merge(access, PROGRESS[key], text)
    taken = holdings.places(access)
    for place, (subject, key) in enumerate(brought.keys):
        if subject not in taken:  # or the player would sit opposite themselves
            holdings.hold(replace(access, now=access.now + place / 1000), subject, key)
    also_known_as(access, brought.known_as)
    return _with_people(access, brought.people)
