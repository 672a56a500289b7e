"""The server's flags, each with its GIN_* variable."""

import argparse
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import fields
from importlib.metadata import PackageNotFoundError, version
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from platformdirs import user_data_path

from ui.cli import COMMANDS
from ui.server.settings import Limits, Settings

if TYPE_CHECKING:
    import sqlalchemy as sa

_LIMITS = [limit.name for limit in fields(Limits)]


def _number(what: str, least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (re.fullmatch("[0-9]{1,9}", text) and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text!r} is not {what} from {least} to {most}")
        return int(text)

    return read


def _public_url(text: str) -> str:
    try:
        url = urlsplit(text)
        if (
            url.scheme in ("http", "https")
            and url.hostname
            and url.port != 0
            and not (url.query or url.fragment)
        ):
            return text.rstrip("/")
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(
        f"{text!r} is not an address like https://example.org or http://host:8080/gin"
    )


def _networks(text: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(part, strict=False) for part in text.replace(",", " ").split()]
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _limits(text: str) -> list[tuple[str, int]]:
    limits = []
    for part in text.replace(",", " ").split():
        name, _, number = part.partition("=")
        if name not in _LIMITS or not number.isdecimal() or not int(number):
            raise argparse.ArgumentTypeError(
                f"{part!r} is not NAME=NUMBER above 0; the names: {', '.join(_LIMITS)}"
            )
        limits.append((name, int(number)))
    return limits


def _matching(pattern: str, what: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise argparse.ArgumentTypeError(f"{text!r} is not {what}")
        return text

    return read


_founders = _matching("anyone|operator|off", "anyone, operator or off")
club_id = _matching("([0-9a-f]{32})?", "a club's id; `gin-rummy club list` shows them")
_origin = _matching(r"https?://[a-z0-9.-]+(:[0-9]{1,5})?", "an origin like https://push.example.org")


def _origins(text: str) -> list[str]:
    return [_origin(part.rstrip("/").lower()) for part in text.replace(",", " ").split()]


def _switch(text: str) -> bool:
    if text.lower() not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise argparse.ArgumentTypeError(f"{text!r} is not 1 or 0")
    return text.lower() in ("1", "true", "yes", "on")


def _flag(
    parser: argparse.ArgumentParser,
    name: str,
    read: Callable[[str], Any],
    default: object,
    about: str,
    **how: Any,
) -> None:
    variable = "GIN_" + name.upper().replace("-", "_")
    if text := os.environ.get(variable, "").strip():
        try:
            default = read(text)
        except argparse.ArgumentTypeError as error:
            parser.error(f"{variable}: {error}")
    how |= {"action": "store_true"} if read is _switch else {"type": read}
    parser.add_argument(f"--{name}", default=default, help=f"{about} [{variable}]", **how)


def add_database_flags(parser: argparse.ArgumentParser) -> None:
    _flag(parser, "data-dir", Path, None, "where rooms.db is kept", metavar="D")
    _flag(
        parser, "database-url", str, None, "sqlite:///FILE or postgresql://…, in place of that", metavar="U"
    )


def add_backup_flags(parser: argparse.ArgumentParser) -> None:
    _flag(
        parser, "backup-dir", Path, None, "for the database's copies; default backups, beside it", metavar="D"
    )
    _flag(parser, "no-backup", _switch, False, "make no copies")


def add_address_flag(parser: argparse.ArgumentParser) -> None:
    _flag(parser, "public-url", _public_url, None, "the address that invitations use", metavar="U")


def data_folder(arguments: argparse.Namespace) -> Path:
    """Raises DatabaseError. The default is looked up only now, since a service may have no home folder."""
    from storage.store import DatabaseError

    given: Path | None = arguments.data_dir
    try:
        return given.expanduser() if given else user_data_path("gin-rummy", False)
    except RuntimeError:
        where = f" in {given}" if given else ""
        raise DatabaseError(f"cannot find the home folder{where}; check --data-dir") from None


def open_database(arguments: argparse.Namespace, create: bool = True) -> "sa.Engine":
    """Raises DatabaseError."""
    from storage.db.database import connect, sqlite_url
    from storage.store import DatabaseError

    if arguments.database_url:
        return connect(arguments.database_url)
    folder = data_folder(arguments)
    try:
        if create:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise DatabaseError(f"cannot make the data folder {folder}: {error.strerror}") from None
    return connect(sqlite_url(folder / "rooms.db"))


def _version() -> str:
    try:
        return version("gin-rummy")
    except PackageNotFoundError:
        return "(not installed)"


def parse(argv: Sequence[str]) -> tuple[Settings, argparse.Namespace]:
    commands = "\n".join(f"  gin-rummy {name:<8} {about}" for name, about in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="gin-rummy",
        description="Serve the game.",
        epilog=f"other commands, each with its own --help:\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"gin-rummy {_version()}")
    _flag(parser, "host", str, "127.0.0.1", "0.0.0.0 lets other devices in; default 127.0.0.1", metavar="H")
    _flag(
        parser, "port", _number("a port", 0, 65535), 8080, "default 8080; 0 takes any free one", metavar="P"
    )
    add_database_flags(parser)
    add_address_flag(parser)
    _flag(parser, "no-browser", _switch, False, "do not open the browser")
    many = {"action": "extend"}
    _flag(parser, "trusted-proxy", _networks, [], "believe its forwarded headers", metavar="NET", **many)
    _flag(parser, "limit", _limits, [], f"one of {', '.join(_LIMITS)}", metavar="NAME=N", **many)
    _flag(parser, "metrics", _switch, False, "serve Prometheus metrics at /metrics")
    days = Settings().relaxed_days
    _flag(
        parser,
        "relaxed-days",
        _number("a number of days", 1, 3650),
        days,
        f"how long an idle relaxed table is kept; default {days}",
        metavar="N",
    )
    _flag(parser, "no-push", _switch, False, "send no notifications")
    _flag(parser, "push-service", _origins, [], "allow it besides the browsers' own", metavar="U", **many)
    _flag(parser, "clubs", _founders, "anyone", "who may start one: anyone, operator or off", metavar="WHO")
    _flag(parser, "public-club", club_id, "", "the club that anyone may join", metavar="ID")
    size = Settings().max_database
    _flag(
        parser,
        "max-database",
        _number("a size in MB", 1, 10**8),
        size,
        f"then no new players; default {size}",
        metavar="MB",
    )
    add_backup_flags(parser)
    given = parser.parse_args(argv)
    settings = Settings(
        host=given.host,
        port=given.port,
        public_url=given.public_url,
        open_browser=not given.no_browser,
        trusted_proxies=tuple(given.trusted_proxy),
        metrics=given.metrics,
        relaxed_days=given.relaxed_days,
        push=not given.no_push,
        push_services=tuple(given.push_service),
        clubs=given.clubs,
        public_club=given.public_club,
        max_database=given.max_database,
        limits=Limits(**dict(given.limit)),
    )
    return settings, given
