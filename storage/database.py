"""Opening SQLite or PostgreSQL, and bringing its schema up to date."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from storage.migrations import REVISIONS

LOCK_WAIT = 2  # seconds that a statement waits for a lock before its move is refused
_MIGRATION_LOCK = 0x67696E  # any number that every instance shares


class DatabaseError(Exception):
    """The database cannot be used. The message is for whoever runs the server."""


def sqlite_url(path: Path) -> sa.URL:
    return sa.URL.create("sqlite", database=str(path))


def cause_of(error: Exception) -> str:
    """The driver's first line alone: the rest may quote a row, and rows hold decks."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).partition("\n")[0] or type(cause).__name__


def connect(location: str | sa.URL) -> sa.Engine:
    """An engine for a `sqlite://` or `postgresql://` URL. Nothing is opened yet."""
    try:
        url = sa.make_url(location)
    except (ArgumentError, ValueError):
        raise DatabaseError(
            "the database URL must look like sqlite:///FILE or postgresql://HOST/NAME"
        ) from None
    if url.get_backend_name() == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise DatabaseError("a SQLite database URL needs a file, as in sqlite:///rooms.db")
        engine = sa.create_engine(url, hide_parameters=True, connect_args={"timeout": LOCK_WAIT})
        sa.event.listen(engine, "connect", _configure_sqlite)
        return engine
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise DatabaseError(f"{url.get_backend_name()} is not supported; use SQLite or PostgreSQL")
    defaults = {
        "connect_timeout": "3",
        "keepalives_idle": "5",
        "keepalives_interval": "2",
        "keepalives_count": "3",
        "tcp_user_timeout": "10000",
    }
    url = url.set(drivername="postgresql+psycopg", query={**defaults, **url.query})
    try:
        engine = sa.create_engine(url, hide_parameters=True)
    except ImportError:
        raise DatabaseError('PostgreSQL needs the "postgres" extra: pip install ".[postgres]"') from None
    sa.event.listen(engine, "connect", _configure_postgresql)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")  # a move that was shown survives a power cut too


def _configure_postgresql(connection: sa.engine.interfaces.DBAPIConnection, _record: object) -> None:
    connection.cursor().execute(f"SET lock_timeout = '{LOCK_WAIT}s'")
    connection.commit()


@contextmanager
def explained(engine: sa.Engine) -> Iterator[None]:
    """Turn the drivers' errors into a DatabaseError that names the database, without its password."""
    try:
        yield
    except (SQLAlchemyError, sqlite3.Error) as error:
        where = engine.url.set(query={}).render_as_string(hide_password=True)
        raise DatabaseError(f"cannot use the database {where}: {cause_of(error)}") from None


def schema_revision(connection: sa.Connection) -> str | None:
    """None for a database without our tables. Raises DatabaseError for a newer version's."""
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if found is not None and found not in REVISIONS:
        raise DatabaseError(
            f"the database has schema {found}, from a newer version of the game; this one knows up to "
            f"{REVISIONS[-1]}. It was left untouched: upgrade the game, or restore a backup"
        )
    return found


def migrate(engine: sa.Engine) -> None:
    """Upgrade the schema in one transaction. Of instances that start together, one does the work."""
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
        settings.set_main_option("script_location", "storage:migrations")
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
