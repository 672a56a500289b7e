"""Every member's card, in one go. The server keeps no link, so each card has a new one."""

from collections.abc import Sequence
from functools import partial

from nicegui import html

from gin.club import membership
from gin.club.member import Member
from gin.core.names import folded
from gin.rooms.tokens import digest, new_secret
from ui.club.visit import ClubVisit
from ui.server.workers import Priority
from ui.shell.sections import Section
from ui.shell.sharing import own_address, qr_codes, warn_if_unreachable
from ui.shell.widgets import button

_AT_ONCE = 240


class Cards:
    def __init__(self, visit: ClubVisit) -> None:
        self._visit, t = visit, visit.t
        members = sorted(visit.club.regulars, key=lambda one: folded(one.name))
        with html.div().classes("panel screen-only") as self._question:
            html.p(
                t(
                    "Each card has a new personal link, and any earlier link of that member stops working. "
                    "Members stay in the club on the devices that they have."
                )
            )
            warn_if_unreachable(visit.tab)
            for start in range(0, len(members), _AT_ONCE):
                part = members[start:][:_AT_ONCE]
                title = (
                    t("{first} to {last}.", first=part[0].name, last=part[-1].name)
                    if members[_AT_ONCE:]
                    else t("Make the cards")
                )
                button(title, visit.tab.once(partial(self._make, part)), "primary")
        self._cards = Section(self._show)

    async def _make(self, members: Sequence[Member]) -> None:
        visit, secrets = self._visit, {one.number: new_secret() for one in members}
        links = [f"{own_address(visit.tab).url}{visit.path}#{secret}" for secret in secrets.values()]
        codes = await visit.tab.workers.run(Priority.WAITED_FOR, qr_codes, links)
        await visit.change(
            partial(membership.with_cards, links={number: digest(one) for number, one in secrets.items()})
        )
        self._question.visible = len(members) < len(visit.club.regulars)
        self._cards.show(tuple(zip((one.name for one in members), links, codes, strict=True)))

    def _show(self, cards: tuple[tuple[str, str, str], ...]) -> None:
        t = self._visit.t
        with html.div().classes("panel screen-only"):
            html.p(
                t("They are shown only this once. Hand each to its member, and do not open them yourself.")
            )
            button(t("Print"), kind="primary", data_print_it="")
        with html.div().classes("paper-sheet member-cards"):
            for name, link, code in cards:
                with html.div():
                    html.img(src=code, alt=t("The link as a QR code")).classes("qr")
                    with html.div():
                        html.h2(name)
                        html.b(self._visit.club.name)
                        html.p(
                            t(
                                "Open this link on any device to play as {name}. Keep it to yourself.",
                                name=name,
                            )
                        )
                    html.code(link)
