"""The three files that SQLite has open, and whether someone has deleted, replaced or overwritten them.

SQLite does not notice any of that, and goes on committing to files that no restart will find.
"""

import os
import sqlite3
import zlib
from contextlib import ExitStack, closing
from pathlib import Path

_MAGIC = b"SQLite format 3\0"
# In the -shm file's header and the log's, as https://sqlite.org/walformat.html lays them out.
_INDEX_HEADER = 100
_FRAMES, _SALT, _CHECKPOINTED = slice(16, 20), slice(32, 40), slice(96, 100)
_SALT_IN_LOG = 16

Stamp = tuple[int, int, int, int]


def names_of(path: Path) -> tuple[str, str, str]:
    return str(path), f"{path}-wal", f"{path}-shm"


def stamp_of(file: str | int) -> Stamp | None:
    """It changes with the file's content, and when another file takes the name."""
    try:
        found = os.stat(file)
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


class SqliteFiles:
    def __init__(self, path: Path) -> None:
        """The database must be in write-ahead mode."""
        self._names = names_of(path)
        with ExitStack() as opened:
            # Closing any descriptor of a file drops this process's locks on it, so these close last.
            descriptors = opened.enter_context(ExitStack())
            self._reader = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, check_same_thread=False)
            opened.callback(self._reader.close)
            self._reader.execute("PRAGMA schema_version").fetchall()  # opens the other two files
            self._files = [descriptors.enter_context(open(name, "rb", 0)).fileno() for name in self._names]
            self._database, self._log, self._index = self._files
            self._statuses = [os.fstat(file) for file in self._files]
            self.mode = self._statuses[0].st_mode & 0o777
            self._checkpoint = _last_checkpoint(os.pread(self._index, _INDEX_HEADER, 0))
            self._stamp, self._checksum = stamp_of(self._database), self._read_checksum()
            self._opened = opened.pop_all()

    def untouched(self) -> bool:
        """A quick look at the main file. False calls for the two closer ones."""
        return stamp_of(self._names[0]) == self._stamp

    def in_place(self) -> bool:
        return all(map(_is_at, self._names, self._statuses))

    def overwritten(self) -> bool:
        """Whether the content has changed, other than by SQLite."""
        index = os.pread(self._index, _INDEX_HEADER, 0)
        if len(index) < _INDEX_HEADER:
            return True
        if any(index[_FRAMES]) and os.pread(self._log, len(index[_SALT]), _SALT_IN_LOG) != index[_SALT]:
            return True
        checkpoint, stamp = _last_checkpoint(index), stamp_of(self._database)
        if stamp != self._stamp:
            # SQLite writes to the main file only in a checkpoint, and every program's shows in the index.
            by_sqlite = checkpoint != self._checkpoint and os.pread(self._database, len(_MAGIC), 0) == _MAGIC
            checksum = self._read_checksum()
            if checksum != self._checksum and not by_sqlite:
                return True
            self._stamp, self._checksum = stamp, checksum
        self._checkpoint = checkpoint
        return False

    def _read_checksum(self) -> int:
        checksum = offset = 0
        while block := os.pread(self._database, 1 << 20, offset):
            checksum, offset = zlib.crc32(block, checksum), offset + len(block)
        return checksum

    def copy_to(self, target: Path) -> None:
        """Write out all that was committed, even if the files have lost their names."""
        draft = target.with_name(f"{target.name}-draft")
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)  # it holds the decks of hands in play
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            self._reader.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        draft.replace(target)

    def remove(self, keep_database: bool) -> None:
        """Delete those that still have their names. SQLite would apply a leftover log to any database."""
        for name, status in zip(self._names, self._statuses, strict=True):
            if _is_at(name, status) and not (keep_database and name == self._names[0]):
                os.unlink(name)

    def stop_reading(self) -> None:
        """Let the last writing connection fold the log into the main file when it closes.

        Until then it cannot, and the reader never can, which keeps our log out of someone else's content.
        """
        self._reader.close()

    def close(self) -> None:
        """Call this after the other connections have closed."""
        self._opened.close()


def _last_checkpoint(index: bytes) -> bytes:
    return index[_SALT] + index[_CHECKPOINTED]


def _is_at(name: str, status: os.stat_result) -> bool:
    try:
        return os.path.samestat(os.stat(name), status)
    except OSError:
        return False
