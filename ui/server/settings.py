"""How the server is set up."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import Literal

from gin.rooms.room import RELAXED_DAYS
from storage.live.presence import GRACE


@dataclass(frozen=True, slots=True)
class Limits:
    """Each is well above what a club behind one router needs. `--limit NAME=NUMBER` changes one."""

    events: int = 60  # a second on one connection, in bursts of five seconds' worth
    pages: int = 1000  # open at once from one address
    rooms: int = 1000  # new in an hour from one address
    expert: int = 64  # Expert moves and hints waiting for a worker
    reviews: int = 8  # under way at once
    watchers: int = 20  # of one table
    reactions: int = 120  # in an hour from one seat, five at once
    pushes: int = 60  # in an hour to one seat, five at once
    clubs: int = 10  # new in an hour from one address
    joins: int = 3000  # new members of clubs, in an hour from one address
    challenges: int = 60  # in an hour by one member
    results: int = 600  # entered in an hour by one member
    players: int = 600  # new in an hour from one address
    files: int = 120  # imported or downloaded in an hour by one address


@dataclass(frozen=True, slots=True)
class Waits:
    """In seconds. They have no flags, and are an argument so that no test has to sit them out."""

    grace: float = GRACE  # until a silent player counts as away
    reconnect: float = 15  # for which a page without a socket is kept; after that it reloads itself
    never_connected: float = 30  # the same for a page that has not opened one yet
    copies: float = 60  # between two looks at whether the daily copy is due


@dataclass(frozen=True, slots=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8080
    public_url: str | None = None
    open_browser: bool = False
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    metrics: bool = False
    relaxed_days: int = RELAXED_DAYS
    push: bool = True
    push_services: tuple[str, ...] = ()  # origins, besides the known ones
    clubs: Literal["anyone", "operator", "off"] = "anyone"  # who may start one
    public_club: str = ""
    max_database: int = 5000  # MB
    backup_dir: Path | None = None  # None for no copies
    limits: Limits = field(default_factory=Limits)
    waits: Waits = field(default_factory=Waits)
