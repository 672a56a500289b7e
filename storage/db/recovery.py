"""Notices that SQLite's files have been deleted or replaced, and saves what was committed to them.

SQLite does not notice, and would go on committing to files that no restart will find.
"""

import glob
import logging
import os
import sqlite3
import stat
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa

from storage.db.database import FAILURES, cause_of, sqlite_path
from storage.store import DatabaseError

T = TypeVar("T")
log = logging.getLogger("gin")


class Recovery:
    """For one thread."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._path = sqlite_path(engine).resolve()
        self._logs = [Path(f"{self._path}-wal"), Path(f"{self._path}-shm")]
        self._held: sa.PoolProxiedConnection | None = None  # it can read the files when they have no names
        self._files: dict[Path, os.stat_result] = {}
        self._rescued: str | None = None
        for file in self._path.parent.glob(f"{glob.escape(self._path.name)}.rescued*"):
            log.warning(
                "database: %s may hold rooms that are missing; `gin-rummy restore` reads it. "
                "Move it away to end this warning",
                file,
            )

    def run(self, work: Callable[[], T]) -> T:
        """What is committed just after the files are lost is saved by the next call, or by `close`."""
        self._check()
        try:
            return work()
        except sa.exc.DatabaseError as error:
            if getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_READONLY"):
                self._reopen()
            raise

    def close(self) -> None:
        if self._held:
            try:
                self._check()
            except FAILURES as error:
                log.error("database: %s", cause_of(error))
            self._held.close()

    def _check(self) -> None:
        if self._held is None:
            self._hold()
        if self._rescued is None and not all(map(self._is_in_place, self._files)):
            self._rescue()
        if self._rescued:
            raise DatabaseError(
                f"{self._path} or its log was deleted or replaced. Every room is saved in {self._rescued}: "
                "stop the server, and give that file to `gin-rummy restore`"
            )

    def _hold(self) -> None:
        held = self._engine.raw_connection()
        held.cursor().execute("PRAGMA schema_version").fetchall()  # opens the log, if the URL allows one
        self._files = {file: file.stat() for file in (self._path, *filter(Path.exists, self._logs))}
        self._held = held

    def _is_in_place(self, file: Path) -> bool:
        try:
            return os.path.samestat(file.stat(), self._files[file])
        except (FileNotFoundError, NotADirectoryError, KeyError):
            return False

    def _rescue(self) -> None:
        assert self._held and self._held.driver_connection
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A new name, and private: it holds the decks of hands in play.
        descriptor, name = tempfile.mkstemp(prefix=f"{self._path.name}.rescued-", dir=self._path.parent)
        os.close(descriptor)
        try:
            with closing(sqlite3.connect(name)) as copy:
                copy.execute("PRAGMA fullfsync = ON")
                self._held.driver_connection.backup(copy)
        except sqlite3.Error:
            os.unlink(name)
            raise
        self._rescued = name
        log.error("database: what was committed is saved in %s", name)
        if not self._is_in_place(self._path):
            for file in filter(self._is_in_place, self._logs):
                file.unlink()  # SQLite would apply our log to whatever database has the name next

    def _reopen(self) -> None:
        """A connection that found its file read-only stays so, as do the two files that it made."""
        if self._held and os.access(self._path, os.W_OK):
            for file in self._logs:
                with suppress(OSError):
                    file.chmod(file.stat().st_mode | stat.S_IWUSR)
            self._held.close()
            self._held = None
            self._engine.dispose()
