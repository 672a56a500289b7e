"""Telling the other instances, through PostgreSQL's NOTIFY. SQLite has no others."""

import json

import sqlalchemy as sa

CHANNEL = "gin_rummy"
_NOTIFY = sa.text(f"SELECT pg_notify('{CHANNEL}', :news)")


def announce(connection: sa.Connection, news: dict[str, object]) -> None:
    """With the commit."""
    if connection.dialect.name == "postgresql":
        connection.execute(_NOTIFY, {"news": json.dumps(news)})


def with_a_notice(update: str) -> str:
    """One statement, which sends its parameter `news` if the update finds a row."""
    return f"WITH saved AS ({update} RETURNING 1) SELECT pg_notify('{CHANNEL}', %(news)s) FROM saved"
