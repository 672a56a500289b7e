"""`gin-rummy restore`: fill an empty database from a backup."""

import argparse
from pathlib import Path

from storage.db.backup import restore
from storage.db.database import claim
from ui.cli.options import add_database_flags, open_database


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="a daily copy, or what `gin-rummy backup` wrote"
    )
    add_database_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    with claim(database := open_database(arguments)):
        restored = restore(arguments.file, database)
        database.dispose()  # so that SQLite folds its log into the one file
    print(f"Restored: {restored}")
