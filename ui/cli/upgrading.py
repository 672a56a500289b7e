"""Bringing the database up to date, with a copy first, and looking at the copies beside it."""

import argparse
import logging
import os
from pathlib import Path

import sqlalchemy as sa

from storage.db import copies
from storage.db.database import explained, migrate, sqlite_path
from storage.store import DatabaseError
from ui.cli.options import data_folder

log = logging.getLogger("gin")


def folder_for_copies(arguments: argparse.Namespace, engine: sa.Engine) -> Path | None:
    if arguments.no_backup:
        return None
    if arguments.backup_dir:
        return Path(os.path.expanduser(arguments.backup_dir)).absolute()
    beside = sqlite_path(engine).parent if engine.name == "sqlite" else data_folder(arguments)
    return beside.absolute() / "backups"


def upgrade(engine: sa.Engine, folder: Path | None) -> None:
    """Raises DatabaseError."""
    try:
        if folder and (file := copies.copy_before_a_migration(engine, folder)):
            log.warning("upgrading the database. To go back to the version before, restore %s", file)
    except OSError as error:
        raise DatabaseError(
            f"cannot copy the database to {folder} before upgrading it: {error.strerror}"
        ) from None
    migrate(engine)


def make_ready(engine: sa.Engine, folder: Path | None) -> None:
    """For a server. Raises DatabaseError."""
    upgrade(engine, folder)
    if not folder:
        return
    copies.prepare(folder)
    with explained(engine):
        others = copies.of_another_database(engine, folder)
    if others:
        log.warning(
            "%s has copies of another database than this one, the best being %s. If players and clubs are "
            "missing, stop the server and restore that. If not, move those copies away",
            folder,
            max(others, key=lambda one: (not one.is_damaged, one.file.stat().st_mtime)).file.name,
        )
