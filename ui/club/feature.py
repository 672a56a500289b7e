"""The addresses of clubs, and what they add to the other pages."""

import re

from gin.rooms.room import Room
from storage.store import Listener
from ui.club import entrance
from ui.club.calls import CallBar
from ui.club.events.page import EventPage
from ui.club.events.projector import Projector
from ui.club.founding import clubs_page
from ui.club.hosting import ClubHosting
from ui.club.member_page import MemberPage
from ui.club.notifications import of_club
from ui.club.own import leave_all
from ui.club.pad_link import PadLink
from ui.club.page import ClubPage
from ui.club.paper.page import paper_page
from ui.club.results import result_page
from ui.club.reviews import review_page
from ui.club.seasons import SeasonPage
from ui.club.start_page import club_entries, report_tables
from ui.club.visit import ClubVisit, Visits
from ui.online.watch import WatchPage
from ui.shell.feature import Feature
from ui.shell.tab import Tab


def _number(text: str) -> int:
    return int(text) if re.fullmatch("[0-9]{1,19}", text) and int(text) < 2**63 else 0


def _club(tab: Tab) -> None:
    has_asked = False

    def build(visit: ClubVisit) -> Listener:
        nonlocal has_asked
        if "print" in tab.query:
            return paper_page(
                visit, tab.query["print"], *(_number(tab.query.get(one, "")) for one in ("event", "season"))
            )
        if "season" in tab.query:
            return SeasonPage(visit, _number(tab.query["season"])).update
        if (member := _number(tab.query.get("member", ""))) in visit.club.members:
            return MemberPage(visit, visit.club.successor(member)).update
        if (event := visit.club.events.get(_number(tab.query.get("event", "")))) and not event.deleted:
            return EventPage(visit, event.number).update
        if "result" in tab.query:
            return result_page(visit, _number(tab.query["result"]))
        if not has_asked:
            has_asked = True
            with tab.client.content:
                of_club(visit).follow()
        return ClubPage(visit).update

    entrance.for_members(tab, build)


def _watch(tab: Tab) -> None:
    visits = tab.shared(Visits)

    def admits(room: Room) -> bool:
        return any(visit.club.id == room.club for visit in visits.own)

    async def start() -> None:
        await visits.all()
        await page.open()
        visits.listeners.append(page.update)

    page = WatchPage(tab, admits)
    tab.when_ready(start)


FEATURE = Feature(
    pages={
        "/club": clubs_page,
        "/club/{club_id}": _club,
        "/club/{club_id}/watch/{token}": _watch,
        "/club/{club_id}/review/{result_id}": lambda tab: review_page(tab, _number(tab.path["result_id"])),
        "/club/{club_id}/event/{token}": Projector,
        "/join/{token}": entrance.invitation,
    },
    is_on=lambda settings: settings.clubs != "off",
    set_up=lambda site: site.shared(ClubHosting),
    on_every_page=CallBar,
    at_pad=PadLink,
    leads=club_entries,
    tables=report_tables,
    give_up=leave_all,
)
