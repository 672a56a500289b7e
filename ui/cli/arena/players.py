"""From a player's name to the bot, in a worker process. No program outlives that worker."""

import atexit
import multiprocessing
import os
import shlex
import signal
import sys
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random

from gin import View
from gin.arena.lines import line_of, result_of
from gin.arena.playing import BUILT_IN, ArenaError, Contestant, Fault, built_in
from ui.cli.arena import function
from ui.cli.arena.program import STARTING, Program

KINDS = f"{', '.join(BUILT_IN)}, or module:function, or cmd:COMMAND"
_COMMAND = "cmd:"
_SERVE = "import sys; sys.path[0] = sys.argv[1]; from ui.cli.arena.function import serve; serve(sys.argv[2])"
_programs: list[Program] = []


def check(name: str) -> None:
    """As far as that runs nothing. Raises ArenaError."""
    if name.startswith(_COMMAND):
        _words(name)
    elif name not in BUILT_IN and not all(name.partition(":")):
        raise ArenaError(f"{name!r} is not a player; choose {KINDS}")


def _words(name: str) -> str | list[str]:
    """A program on Windows splits its command line itself, and a backslash is part of a path there."""
    line = name.removeprefix(_COMMAND)
    try:
        words = line.strip() if sys.platform == "win32" else shlex.split(line)
    except ValueError as error:
        raise ArenaError(f"cannot read the command of {name!r}: {str(error).lower()}") from None
    if not words:
        raise ArenaError("name a program after cmd:, as in 'cmd:node bot.js'")
    return words


@cache
def player(_place: int, name: str, limit: float) -> Contestant:
    """Each place has a process of its own."""
    if name in BUILT_IN:
        return built_in(name)
    if name.startswith(_COMMAND):
        return _command(name, _program(_words(name), limit))
    root = str(Path(__file__).parents[3])
    return _hosted(name, _program([sys.executable, "-c", _SERVE, root, name], limit))


def _program(command: str | list[str], limit: float) -> Program:
    _programs.append(Program(command, limit))
    return _programs[-1]


def _command(name: str, program: Program) -> Contestant:
    results: list[object] = []
    asked: list[View] = []

    def move(view: View, _rng: Random) -> str:
        line, results[:], asked[:] = line_of(view, results), [], [view]
        return program.ask(line)

    atexit.register(lambda: program.finish(line_of(asked[0], results, last=True) if asked else b""))
    return _of(name, move, program)._replace(hear=lambda view: results.append(result_of(view)))


def _hosted(name: str, program: Program) -> Contestant:
    seeded: list[Random] = []

    def move(view: View, rng: Random) -> str:
        seed, seeded[:] = None if rng in seeded else rng.getrandbits(64), [rng]  # once in each match
        answer = program.ask(function.question(view, seed))
        if answer.startswith(function.FAULT):
            raise Fault(answer.removeprefix(function.FAULT))
        return answer

    atexit.register(program.finish, b"")
    return _of(name, move, program)


def _of(name: str, move: Callable[[View, Random], str], program: Program) -> Contestant:
    return Contestant(name, move, clock=lambda: program.seconds, stop=program.stop)


def start_worker() -> None:
    def end() -> None:
        STARTING.acquire()
        for program in _programs:
            program.stop()
        os._exit(1)

    def end_with_the_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            end()

    if sys.platform == "win32":
        hang_up = signal.SIGBREAK
    else:
        hang_up = signal.SIGHUP
    for number in (signal.SIGINT, signal.SIGTERM, hang_up):
        signal.signal(number, lambda *_: threading.Thread(target=end).start())
    threading.Thread(target=end_with_the_parent, daemon=True).start()
