"""What all rooms of one server share: the allowances, and the sender of notifications."""

from nicegui import app

from storage.db.secrets import secret
from ui.online.push.notifier import Notifier
from ui.online.push.sender import Sender, new_key
from ui.server.limits import RateLimit
from ui.server.site import Site


class Hosting:
    def __init__(self, site: Site) -> None:
        settings, limits, rooms = site.settings, site.settings.limits, site.open_rooms
        self.reactions = RateLimit(limits.reactions, at_once=min(5, limits.reactions))
        self.sender: Sender | None = None
        if settings.push:
            self.sender = Sender(secret(rooms.rooms.engine, "push", new_key), settings.push_services)
            notifier = Notifier(rooms, self.sender, limits.pushes)
            rooms.on_change = notifier.on_change
            app.on_shutdown(notifier.close)
