"""The command line. Each command is a module with `configure(parser)` and `run(arguments)`."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence

from gin.arena.playing import ArenaError
from gin.core.message import Problem
from storage.store import DatabaseError

# A command's module is imported only when it runs, so that `replay` never loads the web server.
COMMANDS = {
    "replay": "check and score a record",
    "analyse": "value every move of a typed position",
    "arena": "play bots and levels against each other",
    "club": "list, start or delete clubs, or make an organiser's link",
    "backup": "copy the database while games are running",
    "restore": "fill an empty database from a backup",
}


def run_command(name: str, argv: Sequence[str]) -> int:
    command = importlib.import_module(f"ui.cli.{name}")
    parser = argparse.ArgumentParser(prog=f"gin-rummy {name}", description=COMMANDS[name].capitalize())
    command.configure(parser)
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows a pipe's own encoding lacks the suits
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        command.run(parser.parse_args(argv))
    except (Problem, ArenaError, DatabaseError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0
