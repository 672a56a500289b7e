"""A member's online matches, which the club keeps for them to review on any device."""

from functools import partial
from urllib.parse import quote

from gin import Match
from gin.core.rules import SEATS, Seat
from gin.core.table import Refusal
from storage.replays import replayed
from ui.club import words
from ui.club.hosting import ClubHosting
from ui.club.visit import ClubVisit, Visits
from ui.shell.tab import Tab
from ui.table.page import TablePage


async def _load(visit: ClubVisit | None, result_id: int) -> tuple[Match, Seat]:
    """With the member's seat. Raises a Problem."""
    if visit:
        clubs = visit.tab.site.shared(ClubHosting).clubs
        found = await clubs.run(partial(clubs.rows.record, visit.club.id, result_id))
        members = [visit.club.successor(one) for one in found.members] if found else []
        if visit.me and found and visit.me.number in members:
            seat = SEATS[members.index(visit.me.number)]
            names = [words.name_of(visit.t, visit.club, number) for number in found.members]
            match = await replayed(found.text)
            return match.with_header(match.header.named(*names)), seat
    raise Refusal("Only its two players can review a match, and only while the club keeps its record.")


def review_page(tab: Tab, result_id: int) -> None:
    async def load() -> tuple[Match, Seat]:
        return await _load(await tab.shared(Visits).to(tab.path["club_id"]), result_id)

    home = f"/club/{quote(tab.path['club_id'])}"
    TablePage(tab, f"{home}/review/{result_id}").review(load, f"{home}?result={result_id}")
