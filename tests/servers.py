"""Real server processes on loopback, for the tests and the benchmarks."""

import asyncio
import multiprocessing
import os
import re
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from storage.db.database import connect, sqlite_url
from storage.db.rows import RoomRows
from tests import clocked

ROOT = Path(__file__).parent.parent
_PAGES = [f"ui.{file.parent.name}.page" for file in ROOT.glob("ui/*/page.py")]
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.servers", *_PAGES, "ui.server.server", "alembic.command", "psycopg"])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition, what, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return found


class Server:
    """The game in a process of its own. It keeps its port and its data across restarts."""

    def __init__(self, folder, *flags, command=(sys.executable, ROOT / "app.py")):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data = self.folder / "data"
        self.port = 0
        self.process = None
        self._command, self._flags = command, flags
        self._log = self.folder / "server.log"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self._log.read_text() if self._log.exists() else ""

    @contextmanager
    def rows(self):
        """Its rooms, unless it was given another database."""
        engine = connect(sqlite_url(self.data / "rooms.db"))
        yield RoomRows(engine)
        engine.dispose()

    def launch(self):
        self._logged = len(self.log)
        flags = ["--no-browser", "--port", self.port, "--data-dir", self.data, *self._flags]
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIN_")}
        self.process = self._start_process([str(flag) for flag in flags], environment)
        return self

    def _start_process(self, flags, environment):
        if "-m" in self._command:
            environment["PYTHONPATH"] = str(ROOT)
        with self._log.open("a") as log:
            command = [*self._command, *flags]
            return subprocess.Popen(command, stdout=log, stderr=log, cwd=self.folder, env=environment)

    def ready(self):
        def announced():
            assert self.process.poll() is None, self.log
            return re.search(r"ready at http://[\d.]+:(\d+)", self.log[self._logged :])

        try:
            self.port = int(wait_for(announced, "the server", 60)[1])
        except AssertionError:
            self.kill()
            raise
        return self

    def start(self):
        return self.launch().ready()

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            self.process.send_signal(how)
        return self.process.wait(30)

    def kill(self):
        self.stop(signal.SIGKILL)


class _Fork(_FORKS.Process):
    """With the names that a Popen has."""

    def poll(self):
        return self.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, seconds):
        self.join(seconds)
        assert self.exitcode is not None, "the server did not stop"
        return self.exitcode


class ForkedServer(Server):
    """It starts in a fraction of the time, and takes the fields of `Waits` and the routes of probed.py."""

    def __init__(self, folder, *flags, probed=False, **waits):
        super().__init__(folder, *flags)
        self._options = waits, probed

    def _start_process(self, flags, environment):
        process = _Fork(
            target=clocked.serve, args=(flags, self.folder, self._log, environment, *self._options)
        )
        process.start()
        return process


class ClockedServer(ForkedServer):
    """Its calendar stands still at the time that it was last given."""

    def __init__(self, folder, now, *flags, **waits):
        super().__init__(folder, *flags, **waits)
        self.set_clock(now)

    def set_clock(self, now):
        self.now, draft = now, self.folder / "clock.new"
        draft.write_text(str(now.timestamp()))
        draft.replace(self.folder / "clock")

    def wait(self, **duration):
        self.set_clock(self.now + timedelta(**duration))


def command(*arguments, **options):
    """Run `gin-rummy` to its end."""
    words = [str(word) for word in (sys.executable, ROOT / "app.py", *arguments)]
    return subprocess.run(words, capture_output=True, text=True, timeout=120, **options)


def run(coroutine):
    """`asyncio.run`, in a thread: Playwright keeps a loop of its own running in the main one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def get(url, **headers):
    try:
        return urlopen(
            Request(url, headers={name.replace("_", "-"): value for name, value in headers.items()})
        )
    except HTTPError as error:
        return error


def metric(server, name):
    return float(
        re.search(rf"^{re.escape(name)} (\S+)", get(server.url + "/metrics").read().decode(), re.M)[1]
    )
