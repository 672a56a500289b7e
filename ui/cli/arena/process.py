"""A child process whose pipes never block, and which ends with all that it has started."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, Queue

_AT_ONCE = 4096  # bytes


def end_with_its_children(pid: int) -> None:
    """On POSIX it must lead a process group."""
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.Error):
            for process in [first := psutil.Process(pid), *first.children(recursive=True)]:
                with suppress(psutil.Error):
                    process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


class Process:
    """Each pipe has a thread, since Windows cannot wait for one with a time limit."""

    def __init__(self, command: str | Sequence[str]) -> None:
        """Raises OSError."""
        self._child = subprocess.Popen(
            command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        self._outgoing, self._incoming = Queue[bytes | None](), Queue[bytes](maxsize=2)
        self._is_killed = False
        for work in (self._write, self._read):
            threading.Thread(target=work, daemon=True).start()

    def send(self, data: bytes | None) -> None:
        """None ends its input."""
        self._outgoing.put(data)

    def receive(self, seconds: float) -> bytes | None:
        """None if nothing comes in time, and empty at the end of its output."""
        try:
            return self._incoming.get(timeout=max(0, seconds))
        except Empty:
            return None

    def status(self, seconds: float) -> int | None:
        """None if it does not end in time."""
        with suppress(subprocess.TimeoutExpired):
            return self._child.wait(seconds)
        return None

    def kill(self) -> None:
        self._is_killed = True
        if sys.platform != "win32" or self._child.poll() is None:  # there its id may be another's by now
            end_with_its_children(self._child.pid)
        self._child.kill()
        self.send(None)
        self.receive(0)  # which frees a reader that waits for room
        self._child.wait()

    def _write(self) -> None:
        assert self._child.stdin
        with suppress(OSError), self._child.stdin as pipe:  # one that has ended shows that by its output
            for data in iter(self._outgoing.get, None):
                while data:
                    data = data[pipe.write(data) :]

    def _read(self) -> None:
        assert self._child.stdout
        with self._child.stdout as pipe:
            while (data := pipe.read(_AT_ONCE)) and not self._is_killed:
                self._incoming.put(data)
        if not self._is_killed:
            self._incoming.put(b"")
