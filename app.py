"""The `gin-rummy` command: run a subcommand, or wire up the server and start it."""

import gc
import logging
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from ui.cli import COMMANDS, options, run_command

__all__ = ["main"]


def main() -> int:
    argv = sys.argv[1:]
    try:
        return run_command(argv[0], argv[1:]) if argv and argv[0] in COMMANDS else _serve(argv)
    except KeyboardInterrupt:
        return 130


def _serve(argv: Sequence[str], clock: Callable[[], float] = time.time, **waits: float) -> int:
    settings, arguments = options.parse(argv)
    settings = replace(settings, waits=replace(settings.waits, **waits))
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("gin").setLevel(logging.INFO)

    gc.disable()  # collecting takes a fifth of the start, and finds nothing; ui/server/memory.py takes over
    # Imported late: subcommands and worker processes load this file too, and need none of it.
    from storage.db.database import claim, explained
    from storage.db.rows import RoomRows
    from storage.live.instance import Instance
    from storage.live.open_rooms import OpenRooms
    from storage.store import DatabaseError
    from ui.cli.upgrading import folder_for_copies, make_ready
    from ui.server.listening import ListenError, allow_many_files, listen

    try:
        allow_many_files()
        listener = listen(settings.host, settings.port)
        engine = options.open_database(arguments)
        lock = claim(engine)
        make_ready(engine, copies := folder_for_copies(arguments, engine))

        from ui.features import register
        from ui.server.server import serve
        from ui.server.site import Site

        rooms = OpenRooms(Instance(RoomRows(engine, clock, settings.relaxed_days)), settings.waits.grace)
        with explained(engine):
            site = Site(replace(settings, port=listener.getsockname()[1], backup_dir=copies), rooms)
            register(site)
    except (ListenError, DatabaseError) as error:
        print(f"gin-rummy: {error}", file=sys.stderr)
        return 1
    with lock:
        serve(site, listener)
    return 0


if __name__ == "__main__":
    sys.exit(main())
