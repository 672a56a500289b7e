"""A consistent copy of either database as one SQLite file, and the way back."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa
from sqlmodel import SQLModel

from storage.db.database import (
    cause_of,
    connect,
    explained,
    is_whole,
    migrate,
    schema_revision,
    sqlite_path,
    sqlite_url,
)
from storage.db.models import ClubRow, PlayerRow, RoomRow, SecretRow
from storage.store import DatabaseError

DRAFTS = ".backup-"  # begins the name of their folder
_VERSION_TABLE = "alembic_version"


class Contents(NamedTuple):
    clubs: int
    results: int
    players: int
    matches: int
    rooms: int

    def __str__(self) -> str:
        return ", ".join(f"{name} {count}" for name, count in self._asdict().items())


def contents_of(connection: sa.Connection) -> Contents:
    """Under any of our schemas."""
    there = sa.inspect(connection).get_table_names()
    return Contents._make(
        connection.execute(sa.select(sa.func.count()).select_from(sa.table(name))).scalar_one()
        if name in there
        else 0
        for name in ("club", "result", "player", "ledger", "room")
    )


def back_up(source: sa.Engine, file: Path) -> Contents:
    """Write the file, which appears only once it is whole."""
    if file.exists():
        raise DatabaseError(f"{file} exists; choose a new name")
    if not file.parent.is_dir():
        raise DatabaseError(f"there is no folder {file.parent}")
    if source.name == "sqlite" and not sqlite_path(source).is_file():
        raise DatabaseError(f"there is no database at {source.url.database}; check --data-dir")
    with drafted(source, file.parent) as draft:
        with opened(draft) as copy, copy.connect() as connection:
            found = contents_of(connection)
        draft.rename(file)
    return found


@contextmanager
def opened(file: Path) -> Iterator[sa.Engine]:
    engine = connect(sqlite_url(file))
    try:
        yield engine
    finally:
        engine.dispose()  # or Windows would not let the file be renamed


@contextmanager
def drafted(source: sa.Engine, folder: Path) -> Iterator[Path]:
    """One instant of the database, under whichever schema it has. The file goes unless it is renamed."""
    with tempfile.TemporaryDirectory(dir=folder, prefix=DRAFTS) as drafts:
        draft = Path(drafts, "draft.db")
        draft.touch(mode=0o600)  # it holds the decks of hands in play
        with explained(source), source.connect() as reading:
            if source.name != "sqlite":  # every table at one instant, for which no writer waits
                reading.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            if schema_revision(reading) is None:
                raise DatabaseError("the database has no tables of the game; check its location")
            try:
                if source.name == "sqlite":
                    reading.exec_driver_sql("VACUUM INTO ?", (str(draft),))
                else:
                    _copy_as_it_is(reading, draft)
            except sa.exc.DBAPIError as error:
                raise DatabaseError(f"cannot copy the database to {folder}: {cause_of(error)}") from None
        yield draft


def _copy_as_it_is(reading: sa.Connection, file: Path) -> None:
    tables, ours = sa.MetaData(), {_VERSION_TABLE, *SQLModel.metadata.tables}
    tables.reflect(reading, only=lambda name, _: name in ours)
    for table in tables.tables.values():
        for column in table.columns:
            column.server_default = None  # it is in the source's dialect
    with opened(file) as target, target.begin() as writing:
        tables.create_all(writing)
        _copy(tables, reading, writing)


def restore(file: Path, target: sa.Engine) -> Contents:
    """Copy a backup into an empty database. The file is not changed."""
    with tempfile.TemporaryDirectory() as folder:
        source = connect(sqlite_url(Path(shutil.copyfile(file, Path(folder, "copy.db")))))
        try:
            _check_backup(source, file)
            migrate(source)
            migrate(target)
            with explained(target), source.connect() as reading, target.begin() as writing:
                for name, model in (("rooms", RoomRow), ("clubs", ClubRow), ("players", PlayerRow)):
                    if writing.scalar(sa.select(sa.func.count()).select_from(model)):
                        raise DatabaseError(f"the database already has {name}; restore into an empty one")
                writing.execute(sa.delete(SecretRow))  # the backup's take their place
                _copy(SQLModel.metadata, reading, writing)
                return contents_of(writing)
        finally:
            source.dispose()


def _check_backup(source: sa.Engine, file: Path) -> None:
    with suppress(sa.exc.DatabaseError):
        if is_whole(source):
            with source.connect() as connection:
                if not connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    return
    raise DatabaseError(f"{file} is not a backup of the game, or it is damaged")


def _copy(tables: sa.MetaData, reading: sa.Connection, writing: sa.Connection) -> None:
    for table in tables.sorted_tables:
        for rows in reading.execute(table.select().execution_options(yield_per=1000)).mappings().partitions():
            writing.execute(table.insert(), [dict(row) for row in rows])
