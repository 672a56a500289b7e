"""Fixtures that tests of every kind share: real servers and real databases."""

import gc
import shutil

import pytest
from hypothesis import settings

from storage.db.database import connect, migrate, sqlite_url
from tests.postgres import Postgres
from tests.push_service import PushService
from tests.servers import ForkedServer, Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or every full collection would go through all that the tests import


def migrated(url):
    engine = connect(url)
    migrate(engine)
    engine.dispose()
    return url


@pytest.fixture(scope="session")
def sqlite_file(tmp_path_factory):
    """A migrated one, to copy."""
    migrated(sqlite_url(path := tmp_path_factory.mktemp("migrated") / "rooms.db"))
    return path


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("server"), "--limit", "rooms=1000,pages=1000") as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def rows(server):
    """The shared server's rooms."""
    with server.rows() as found:
        yield found


@pytest.fixture
def own_server(tmp_path, sqlite_file):
    """Starts servers that a test may stop, kill or set up differently."""
    started = []

    def start(*flags, **options):
        kind = Server if "command" in options else ForkedServer
        made = kind(tmp_path / f"server-{len(started)}", *flags, **options)
        if kind is ForkedServer and "--database-url" not in flags:
            made.data.mkdir()
            shutil.copy(sqlite_file, made.data)
        started.append(made.start())
        return started[-1]

    yield start
    for running in started:
        running.stop()
        assert "Traceback" not in running.log, running.log


@pytest.fixture
def service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    with Postgres(durable=False) as running:
        yield running


@pytest.fixture(scope="session")
def postgres_template(postgres):
    return migrated(postgres.new_database()).rpartition("/")[2]


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """Of a migrated database."""
    if request.param == "sqlite":
        shutil.copy(request.getfixturevalue("sqlite_file"), tmp_path)
        return str(sqlite_url(tmp_path / "rooms.db"))
    return request.getfixturevalue("postgres").new_database(request.getfixturevalue("postgres_template"))


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_database_url(request, tmp_path):
    if request.param == "sqlite":
        return str(sqlite_url(tmp_path / "rooms.db"))
    return request.getfixturevalue("postgres").new_database()
