"""What all pages of one server process share."""

from collections import Counter

from storage.lobby import Lobby
from ui.settings import Settings
from ui.web.limits import HourlyAllowance, OpenCount
from ui.workers import Workers


class Site:
    def __init__(self, settings: Settings, lobby: Lobby) -> None:
        self.settings = settings
        self.lobby = lobby
        self.workers = Workers(settings.limits)
        self.pages = OpenCount(settings.limits.pages)
        self.new_rooms = HourlyAllowance(settings.limits.rooms)
        self.moves = 0
        self.refusals: Counter[str] = Counter()  # by limit
