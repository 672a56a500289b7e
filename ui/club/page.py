"""A club's page, as a member sees it."""

from functools import partial

from nicegui import html

from gin.club import calendar, seating
from gin.club.member import Challenge, Member
from storage.live.open_club import Watchable
from ui.club import lists, organiser, own, results, unsettled, words
from ui.club.events.listing import EarlierEvents, NextEvents
from ui.club.seasons import PastSeasons, SeasonPanel
from ui.club.start_page import tables_at
from ui.club.visit import ClubVisit
from ui.shell.feature import Features, Listed
from ui.shell.listed import show_listed
from ui.shell.sections import Paged, Section
from ui.shell.widgets import button, entry, label, link_button, page_frame, small_print

_MOST_UNSETTLED = 20


class ClubPage:
    def __init__(self, visit: ClubVisit) -> None:
        self._visit, self._tab, self._t = visit, visit.tab, visit.t
        # For a game, and so goes to the new table unasked. A page on the member's other device does not.
        self._waited: bool | None = None  # until it is known whether it was opened for that
        self._leads_with_a_game = calendar.plays_online(visit.club, visit.live.book.latest)
        with page_frame(visit.tab, visit.club.name, "wide"):
            self._notice = Section(html.p, "panel club-notice")
            with html.div().classes("columns"):
                with html.div():
                    self._next = NextEvents(visit)
                    self._unsettled = Section(self._show_unsettled, "panel")
                with html.div() as tools:
                    self._tools()
            self._season = SeasonPanel(visit)
            with html.div().classes("columns"):
                self._lists()
        if self._leads_with_a_game:
            tools.move(target_index=0)

    def _lists(self) -> None:
        visit, t = self._visit, self._t
        with html.div():
            self._tables = Section(self._show_tables, "panel")
            with html.div().classes("panel"):
                self._ladder = lists.Ladder(visit, linked=True)
                small_print(t("Choose a name to challenge that member, or to see their matches."))
        with html.div():
            with html.div().classes("panel") as self._results:
                html.h2(t("Latest results"))
                with html.div().classes("buttons"):
                    button(t("Enter a result"), partial(results.enter, visit))
                    if visit.tab.site.shared(Features).serves("/pad"):
                        link_button(t("Score pad"), f"/pad?club={visit.club.id}")
                self._latest = Paged(
                    visit.tab, "results", html.ul().classes("results"), lists.ListedResult.show
                )
            self._earlier, self._seasons = EarlierEvents(visit), PastSeasons(visit)
            with html.div().classes("panel"):
                html.h2(t("Here now"))
                if not self._leads_with_a_game:
                    self._finding_a_game()
                self._here = Section(self._show_here, "names", "ul")
                self._watchable = Section(self._show_watchable)

    def _finding_a_game(self) -> None:
        self._looking = Section(self._show_looking)
        self._others = label("p", "reason")
        self._challenges = Section(self._show_challenges)

    def _tools(self) -> None:
        visit, t = self._visit, self._t
        with html.div().classes("panel"):
            if self._leads_with_a_game:
                self._finding_a_game()
            with html.div().classes("buttons"):
                if visit.organises:
                    button(t("Invite"), partial(organiser.invite, visit))
                    button(t("Organise"), partial(organiser.show_menu, visit))
                button(t("My membership"), partial(own.show_menu, visit), "quiet underlined")

    def update(self) -> None:
        visit, t, live, club, now = self._visit, self._t, self._visit.live, self._visit.club, self._visit.now
        me, overview = club.member(visit.key), live.overview
        if self._waited and (table := me.new_table(now)):
            self._tab.go(f"/room/{table}")
        made = tuple(one for one in me.challenges if now < one.until and not one.declined)
        is_waiting = me.is_looking(now) or any(not one.relaxed for one in made)
        self._waited = is_waiting and self._waited is not False
        self._looking.show(me.is_looking(now))
        others = [one.name for one in overview.looking if one.number != me.number and me.plays_with(one)]
        self._others.text = t("{name} is looking for a game.", name=others[0]) if others else ""
        self._challenges.show(tuple((words.name_of(t, club, one.to), one) for one in made))
        self._unsettled.show(self._to_settle(me) or None)
        self._notice.show(club.notice or None)
        self._next.update(leads=not self._leads_with_a_game)
        self._earlier.update()
        self._season.update(
            season := calendar.current_season(club, now) or next(reversed(club.seasons), None)
        )
        self._seasons.update(leading=season)
        self._tables.show(tables_at(visit) or None)
        self._here.show(({one.number: one.name for one in overview.here or [me]}, overview.more_are_here))
        self._watchable.show(tuple(one for one in overview.watchable if me.number not in one.members))
        self._ladder.update(me.number)
        self._results.visible = len(club.members) > 1
        self._latest.fill([lists.ListedResult.of(t, club, one) for one in live.book.latest])

    def _to_settle(self, me: Member) -> tuple[unsettled.Unsettled, ...]:
        club = self._visit.club
        found = [one for one in club.waiting if me.organises or me.number in one.players]
        return tuple(unsettled.versions_of(self._t, club, one) for one in found[-_MOST_UNSETTLED:])

    def _show_looking(self, looking: bool) -> None:
        visit, t = self._visit, self._t
        if not looking:
            button(
                t("Look for a game"),
                lambda: self._tab.spawn(self._look()),
                "primary large" if self._leads_with_a_game else "",
            )
            return
        html.p(t("You are seated as soon as another member looks for a game."), role="status").classes(
            "reason"
        )
        if self._tab.site.shared(Features).serves("/computer"):
            link_button(t("Play the computer meanwhile"), "/computer", "primary")
        button(t("Stop looking"), partial(visit.ask, seating.not_looking))

    async def _look(self) -> None:
        here, now = self._visit.live.presence.connected, self._visit.now
        await self._visit.change(lambda club, key: seating.looking(club, key, here, now))
        self._waited = True
        self.update()

    def _show_challenges(self, made: tuple[tuple[str, Challenge], ...]) -> None:
        t = self._t
        for name, challenge in made:
            state = " · ".join([t("Waiting for an answer"), *words.terms(t, self._visit.club, challenge)])
            with entry(t("You challenged {name}", name=name), state):
                button(t("Withdraw"), partial(self._visit.ask, partial(seating.withdrawn, to=challenge.to)))

    def _show_unsettled(self, found: tuple[unsettled.Unsettled, ...]) -> None:
        html.h2(self._t("Results to confirm"))
        for versions in found:
            unsettled.show_unsettled(self._visit, versions)

    def _show_tables(self, tables: list[Listed]) -> None:
        html.h2(self._t("Your matches"))
        for one in tables:
            show_listed(self._t, one)

    def _show_here(self, shown: tuple[dict[int, str], bool]) -> None:
        names, there_are_more = shown
        for number, name in names.items():
            with html.li():
                lists.member_link(number, name)
        if there_are_more:
            with html.li():
                html.span(self._t("and more"))

    def _show_watchable(self, tables: tuple[Watchable, ...]) -> None:
        for token, (first, second), _ in tables:
            with entry(self._t("{first} against {second}", first=first, second=second)):
                link_button(self._t("Watch"), f"{self._visit.path}/watch/{token}")
