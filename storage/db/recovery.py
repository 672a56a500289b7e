"""Keeps commits going to the SQLite file that a restart would open, whatever happens to that file."""

import logging
import os
import sqlite3
import stat
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa
from sqlmodel import SQLModel

from storage.db.database import FAILURES, DatabaseError, cause_of, is_whole, migrate, sqlite_path
from storage.db.sqlite_files import SqliteFiles, names_of, stamp_of

T = TypeVar("T")
_SETTLE = 1  # seconds without a change, after which a copy that someone is making counts as complete
log = logging.getLogger("gin")


class Recovery:
    """For one thread. `on_other_file` saves what only memory holds, once another file is in use."""

    def __init__(self, engine: sa.Engine, on_other_file: Callable[[], None]) -> None:
        self._engine = engine
        self._on_other_file = on_other_file
        self._path = sqlite_path(engine).resolve()
        self._files: SqliteFiles | None = None
        self._lost = False  # the files were given up, and what is at the path has not been taken on yet
        self._mode = 0o600
        self._watchable = True

    @property
    def _rescued(self) -> Path:
        return self._path.with_name(f"{self._path.name}.rescued")

    def run(self, work: Callable[[], T]) -> T:
        """Return only once the work's commits are in the files at the path."""
        if not self._watchable:
            return work()
        if self._files is None or not self._files.untouched():
            self._check()
        try:
            result = work()
        except sa.exc.DatabaseError as error:
            if getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_READONLY"):
                self._reopen()
            elif not self._check():  # as when pages of a destroyed log were to be read
                return self.run(work)
            raise
        return result if self._check() else self.run(work)

    def close(self) -> None:
        try:
            if self._files or self._lost:
                self._check()
            if self._files:
                self._files.stop_reading()
        except FAILURES as error:
            log.error("database: %s", cause_of(error))
        self._let_go()

    def _check(self) -> bool:
        """Put things right if need be. False if the latest commits were destroyed."""
        kept = True
        if files := self._files:
            if files.overwritten():
                self._wait_for_writer()  # which may turn out to be another program's checkpoint
                kept = not files.overwritten()
            if kept and files.in_place():
                return True
            if kept:
                self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                files.copy_to(self._rescued)
                log.warning("database: %s or its log was deleted or replaced; no room is lost", self._path)
            else:
                log.error("database: %s was overwritten; rooms that are not open may be lost", self._path)
            files.remove(keep_database=not kept)
            self._lost, self._mode = True, files.mode
            self._let_go()
        self._open()
        return kept

    def _open(self) -> None:
        self._path = sqlite_path(self._engine).resolve()
        if self._lost or not self._path.exists():
            self._lost = True
            self._prepare_file()
        if self._rescued.exists():  # also from before a crash
            _copy_newer_rooms(self._rescued, self._path)
            self._rescued.unlink()
        if self._lost:
            self._on_other_file()
            log.warning("database: now saving to the file at %s", self._path)
        with self._engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA schema_version").close()
        # A URL can choose a way of locking that has no shared index, such as nolock=1.
        self._watchable = os.path.exists(names_of(self._path)[2])
        self._files, self._lost = SqliteFiles(self._path) if self._watchable else None, False

    def _prepare_file(self) -> None:
        """Take on a database of the game that is at the path, or else start a new one."""
        self._engine.dispose()
        if self._path.exists():
            self._wait_for_writer()
        if not (self._path.is_file() and is_whole(self._engine)):
            self._engine.dispose()
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._set_aside()
            self._path.touch(self._mode, exist_ok=False)
        migrate(self._engine)

    def _set_aside(self) -> None:
        if found := [Path(name) for name in names_of(self._path) if os.path.lexists(name)]:
            folder = Path(tempfile.mkdtemp(prefix="set-aside-", dir=self._path.parent))
            for file in found:
                file.rename(folder / file.name)
            log.error(
                "database: %s was not a whole database of the game; it is now in %s", self._path, folder
            )

    def _wait_for_writer(self) -> None:
        before = [stamp_of(name) for name in names_of(self._path)]
        time.sleep(_SETTLE)
        if [stamp_of(name) for name in names_of(self._path)] != before:
            raise DatabaseError(f"another program is writing to {self._path}")

    def _reopen(self) -> None:
        """A connection that found its file read-only stays so, as do the two files that it made."""
        if self._check() and os.access(self._path, os.W_OK):
            for name in names_of(self._path)[1:]:
                with suppress(OSError):
                    os.chmod(name, os.stat(name).st_mode | stat.S_IWUSR)
            self._let_go()
            self._open()

    def _let_go(self) -> None:
        self._engine.dispose()
        if self._files:
            self._files.close()
            self._files = None


def _copy_newer_rooms(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(target)) as connection:
        connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        connection.execute("ATTACH ? AS source", [os.fsencode(source)])
        connection.execute("BEGIN IMMEDIATE")
        connection.execute(
            "CREATE TEMP TABLE newer AS SELECT id FROM source.room AS ours WHERE NOT EXISTS "
            "(SELECT 1 FROM main.room WHERE id = ours.id AND revision >= ours.revision)"
        )
        if connection.execute("SELECT 1 FROM source.sqlite_master WHERE name = 'secret'").fetchone():
            connection.execute("INSERT OR REPLACE INTO main.secret SELECT * FROM source.secret")
        for table in (table for table in SQLModel.metadata.sorted_tables if table.name != "secret"):
            # A copy from before an upgrade has fewer.
            columns = ", ".join(
                row[1] for row in connection.execute(f"PRAGMA source.table_info({table.name})")
            )
            rows = f"{table.name} WHERE {'id' if table.name == 'room' else 'room_id'} IN newer"
            connection.execute(f"DELETE FROM main.{rows}")
            connection.execute(
                f"INSERT INTO main.{table.name} ({columns}) SELECT {columns} FROM source.{rows}"
            )
        connection.commit()
