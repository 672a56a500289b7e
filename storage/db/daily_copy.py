"""A copy of a SQLite database for each of the last few days, which `gin-rummy restore` reads."""

import tempfile
from datetime import date
from pathlib import Path

import sqlalchemy as sa
from sqlmodel import select

from storage.db.models import ClubRow, PlayerRow

KEPT = 7
_NAMES = "gin-rummy-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].db"


def is_worth_copying(engine: sa.Engine) -> bool:
    with engine.connect() as connection:
        return any(connection.scalar(select(one.id).limit(1)) for one in (ClubRow, PlayerRow))


def copy_once_a_day(engine: sa.Engine, folder: Path, today: date) -> Path | None:
    """The new file, which appears only once it is whole. None if today has one."""
    file = folder / f"gin-rummy-{today}.db"
    if file.exists():
        return None
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".backup-") as drafts, engine.connect() as connection:
        draft = Path(drafts, "draft.db")
        draft.touch(mode=0o600)  # it holds the decks of hands in play
        connection.exec_driver_sql("VACUUM INTO ?", (str(draft),))
        draft.rename(file)
    for old in sorted(set(folder.glob(_NAMES)) - {file})[: 1 - KEPT]:
        old.unlink()
    return file
