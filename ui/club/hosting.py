"""What all clubs of one server share: those that are open."""

import logging

from storage.live.open_clubs import OpenClubs
from ui.server.site import Site

log = logging.getLogger("gin")


class ClubHosting:
    def __init__(self, site: Site) -> None:
        self._site, settings = site, site.settings
        self.clubs = OpenClubs(site.open_rooms, settings.waits.grace)
        if settings.public_club and settings.public_club not in self.clubs.rows.ids():
            log.warning("--public-club names no club; `gin-rummy club list` shows them")

    def count(self, limit: str, whose: str, times: int = 1) -> None:
        """Raises a Problem past it, or if the server has no room."""
        self._site.players.space.check()
        self._site.count(limit, whose, times)
