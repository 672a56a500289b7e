"""`gin-rummy restore`: fill an empty database from a backup."""

import argparse
from pathlib import Path

from storage.db.backup import restore
from ui.cli.options import add_database_flags, open_database


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a file that `gin-rummy backup` wrote")
    add_database_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    rooms = restore(arguments.file, database := open_database(arguments))
    database.dispose()  # so that SQLite folds its log into the one file
    print(f"Rooms restored: {rooms}")
