"""Telling members of a challenge, a new table or a dispute by push. Their tables tell them the rest."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from nicegui import background_tasks

from gin.club import seating
from gin.club.club import Club
from gin.club.member import Member
from gin.rooms.tokens import digest
from storage.db.club_rows import Saved
from storage.live.open_players import still_holds
from storage.store import StoreError
from ui.club import words
from ui.club.visit import ClubVisit
from ui.online.hosting import Hosting
from ui.online.notifications import Notifications, Words
from ui.online.push.browsers import by_endpoint, unsubscribed
from ui.online.push.sender import TRIES, Answer, Delivery
from ui.online.push.subscription import Subscription
from ui.online.push.switch import Switch
from ui.text import Translator, negotiate, translator

_A_WEEK = 7 * 24 * 3600


class _ClubSwitch(Switch):
    def __init__(self, visit: ClubVisit) -> None:
        super().__init__(visit.club.id, visit.tab.browser)
        self._visit = visit

    async def _lines(self) -> str:
        return self._visit.me.push if self._visit.me else ""

    async def _change(self, change: Callable[[str], str]) -> bool:
        if (me := self._visit.me) and change(me.push) != me.push:
            await self._visit.change(lambda club, key: _with_push(club, club.member(key).number, change))
        return me is not None


def of_club(visit: ClubVisit) -> Notifications:
    t = visit.t
    said = Words(
        t("Be told of challenges, and of your turn at the club's tables, even with the game closed."),
        t("Notifications are on for this club."),
        t("Notifications are off for this club."),
    )
    return Notifications(visit.tab, _ClubSwitch(visit), said, lambda: bool(visit.me and visit.me.push))


def of_a_challenge(visit: ClubVisit, saved: Saved, to: int) -> None:
    member, now = saved.club.members[to], visit.now
    for one, challenge in seating.to_answer(saved.club, member, now):
        if one.key_hash == visit.key:
            text = partial(words.challenge_from, club=saved.club, name=one.name, challenge=challenge)
            _send(visit, member, text, f"club/{saved.club.id}", int(challenge.until - now))


def of_new_tables(visit: ClubVisit, saved: Saved) -> None:
    for room in saved.opened:
        for seat, name in zip(room.seats, reversed(room.names), strict=True):
            if seat.key_hash != visit.key:
                _send(visit, saved.club.members[seat.member], partial(_ready, name), f"room/{room.id}", 3600)


def of_news(visit: ClubVisit, saved: Saved) -> None:
    club = saved.club
    for one in (one for one in club.present if one.push):
        for news in {*one.news} - {*saved.before.members.get(one.number, one).news}:
            if result := club.result(news):
                _send(visit, one, partial(words.news, club=club, result=result), f"club/{club.id}", _A_WEEK)


def of_a_claim(visit: ClubVisit, name: str) -> None:
    for one in visit.club.present:
        if one.organises:
            _send(visit, one, partial(words.claim, name=name), f"club/{visit.club.id}", _A_WEEK)


def _ready(name: str, t: Translator) -> str:
    return t("Your table with {name} is ready", name=name)


def _send(
    visit: ClubVisit, member: Member, text: Callable[[Translator], str], path: str, seconds: int
) -> None:
    if not (sender := visit.tab.site.shared(Hosting).sender):
        return
    live, instance = visit.live, visit.tab.site.open_rooms.instance

    async def attempt(to: Subscription, seconds_left: int) -> Answer:
        message = {"text": text(translator(negotiate(to.language, ""))), "path": path}
        try:
            is_theirs = await still_holds(instance, to.device, member.key_hash)
        except StoreError:
            return Answer(Delivery.LATER)
        return (
            await sender.send(to, message, digest(path)[:32], seconds_left)
            if is_theirs
            else Answer(Delivery.DEAD)
        )

    async def send(to: Subscription) -> None:
        left = float(seconds)
        for _ in range(TRIES):
            answer = await attempt(to, int(left))
            if answer.delivery is not Delivery.LATER or (left := left - answer.wait) <= 0:
                break
            await asyncio.sleep(answer.wait)
        if answer.delivery is Delivery.DEAD:
            with suppress(StoreError):
                drop = partial(unsubscribed, endpoint=to.endpoint)
                await live.change(lambda club: _with_push(club, member.number, drop))

    for to in by_endpoint(member.push).values():
        background_tasks.create(send(to), name="push")  # it outlasts the page


def _with_push(club: Club, number: int, change: Callable[[str], str]) -> Club:
    return club.noting(number, push=change(club.members[number].push))
