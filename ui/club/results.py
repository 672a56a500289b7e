"""Entering a result, and its own page, where an organiser corrects it."""

from collections.abc import Callable
from functools import partial

from nicegui import html

from gin.club import scorekeeping
from gin.club.bracket import Reopens
from gin.club.change import Change
from gin.club.recording import Entered
from gin.club.result import ClubResult, State, result_id
from gin.rooms.room import Fixture
from gin.rooms.tokens import new_secret
from storage.store import Listener
from ui.club import notifications, words
from ui.club.hosting import ClubHosting
from ui.club.result_form import ResultForm, Save, offer_forfeits
from ui.club.visit import ClubVisit, Command
from ui.shell.dialogs import asking_button, confirm, dialog
from ui.shell.feature import Features
from ui.shell.sections import Section
from ui.shell.widgets import button, described, link_button, page_frame, small_print


async def say(visit: ClubVisit, command: Command, new_id: int = 0) -> None:
    """Something about a result, of which others may have to hear. The member is told of a new one's fate."""
    t, saved = visit.t, await visit.finish(command)
    notifications.of_news(visit, saved)
    if not (result := saved.club.result(new_id)):
        return
    agrees = (first := saved.before.result(result.same_as)) and first.waits
    said = {
        State.WAITING: t("It counts once your opponent agrees."),
        State.DISPUTED: t("The two versions of this match differ. Both are shown until it is settled."),
        State.REPEATED: t("You agree, so the result counts.")
        if agrees
        else t("This match was entered already, and counts once. If you played another, enter it again."),
    }
    visit.tab.notify(said.get(result.state) or t("The result is saved."))


def saving(visit: ClubVisit, fixture: Fixture | None) -> Save:
    """One new result. If its event has ended by now, that is an organiser's correction."""
    new_id, is_late = result_id(new_secret()), fixture and visit.club.events[fixture.event].is_over(visit.now)

    async def save(facts: Entered) -> None:
        visit.tab.site.shared(ClubHosting).count("results", visit.key)
        if fixture and is_late and visit.organises:
            command = partial(scorekeeping.entered_late, fixture=fixture)
        else:
            command = partial(scorekeeping.entered, fixture=fixture)
        await say(visit, partial(command, new_id=new_id, facts=facts, now=visit.now), new_id)

    return save


def enter(
    visit: ClubVisit,
    fixture: Fixture | None = None,
    players: tuple[int, int] | None = None,
    points: tuple[int, int] | None = None,
) -> None:
    with dialog(visit.tab, visit.t("Enter a result")):
        small_print(visit.t("For a match with real cards. Online matches are counted by themselves."))
        ResultForm(visit, saving(visit, fixture), players, fixture=fixture, points=points)


async def asking_what_reopens(visit: ClubVisit, command: Callable[..., Change]) -> None:
    t, tab = visit.t, visit.tab
    try:
        await say(visit, command)
    except Reopens as refusal:
        matches = refusal.matches

        def show() -> None:
            with html.ul():
                for one in matches:
                    html.li(
                        f"{t('Round {n}', n=one.round)}: {words.against(t, visit.club, one.low, one.high)}"
                    )

        question = t("These later matches leave the event. Those that were played stay on the ladder.")
        agree = tab.once(partial(asking_what_reopens, visit, partial(command, reopening=matches)))
        confirm(tab, t("Reopen later matches?"), question, t("Yes, go ahead"), agree, show)


def _correcting(visit: ClubVisit, result: ClubResult) -> Save:
    async def save(facts: Entered) -> None:
        await asking_what_reopens(
            visit, partial(scorekeeping.corrected, seen=result, facts=facts, now=visit.now)
        )

    return save


def correct(visit: ClubVisit, result: ClubResult) -> None:
    with dialog(visit.tab, visit.t("Correct the result")):
        ResultForm(visit, _correcting(visit, result), result.players if result.fixture else None, result)


def change(visit: ClubVisit, result: ClubResult) -> None:
    """Of an event's match."""
    with dialog(visit.tab, words.outcome(visit.t, visit.club, result)):
        _offer_corrections(visit, result)


def _offer_corrections(visit: ClubVisit, result: ClubResult) -> None:
    tab, t = visit.tab, visit.t
    button(t("Correct the result"), partial(correct, visit, result))
    if result.fixture:
        offer_forfeits(visit, result.players, _correcting(visit, result))
    if result.state is not State.VOID:
        question = t("It no longer counts, and the club sees that. Correcting it brings it back.")
        void = partial(asking_what_reopens, visit, partial(scorekeeping.voided, seen=result))
        asking_button(tab, t("Make it void"), question, t("Yes, make it void"), lambda: tab.spawn(void()))


def result_page(visit: ClubVisit, wanted: int) -> Listener:
    tab, t = visit.tab, visit.t

    def show(shown: tuple[ClubResult | None, str]) -> None:
        result, outcome = shown
        if result is None:
            html.p(t("There is no such result."))
            return
        html.h2(outcome).classes("void" if result.state is State.VOID else "")
        described(html.time(), data_time=str(int(result.played_at)))
        html.p(" · ".join(words.marks(t, visit.club, result)))
        is_own = visit.club.member(visit.key).number in result.players
        if is_own and not result.entered_by and tab.site.shared(Features).reviews:
            link_button(t("Review"), f"{visit.path}/review/{result.id}", "primary")
        if visit.organises:
            _offer_corrections(visit, result)

    def update() -> None:
        result = visit.live.book.results.get(wanted)
        panel.show(
            (result, words.outcome(t, visit.club, result)) if result and result.is_public else (None, "")
        )

    fixture = found.fixture if (found := visit.live.book.results.get(wanted)) else None
    back = (
        (t("To the event"), f"{visit.path}?event={fixture.event}")
        if fixture
        else (t("To the club"), visit.path)
    )
    with page_frame(tab, t("Result"), "narrow", back):
        panel = Section(show, "panel")
    return update
