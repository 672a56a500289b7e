"""What of a browser's storage belongs to its player. The same code reads a backup's."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from gin import RecordError
from gin.players.finished import Filing
from gin.rooms.tokens import digest, public_id
from storage.documents.belongings import PROGRESS, Belongings, StoredMatch, in_batches
from storage.upgrade import backup, matches, shapes

UNFILED = "gin-rummy:unfiled:"  # begins the key of a match that ended while the server could not keep it
_HISTORY, _ROOM = "gin-rummy:history:", "gin-rummy:room:"
_OF_THE_PLAYER = re.compile(
    r"gin-rummy:((history|unfiled):[\w-]+|room:[0-9a-f]{32}|totals|tallies|person|clubs|study|daily|grades)"
)
_CHARACTERS_PER_JOB = 50_000  # small, so that others' work gets in between and progress shows


class Moved(NamedTuple):
    belongings: Belongings
    read: list[str]  # the keys of what it has


def is_the_players(key: str) -> bool:
    return bool(_OF_THE_PLAYER.fullmatch(key))


def items_in(text: bytes) -> dict[str, str]:
    """As a page sends them. Raises RecordError."""
    try:
        return backup.of(dict(json.loads(text))).items
    except (ValueError, TypeError, RecursionError):
        raise RecordError("this browser's own data did not arrive whole") from None


def to_replay(items: Mapping[str, str]) -> Iterator[dict[str, str]]:
    """The history, in pieces for `replayed`."""
    job: dict[str, str] = {}
    for key, text in items.items():
        if key.startswith(_HISTORY):
            job[key] = text
        if sum(map(len, job.values())) >= _CHARACTERS_PER_JOB:
            yield job
            job = {}
    if job:
        yield job


def replayed(entries: Mapping[str, str]) -> dict[str, Filing]:
    """Those that can be read."""
    found = {}
    for key, text in entries.items():
        with suppress(ValueError):
            found[key] = matches.of_an_entry(key.removeprefix(_HISTORY), text)
    return found


def moved(items: Mapping[str, str], entries: Mapping[str, Filing]) -> Moved:
    read, unfiled, keys, progress = [*entries], [], [], {}
    totals, tallies, known_as = shapes.Totals(format=1, matches={}), shapes.Tallies(format=1, pairs=()), ""
    for key, text in items.items():
        with suppress(ValueError):
            if key in PROGRESS and PROGRESS[key].is_sound(text):
                progress[key] = text
            elif key.startswith(UNFILED):
                unfiled.append(StoredMatch.model_validate_json(text).filing)
            elif key.startswith(_ROOM):
                keys.append((key.removeprefix(_ROOM), digest(shapes.SeatKey.model_validate_json(text).key)))
            elif key == "gin-rummy:clubs":
                clubs = shapes.Clubs.model_validate_json(text).clubs
                keys += [(club, digest(secret)) for club, secrets in clubs.items() for secret in secrets]
            elif key == "gin-rummy:totals":
                totals = shapes.Totals.model_validate_json(text)
            elif key == "gin-rummy:tallies":
                tallies = shapes.Tallies.model_validate_json(text)
            elif key == "gin-rummy:person":
                known_as = public_id(shapes.Person.model_validate_json(text).id)
            else:
                continue
            read.append(key)
    filings, people = matches.joined(entries.values(), totals.matches, tallies.pairs)
    filings += unfiled
    count = len({(one.match.mark, *sorted(side.score for side in one.match.sides)) for one in filings})
    return Moved(Belongings(in_batches(filings), count, people, progress, keys, known_as), read)
