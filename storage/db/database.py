"""Opening SQLite or PostgreSQL, and bringing its schema up to date."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import sqlalchemy as sa
from filelock import FileLock, Timeout
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from storage.db.migrations import REVISIONS
from storage.store import DatabaseError

LOCK_WAIT = 2  # seconds that a statement waits for a lock before its move is refused
_SCHEMA = sa.text("SELECT version_num FROM alembic_version")
UNDER_OUR_SCHEMA = sa.text(f"({_SCHEMA}) = '{REVISIONS[-1]}'")  # for a statement with no `writing` around it
_OLDEST_SQLITE = 3, 35  # for RETURNING and DROP COLUMN
_MIGRATION_LOCK = 0x67696E  # any number that every instance shares


FAILURES = (DatabaseError, SQLAlchemyError, sqlite3.Error, OSError)


def sqlite_url(path: Path) -> sa.URL:
    return sa.URL.create("sqlite", database=str(path))


def sqlite_path(engine: sa.Engine) -> Path:
    [name], options = engine.dialect.create_connect_args(engine.url)
    return Path(unquote(urlsplit(name).path) if options.get("uri") and name.startswith("file:") else name)


def cause_of(error: Exception) -> str:
    """The driver's first line alone: the rest may quote a row, and rows hold decks."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).partition("\n")[0] or type(cause).__name__


def connect(location: str | sa.URL, lock_wait: float = LOCK_WAIT) -> sa.Engine:
    """An engine for a `sqlite://` or `postgresql://` URL. Nothing is opened yet."""
    try:
        url = sa.make_url(location)
    except (ArgumentError, ValueError):
        raise DatabaseError(
            "the database URL must look like sqlite:///FILE or postgresql://HOST/NAME"
        ) from None
    backend = url.get_backend_name()
    if backend not in ("sqlite", "postgresql", "postgres"):
        raise DatabaseError(f"{backend} is not supported; use SQLite or PostgreSQL")
    try:
        engine = (_sqlite_engine if backend == "sqlite" else _postgresql_engine)(url, lock_wait)
    except (SQLAlchemyError, ValueError, TypeError, OSError) as error:
        raise _bad_url(error) from None
    sa.event.listen(engine, "do_connect", _open_connection)
    return engine


def _bad_url(error: Exception) -> DatabaseError:
    return DatabaseError(f"the database URL or one of its options is not valid: {cause_of(error)}")


def _open_connection(
    dialect: sa.Dialect, _record: object, arguments: list[Any], options: dict[str, Any]
) -> sa.engine.interfaces.DBAPIConnection:
    try:
        return dialect.connect(*arguments, **options)
    except (ValueError, TypeError, OverflowError) as error:  # the drivers check some values only now
        raise _bad_url(error) from None


def _sqlite_engine(url: sa.URL, lock_wait: float) -> sa.Engine:
    if url.drivername not in ("sqlite", "sqlite+pysqlite"):
        raise DatabaseError(f"{url.drivername} is not supported; write sqlite:///FILE")
    if url.host or url.port or url.username or url.password:
        raise DatabaseError(
            "a SQLite database URL has three slashes before its file, as in sqlite:///rooms.db"
        )
    if url.database in (None, "", ":memory:", "file:", "file::memory:") or url.query.get("mode") == "memory":
        raise DatabaseError("a SQLite database URL needs a file, as in sqlite:///rooms.db")
    options = {"timeout": lock_wait, "check_same_thread": False}
    engine = sa.create_engine(url, hide_parameters=True, connect_args=options)
    sa.event.listen(engine, "connect", _configure_sqlite)
    return engine


def _postgresql_engine(url: sa.URL, lock_wait: float) -> sa.Engine:
    try:
        from psycopg import ProgrammingError, conninfo
    except ImportError:
        raise DatabaseError('PostgreSQL needs the "postgres" extra: pip install ".[postgres]"') from None
    try:
        # Only libpq's options: the driver would take any other for one of its own Python arguments.
        conninfo.conninfo_to_dict(" ".join(f"{name}=''" for name in url.query))
    except ProgrammingError as error:
        raise _bad_url(error) from None
    defaults = {
        "connect_timeout": "3",
        "keepalives_idle": "5",
        "keepalives_interval": "2",
        "keepalives_count": "3",
        "tcp_user_timeout": "10000",
    }
    url = url.set(drivername="postgresql+psycopg", query={**defaults, **url.query})
    engine = sa.create_engine(url, hide_parameters=True)
    sa.event.listen(engine, "connect", partial(_configure_postgresql, lock_wait))
    sa.event.listen(engine, "handle_error", _drop_read_only_sessions)
    return engine


def _drop_read_only_sessions(context: sa.engine.ExceptionContext) -> None:
    """A session stays read-only once the database is writable again, so it counts as lost."""
    if getattr(context.original_exception, "sqlstate", None) == "25006":
        context.is_disconnect = True


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own error for damaged text would quote it, and it may be a deck.
    connection.text_factory = lambda text: text.decode(errors="replace")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")  # a move that was shown survives a power cut too
    # On macOS a plain fsync leaves the data in the drive's cache.
    connection.execute("PRAGMA fullfsync = ON")
    connection.execute("PRAGMA checkpoint_fullfsync = ON")


def _configure_postgresql(
    lock_wait: float, connection: sa.engine.interfaces.DBAPIConnection, _record: object
) -> None:
    connection.cursor().execute(f"SET lock_timeout = '{lock_wait}s'")
    connection.commit()


@contextmanager
def explained(engine: sa.Engine) -> Iterator[None]:
    """Turn the drivers' errors into a DatabaseError that names the database, without its password."""
    try:
        yield
    except (SQLAlchemyError, sqlite3.Error) as error:
        url = engine.url.set(query={})
        where = url.database if engine.name == "sqlite" else url.render_as_string(hide_password=True)
        raise DatabaseError(f"cannot use the database {where}: {cause_of(error)}") from None


def schema_revision(connection: sa.Connection) -> str | None:
    """None for a database without our tables. Raises DatabaseError for a newer version's."""
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(_SCHEMA)
    if found is not None and found not in REVISIONS:
        raise _newer(found)
    return found


def _newer(found: str | None) -> DatabaseError:
    return DatabaseError(
        f"the database has schema {found}, from a newer version of the game; this one knows up to "
        f"{REVISIONS[-1]}. It was left untouched: upgrade the game, or restore a backup"
    )


@contextmanager
def writing(engine: sa.Engine) -> Iterator[sa.Connection]:
    """A transaction that commits only under our own schema. Another instance may upgrade it at any time.

    It looks last, when it holds the locks that a migration of the same tables has had or must wait for.
    """
    with engine.begin() as connection:
        yield connection
        if (found := connection.scalar(_SCHEMA)) != REVISIONS[-1]:
            raise _newer(found)


def claim(engine: sa.Engine) -> AbstractContextManager[object]:
    """Of a SQLite file for this process, until the context ends. Two servers would not hear each other."""
    if engine.name != "sqlite":
        return nullcontext()
    with explained(engine):
        engine.connect().close()  # which says what is wrong with its path
    file = sqlite_path(engine).resolve()
    try:
        return FileLock(f"{file}.lock", timeout=LOCK_WAIT).acquire()
    except Timeout:
        raise DatabaseError(
            f"a server is running on {file} already. Stop it first, or choose another --data-dir"
        ) from None
    except OSError as error:
        raise DatabaseError(f"cannot use the database {file}: {error.strerror}") from None


def is_whole(engine: sa.Engine) -> bool:
    """Whether a SQLite file is an undamaged database of the game. Raises if it is locked or unreadable."""
    try:
        with engine.connect() as connection:
            ours = schema_revision(connection) is not None and sa.inspect(connection).has_table("room")
            return ours and connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
    except sa.exc.DatabaseError as error:
        if getattr(error.orig, "sqlite_errorname", "").startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
            return False
        raise


def migrate(engine: sa.Engine) -> None:
    """Upgrade the schema in one transaction. Of instances that start together, one does the work."""
    if engine.name == "sqlite" and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise DatabaseError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and the game needs 3.35 or newer. "
            "Use a newer Python, such as one from python.org or uv"
        )
    with explained(engine), engine.connect() as connection:
        current = schema_revision(connection) == REVISIONS[-1]
        if engine.name == "sqlite":
            _use_write_ahead_log(connection)
        if current:
            return
        from alembic import command, config

        if engine.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", "storage.db:migrations")
        command.upgrade(settings, "head")
        connection.commit()


def _use_write_ahead_log(connection: sa.Connection) -> None:
    # Changing the journal mode fails at once, without the usual wait, while another process has the file.
    deadline = time.monotonic() + LOCK_WAIT
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except DBAPIError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)
