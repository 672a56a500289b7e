"""The operator's bound on the size of the database."""

import logging
import math

import sqlalchemy as sa

from storage.store import Full

_NEAR, _OVERFULL = 0.8, 2  # times the bound
log = logging.getLogger("gin")


class Space:
    def __init__(self, engine: sa.Engine) -> None:
        self.most_mb = math.inf
        self._engine = engine
        self._used = 0.0  # of the bound, as last measured

    def measure(self) -> float:
        """In MB. It blocks. The log has a line for each further twentieth."""
        with self._engine.connect() as connection:
            size = connection.exec_driver_sql(
                "SELECT (page_count - freelist_count) * page_size "
                "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
                if self._engine.name == "sqlite"
                else "SELECT pg_database_size(current_database())"
            ).scalar_one()
        before, self._used = self._used, size / (self.most_mb * 1e6)
        if self._used >= _NEAR and int(20 * self._used) != int(20 * before):
            log.warning(
                "database: %.0f of the %d MB of --max-database are used; from then on new players and clubs "
                "are refused",
                size / 1e6,
                self.most_mb,
            )
        return float(size / 1e6)

    @property
    def is_overfull(self) -> bool:
        return self._used >= _OVERFULL

    def check_for_newcomers(self) -> None:
        """New players, clubs and imports. Raises Full."""
        if self._used >= 1:
            raise Full(
                "This server is full, and takes no new players, clubs or imports. Tell whoever runs it."
            )

    def check(self) -> None:
        """Anything else that stays. Raises Full."""
        if self.is_overfull:
            raise Full("This server is full, and keeps nothing more. Tell whoever runs it.")
