"""`gin-rummy club`: list the clubs, start one, or give one a new organiser's link."""

import argparse

from gin.club import membership
from gin.core.rules import STANDARD
from gin.rooms.tokens import digest, new_secret
from storage.db.club_rows import ClubRows
from storage.db.database import explained, migrate
from storage.db.rows import RoomRows
from storage.store import DamagedClub, DatabaseError
from ui.cli.options import add_address_flag, add_database_flags, club_id, open_database
from ui.server.addresses import base_url
from ui.server.settings import Settings


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    listing = actions.add_parser("list", help="print each club's id, its number of members and its name")
    start = actions.add_parser("start", help="start a club, and print its organiser's personal link")
    start.add_argument("club", metavar="CLUB", help="its name")
    link = actions.add_parser(
        "organiser", help="make a member or a newcomer an organiser, and print a new link"
    )
    link.add_argument("club", metavar="ID", type=club_id)
    for action in (start, link):
        action.add_argument("name", metavar="NAME", help="the organiser's")
        add_address_flag(action)
    for action in (listing, start, link):
        add_database_flags(action)


def run(arguments: argparse.Namespace) -> None:
    engine = open_database(arguments, create=arguments.action == "start")
    migrate(engine)
    with explained(engine):
        rows = ClubRows(RoomRows(engine))
        print(_listed(rows) if arguments.action == "list" else _link(rows, arguments))
    engine.dispose()


def _listed(rows: ClubRows) -> str:
    return "\n".join(filter(None, (_line(rows, one) for one in rows.ids()))) or "There are no clubs."


def _line(rows: ClubRows, club_id: str) -> str:
    try:
        club, results = rows.load(club_id), rows.results(club_id, (-1, 0))
        while results:
            results = rows.results(club_id, (results[-1].revision, results[-1].id))
    except DamagedClub:
        return f"{club_id}     ?  (damaged)"
    return f"{club.id} {len(club.present):>5}  {club.name}" if club else ""


def _link(rows: ClubRows, arguments: argparse.Namespace) -> str:
    secret = new_secret()
    if arguments.action == "start":
        rows.create(
            club := membership.started(new_secret(), arguments.club, STANDARD, arguments.name, digest(secret))
        )
    elif found := rows.load(arguments.club):
        club = rows.change(
            found, lambda club: membership.with_organisers_link(club, arguments.name, digest(secret))
        ).club
    else:
        raise DatabaseError("there is no such club; `gin-rummy club list` shows them")
    return f"{arguments.public_url or base_url(Settings().host, Settings().port)}/club/{club.id}#{secret}"
