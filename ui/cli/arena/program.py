"""A bot that is a process of its own: one line goes in, and one comes out in time."""

import threading
import time
from collections.abc import Sequence

from gin.arena.playing import ArenaError, Fault
from ui.cli.arena.process import Process

START = 5  # further seconds for its first move
LONGEST = 500  # bytes of an answer
_GRACE = 2  # seconds between the end of its input and its own end
_FALSE_STARTS = 3  # in a row, after which it is not started again
_TOO_MANY_LINES = "wrote more than one line for a move; write anything else to standard error"
STARTING = threading.Lock()  # whoever holds it knows every program that is running


class Program:
    def __init__(self, command: str | Sequence[str], limit: float) -> None:
        """`limit` is in seconds for each answer."""
        self.seconds = 0.0  # from each question to its answer, but for the one that starts it
        self._command, self._limit = command, limit
        self._process: Process | None = None
        self._false_starts = 0

    def ask(self, line: bytes) -> str:
        """Raises Fault, or ArenaError if there is no such program."""
        starts, process = self._process is None, self._process or self._start()
        if not starts and _output_of(process, 0):
            raise Fault(_TOO_MANY_LINES)
        asked = time.perf_counter()
        process.send(line)
        answer = self._answer(process, asked + self._limit + (START if starts else 0))
        self.seconds += 0 if starts else time.perf_counter() - asked
        self._false_starts = 0
        return answer.decode(errors="replace").strip()

    def _start(self) -> Process:
        if self._false_starts >= _FALSE_STARTS:
            raise Fault(f"gave no first move {_FALSE_STARTS} times in a row, and is not started again")
        self._false_starts += 1
        try:
            with STARTING:
                self._process = Process(self._command)
        except OSError as error:
            name = self._command if isinstance(self._command, str) else self._command[0]
            raise ArenaError(f"cannot start {name}: {error.strerror}") from None
        return self._process

    def _answer(self, process: Process, deadline: float) -> bytes:
        answer = b""
        while b"\n" not in answer:
            if not (more := _output_of(process, deadline - time.perf_counter())):
                raise Fault(f"gave no move within {self._limit:g} s; end it with a line break, and flush")
            if len(answer := answer + more) > LONGEST:
                raise Fault(
                    f"wrote more than {LONGEST} bytes for a move; write anything else to standard error"
                )
        if answer.partition(b"\n")[2]:
            raise Fault(_TOO_MANY_LINES)
        return answer

    def finish(self, line: bytes) -> None:
        """With a last line, whose answer does not count."""
        if process := self._process:
            process.send(line)
            process.send(None)
            process.status(_GRACE)
        self.stop()

    def stop(self) -> None:
        """The next question starts it again."""
        if process := self._process:
            process.kill()
        self._process = None


def _output_of(process: Process, seconds: float) -> bytes | None:
    """Raises Fault at its end."""
    if (found := process.receive(seconds)) != b"":
        return found
    if (status := process.status(1)) is None:
        raise Fault("closed its output")
    raise Fault(f"ended with status {status}" if status >= 0 else f"was ended by signal {-status}")
