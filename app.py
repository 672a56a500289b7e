"""The `gin-rummy` command: run a subcommand, or wire up the server and start it."""

import sys

from ui.cli import COMMANDS, run_command


def main() -> int:
    argv = sys.argv[1:]
    if argv and argv[0] in COMMANDS:
        return run_command(argv[0], argv[1:])
    return 2


if __name__ == "__main__":
    sys.exit(main())
