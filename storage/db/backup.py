"""A consistent copy of either database as one SQLite file, and the way back."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa
from sqlmodel import SQLModel

from storage.db.database import (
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

_VERSION_TABLE = "alembic_version"


def back_up(source: sa.Engine, file: Path) -> int:
    """Write the file, which appears only once it is whole, and count its rooms."""
    if file.exists():
        raise DatabaseError(f"{file} exists; choose a new name")
    if not file.parent.is_dir():
        raise DatabaseError(f"there is no folder {file.parent}")
    if source.name == "sqlite" and not sqlite_path(source).is_file():
        raise DatabaseError(f"there is no database at {source.url.database}; check --data-dir")
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
        draft = Path(folder, "draft.db")
        draft.touch(mode=0o600)  # it holds the decks of hands in play
        target = connect(sqlite_url(draft))
        try:
            with explained(source), source.connect() as reading, target.begin() as writing:
                _hold_still(reading)
                if schema_revision(reading) is None:
                    raise DatabaseError("the database has no tables of the game; check its location")
                # The tables as they are, so that a backup taken just before an upgrade works too.
                tables = sa.MetaData()
                ours = {_VERSION_TABLE, *SQLModel.metadata.tables}
                tables.reflect(reading, only=lambda name, _: name in ours)
                for table in tables.tables.values():
                    for column in table.columns:
                        column.server_default = None  # it is in the source's dialect
                tables.create_all(writing)
                rooms = _copy(tables, reading, writing)
        finally:
            target.dispose()
        draft.rename(file)
    return rooms


def restore(file: Path, target: sa.Engine) -> int:
    """Copy a backup into an empty database, and count the rooms. The file is not changed."""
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
                return _copy(SQLModel.metadata, reading, writing)
        finally:
            source.dispose()


def _check_backup(source: sa.Engine, file: Path) -> None:
    with suppress(sa.exc.DatabaseError):
        if is_whole(source):
            return
    raise DatabaseError(f"{file} is not a backup of the game, or it is damaged")


def _hold_still(connection: sa.Connection) -> None:
    """Read every table at one instant. Neither database makes writers wait for this."""
    if connection.engine.name == "sqlite":
        connection.exec_driver_sql("BEGIN")
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")


def _copy(tables: sa.MetaData, reading: sa.Connection, writing: sa.Connection) -> int:
    for table in tables.sorted_tables:
        for rows in reading.execute(table.select().execution_options(yield_per=1000)).mappings().partitions():
            writing.execute(table.insert(), [dict(row) for row in rows])
    return writing.scalar(sa.select(sa.func.count()).select_from(RoomRow)) or 0
