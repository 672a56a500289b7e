"""A PostgreSQL of the tests' own, on loopback, in a temporary folder."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import psycopg

from tests.programs import CACHE, postgres_folder
from tests.servers import free_port


class Postgres:
    def __init__(self, within=None, durable=True):
        """One that is not `durable` outlives its own crash, but not the machine's."""
        self._fsync = "on" if durable else "off"
        self.port = free_port()
        self._programs = postgres_folder()
        assert self._programs, "PostgreSQL was not found; scripts/test installs it"
        self._folder = Path(tempfile.mkdtemp(prefix="gin-postgres-", dir=within))
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        self._numbers = itertools.count()
        self._copies = ExitStack()

    def __enter__(self):
        if self._user:
            shutil.chown(self._folder, self._user)
            self._bring_programs_within_reach()
        self._run("initdb", "--username=gin", "--auth=trust", "--no-sync", "--encoding=UTF8", "--locale=C")
        self.start()
        return self

    def __exit__(self, *_):
        if self.running:
            self.stop()
        shutil.rmtree(self._folder)
        self._copies.close()

    def _bring_programs_within_reach(self):
        """Root's cache folder is closed to the user that PostgreSQL runs as."""
        unpacked = (CACHE / "postgres").resolve()
        if self._programs.is_relative_to(unpacked):
            copy = self._copies.enter_context(tempfile.TemporaryDirectory(prefix="gin-programs-"))
            unneeded = shutil.ignore_patterns("bitcode", "doc", "locale", "man")
            shutil.copytree(unpacked, copy, symlinks=True, ignore=unneeded, dirs_exist_ok=True)
            self._programs = copy / self._programs.relative_to(unpacked)

    @property
    def running(self):
        return (self._folder / "data" / "postmaster.pid").exists()

    @property
    def pid(self):
        return int((self._folder / "data" / "postmaster.pid").read_text().split()[0])

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        options += f" -c fsync={self._fsync}"
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "--options", options)

    def stop(self):
        """As in a crash: no checkpoint, and no goodbye to the clients."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self, template="template1"):
        name = f"gin_{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://gin@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [self._programs / program, "--pgdata", self._folder / "data", *arguments]
        done = subprocess.run(command, user=self._user, cwd=self._folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
