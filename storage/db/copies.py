"""The copies that a server makes of its database: one a day, and one before a migration.

Each holds its database's mark and a serial number. Those decide which copies go, since a date may be wrong.
"""

import hashlib
import itertools
import re
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa
from filelock import FileLock, Timeout

from storage.db.backup import DRAFTS, drafted, opened
from storage.db.database import connect, explained, schema_revision
from storage.db.migrations import REVISIONS
from storage.db.models import ClubRow, PlayerRow
from storage.db.secrets import mark_of
from storage.db.soundness import damage_in
from storage.store import DatabaseError

_KEPT = {1: 7, 7: 5, 28: 13}  # of each run of so many copies, one is kept; and for how many runs
_DAMAGED = "-damaged"
_DAILY = re.compile(rf"gin-rummy-[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}(-[0-9]+)?({_DAMAGED})?\.db")


class Copy(NamedTuple):
    file: Path
    mark: str  # of its database. Empty if it has none, or cannot be read
    serial: int

    @property
    def day(self) -> str:
        return self.file.name.removeprefix("gin-rummy-")[:10]

    @property
    def is_damaged(self) -> bool:
        return self.file.stem.endswith(_DAMAGED)


def is_worth_copying(engine: sa.Engine) -> bool:
    with engine.connect() as connection:
        return any(connection.scalar(sa.select(1).select_from(one).limit(1)) for one in (ClubRow, PlayerRow))


def copies_in(folder: Path) -> list[Copy]:
    """The daily ones, in the order in which they were made."""
    files = (file for file in folder.glob("*.db") if _DAILY.fullmatch(file.name))
    return sorted(map(_read, files), key=lambda one: (one.serial, one.file))


def _read(file: Path) -> Copy:
    with suppress(sqlite3.Error), closing(sqlite3.connect(file)) as copy:
        [serial] = copy.execute("PRAGMA user_version").fetchone()
        for [mark] in copy.execute("SELECT value FROM secret WHERE name = 'mark'"):
            return Copy(file, mark, serial)
    return Copy(file, "", 0)


def of_another_database(engine: sa.Engine, folder: Path) -> list[Copy]:
    """Beside an empty database, that is also said of those that have no mark."""
    own = {mark_of(engine), ""} if is_worth_copying(engine) else {mark_of(engine)}
    return [one for one in copies_in(folder) if one.mark not in own]


def prepare(folder: Path) -> None:
    """Raises DatabaseError unless copies can be written there."""
    try:
        with suppress(Timeout), _alone_in(folder, wait=0):
            tempfile.TemporaryDirectory(dir=folder, prefix=DRAFTS).cleanup()
    except OSError as error:
        raise DatabaseError(
            f"cannot write the database's copies to {folder}: {error.strerror}. "
            "Choose another --backup-dir, or do without them by --no-backup"
        ) from None


@contextmanager
def _alone_in(folder: Path, wait: float = -1) -> Iterator[None]:
    """Instances may share the folder. Any draft that is there then was left by a process that was killed."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder / ".lock", timeout=wait):
        for drafts in folder.glob(f"{DRAFTS}*"):
            with suppress(OSError):  # a folder with other files is not ours
                for file in drafts.glob("draft.db*"):
                    file.unlink()
                drafts.rmdir()
        yield


def copy_before_a_migration(engine: sa.Engine, folder: Path) -> Path | None:
    """None if there is none to come. These copies are never deleted, and equal ones are one file."""
    with explained(engine), engine.connect() as connection:
        schema = schema_revision(connection)
    if schema in (None, REVISIONS[-1]):
        return None
    with _alone_in(folder), drafted(engine, folder) as draft:
        with draft.open("rb") as content:
            digest = hashlib.file_digest(content, "sha256").hexdigest()
        return draft.replace(folder / f"before-upgrade-{schema}-{digest[:8]}.db")


def has_a_sound_one(copies: Sequence[Copy], mark: str, today: date) -> bool:
    return any((one.mark, one.day, one.is_damaged) == (mark, str(today), False) for one in copies)


def copy_for_the_day(url: sa.URL, folder: Path, today: date) -> str | None:
    """Unless today has a sound one. Gives the damage that it has found, if any. This is a worker's job."""
    engine = connect(url)
    try:
        with _alone_in(folder):
            mark = mark_of(engine)
            own = [one for one in copies_in(folder) if one.mark == mark]
            if has_a_sound_one(own, mark, today):
                return None
            with drafted(engine, folder) as draft:
                serial = 1 + max((one.serial for one in own), default=0)
                with opened(draft) as copy:
                    with copy.begin() as connection:
                        connection.exec_driver_sql(f"PRAGMA user_version = {serial}")
                    damage = damage_in(copy)
                new = Copy(draft.rename(_free_name(folder, today, bool(damage))), mark, serial)
            # A damaged copy replaces only damaged ones.
            for old in outdated([*(one for one in own if one.is_damaged == new.is_damaged), new], today):
                old.file.unlink()
            return damage
    finally:
        engine.dispose()


def _free_name(folder: Path, today: date, is_damaged: bool) -> Path:
    """Another database may have a copy of that day."""
    ending = f"{_DAMAGED if is_damaged else ''}.db"
    files = (folder / f"gin-rummy-{today}{f'-{n}' if n > 1 else ''}{ending}" for n in itertools.count(1))
    return next(file for file in files if not file.exists())


def outdated(copies: Sequence[Copy], today: date) -> set[Copy]:
    """`copies` has the oldest first. A week's or a month's is its first, unless that has a future date."""
    kept: set[Copy] = set()
    for length, count in _KEPT.items():
        runs: dict[int, list[Copy]] = {}
        for one in copies:
            runs.setdefault((one.serial - 1) // length, []).append(one)
        kept.update(min(run, key=lambda one: one.day > str(today)) for run in list(runs.values())[-count:])
    return set(copies) - kept
