"""A bot that is a process of its own: one line goes in, and one comes out in time."""

import os
import select
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from gin.arena.playing import ArenaError, Fault

START = 5  # further seconds for its first move
LONGEST = 500  # bytes of an answer
_GRACE = 2  # seconds between the end of its input and its own end
_FALSE_STARTS = 3  # in a row, after which it is not started again
STARTING = threading.Lock()  # whoever holds it knows every program that is running


class Program:
    def __init__(self, command: Sequence[str], limit: float) -> None:
        """`limit` is in seconds for each answer."""
        self.seconds = 0.0  # from each question to its answer, but for the one that starts it
        self._command, self._limit = command, limit
        self._process: subprocess.Popen[bytes] | None = None
        self._input = self._output = -1
        self._false_starts = 0

    def ask(self, line: bytes) -> str:
        """Raises Fault, or ArenaError if there is no such program."""
        if starts := self._process is None:
            self._start()
        elif select.select([self._output], [], [], 0)[0]:
            self._read()
            raise Fault("wrote more than one line for a move; write anything else to standard error")
        asked = time.perf_counter()
        answer = self._exchange(line, asked + self._limit + (START if starts else 0))
        self.seconds += 0 if starts else time.perf_counter() - asked
        self._false_starts = 0
        return answer.decode(errors="replace").strip()

    def _start(self) -> None:
        if self._false_starts >= _FALSE_STARTS:
            raise Fault(f"gave no first move {_FALSE_STARTS} times in a row, and is not started again")
        self._false_starts += 1
        try:
            # In a session of its own, so that whatever it starts can be ended with it.
            with STARTING:
                self._process = process = subprocess.Popen(
                    self._command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
                )
        except OSError as error:
            raise ArenaError(f"cannot start {self._command[0]}: {error.strerror}") from None
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin.fileno(), process.stdout.fileno()
        os.set_blocking(self._input, False)

    def _exchange(self, line: bytes, deadline: float) -> bytes:
        answer = b""
        while b"\n" not in answer:
            with suppress(BlockingIOError, BrokenPipeError):  # one that has ended shows that by its output
                line = line[os.write(self._input, line) :] if line else line
            left = deadline - time.perf_counter()
            ready = select.select([self._output], [self._input] if line else [], [], max(0, left))[0]
            if ready:
                answer += self._read()
            elif left <= 0:
                raise Fault(f"gave no move within {self._limit:g} s; end it with a line break, and flush")
            if len(answer) > LONGEST:
                raise Fault(
                    f"wrote more than {LONGEST} bytes for a move; write anything else to standard error"
                )
        if answer.partition(b"\n")[2]:
            raise Fault("wrote more than one line for a move; write anything else to standard error")
        return answer

    def _read(self) -> bytes:
        if found := os.read(self._output, LONGEST + 1):
            return found
        assert self._process
        try:
            status = self._process.wait(1)
        except subprocess.TimeoutExpired:
            raise Fault("closed its output") from None
        raise Fault(f"ended with status {status}" if status >= 0 else f"was ended by signal {-status}")

    def finish(self, line: bytes) -> None:
        """With a last line, whose answer does not count."""
        if (process := self._process) and process.stdin:
            with suppress(OSError, subprocess.TimeoutExpired):
                os.write(self._input, line)
                process.stdin.close()
                process.wait(_GRACE)
        self.stop()

    def kill(self) -> None:
        if process := self._process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)

    def stop(self) -> None:
        """The next question starts it again."""
        self.kill()
        if self._process:
            with self._process:  # which closes its pipes, and waits
                self._process = None
