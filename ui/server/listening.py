"""Opening the server's port, with a clear message when that fails, and keeping it open."""

import errno
import logging
import os
import socket
import sys
from contextlib import suppress
from typing import Any

_MOST_ON_WINDOWS = 500
FILES_LOOK = 10  # seconds
_OPEN_FILES = 10_240  # which macOS allows too. A visitor takes up to seven
log = logging.getLogger("gin")


class ListenError(Exception):
    pass


class BoundedListener(socket.socket):
    """Turns connections away, since on Windows the selector loop fails for good with over 512 sockets."""

    def __init__(self, listener: socket.socket, most: int) -> None:
        super().__init__(listener.family, listener.type, fileno=listener.detach())
        self._most, self._accepted, self._is_full = most, list[socket.socket](), False

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self._accepted = [one for one in self._accepted if one.fileno() >= 0]
        was_full, self._is_full = self._is_full, len(self._accepted) >= self._most
        if self._is_full:
            if not was_full:
                log.error("new connections are being dropped: Windows allows %d at once", self._most)
            connection.close()
            raise ConnectionAbortedError  # which the loop takes for a visitor who has given up
        self._accepted.append(connection)
        return connection, address


def event_loop(platform: str = sys.platform) -> str:
    """Uvicorn's `loop` setting.

    On Windows it would pick the Proactor loop, which closes the listener for good after one failed accept,
    as when a phone drops its connection at that moment.
    """
    return "asyncio:SelectorEventLoop" if platform == "win32" else "auto"


def allow_many_files() -> None:
    """A shell or a container often starts a program with 1,024, and lets it ask for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def warn_if_out_of_files() -> None:
    """The event loop drops new connections then, and says nothing."""
    try:
        os.close(os.open(os.devnull, os.O_RDONLY))
    except OSError as error:
        log.error("new connections are being dropped: %s. Raise the limit, as with ulimit -n", error.strerror)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
        return BoundedListener(listener, _MOST_ON_WINDOWS) if sys.platform == "win32" else listener
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ListenError(
                f"port {port} is already in use. Stop the program that has it, or choose another with --port"
            ) from None
        raise ListenError(
            f"cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port"
        ) from None
