"""`gin-rummy backup`: copy the database while games are running."""

import argparse
from pathlib import Path

from storage.db.backup import back_up
from ui.cli.options import add_database_flags, open_database


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the new SQLite file to write")
    add_database_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    saved = back_up(open_database(arguments, create=False), arguments.file)
    print(f"Saved to {arguments.file}: {saved}")
