"""`gin-rummy club`: list the clubs, start one, give one a new organiser's link, or delete one."""

import argparse

from gin.club import membership
from gin.core.rules import STANDARD
from gin.rooms.tokens import digest, new_secret
from storage.db.club_rows import ClubRows
from storage.db.database import explained
from storage.db.rows import RoomRows
from storage.store import DamagedClub, DatabaseError
from ui.cli.options import add_address_flag, add_backup_flags, add_database_flags, club_id, open_database
from ui.cli.upgrading import folder_for_copies, upgrade
from ui.server.addresses import base_url
from ui.server.settings import Settings

_NO_SUCH_CLUB = "there is no such club; `gin-rummy club list` shows them"


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    listing = actions.add_parser("list", help="print each club's id, its number of members and its name")
    start = actions.add_parser("start", help="start a club, and print its organiser's personal link")
    start.add_argument("club", metavar="CLUB", help="its name")
    link = actions.add_parser(
        "organiser", help="make a member or a newcomer an organiser, and print a new link"
    )
    delete = actions.add_parser("delete", help="delete a club, with its members, results and tables")
    for action in (link, delete):
        action.add_argument("club", metavar="ID", type=club_id)
    for action in (start, link):
        action.add_argument("name", metavar="NAME", help="the organiser's")
        add_address_flag(action)
    for action in (listing, start, link, delete):
        add_database_flags(action)
        add_backup_flags(action)


def run(arguments: argparse.Namespace) -> None:
    engine = open_database(arguments, create=arguments.action == "start")
    upgrade(engine, folder_for_copies(arguments, engine))
    with explained(engine):
        rows = ClubRows(RoomRows(engine))
        if arguments.action == "delete":
            print(_deleted(rows, arguments.club))
        else:
            print(_listed(rows) if arguments.action == "list" else _link(rows, arguments))
    engine.dispose()


def _listed(rows: ClubRows) -> str:
    return "\n".join(filter(None, (_line(rows, one) for one in rows.ids()))) or "There are no clubs."


def _line(rows: ClubRows, club_id: str) -> str:
    try:
        club = rows.read_through(club_id)
    except DamagedClub:
        return f"{club_id}     ?  (damaged)"
    return f"{club.id} {len(club.present):>5}  {club.name}" if club else ""


def _deleted(rows: ClubRows, club_id: str) -> str:
    if not (line := _line(rows, club_id)):
        raise DatabaseError(_NO_SUCH_CLUB)
    rows.delete_unread(club_id)
    return f"Deleted: {line}"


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
        raise DatabaseError(_NO_SUCH_CLUB)
    return f"{arguments.public_url or base_url(Settings().host, Settings().port)}/club/{club.id}#{secret}"
