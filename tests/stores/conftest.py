import pytest

from storage.db.database import connect, migrate
from storage.db.rows import RoomRows


class Clock:
    now = 1_798_000_000.0

    def __call__(self):
        return self.now

    def wait(self, days):
        self.now += days * 24 * 3600


@pytest.fixture
def rooms(database_url):
    """On each database in turn, with a clock that the test moves."""
    engine = connect(database_url)
    migrate(engine)
    yield RoomRows(engine, Clock())
    engine.dispose()
