"""A result that waits for an agreement, and a dispute with its two versions."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from nicegui import html

from gin.club import scorekeeping
from gin.club.club import Club
from gin.club.recording import Entered
from gin.club.result import ClubResult, State, result_id
from gin.club.same_match import entries_of
from gin.rooms.tokens import new_secret
from ui.club import results, words
from ui.club.result_form import ResultForm
from ui.club.visit import ClubVisit, Command
from ui.shell.dialogs import dialog
from ui.shell.widgets import button, described, entry
from ui.text import Translator


class Version(NamedTuple):
    result: ClubResult
    outcome: str


Unsettled = tuple[Version, ...]  # two, in a dispute in which each has given one


def versions_of(t: Translator, club: Club, result: ClubResult) -> Unsettled:
    entries = sorted((one for one in entries_of(club, result) if one.waits), key=lambda one: one.entered_by)
    return tuple(Version(one, words.outcome(t, club, one)) for one in entries)


def show_unsettled(visit: ClubVisit, versions: Unsettled) -> None:
    t, me, result = visit.t, visit.club.member(visit.key), versions[0].result
    if result.state is State.WAITING:
        return _show_waiting(visit, versions[0])
    with html.div().classes("stack dispute"):
        if versions[1:]:
            html.h3(t("The two versions differ"))
        else:
            html.h3(t("{name} says that it is wrong", name=_other_player(visit, result)))
        for version in versions:
            _show_version(visit, version)
        with html.div().classes("buttons"):
            if me.organises:
                button(t("Type the right result"), partial(results.correct, visit, result))
            elif not versions[1:] and me.number != result.entered_by:
                button(t("Give my version"), partial(_dispute, visit, result))
            if scorekeeping.second_match(visit.club, result):
                button(
                    t("They were two matches"),
                    _saying(visit, partial(scorekeeping.as_two_matches, seen=result)),
                )
    return None


def _saying(visit: ClubVisit, command: Command) -> Callable[[], None]:
    return visit.tab.once(partial(results.say, visit, command))


def _other_player(visit: ClubVisit, result: ClubResult) -> str:
    other = result.loser if result.entered_by == result.winner else result.winner
    return words.name_of(visit.t, visit.club, other)


def _show_marks(visit: ClubVisit, result: ClubResult) -> None:
    with html.span():
        described(html.time(), data_time=str(int(result.played_at)))
        html.span("".join(f" · {mark}" for mark in words.marks(visit.t, visit.club, result)))


def _show_waiting(visit: ClubVisit, version: Version) -> None:
    t, me, result = visit.t, visit.club.member(visit.key), version.result
    is_asked = me.number in result.players and me.number != result.entered_by
    with entry(version.outcome, kind="answered") as about:
        with about:
            _show_marks(visit, result)
            if not is_asked:
                html.span(t("Waiting for {name} to agree.", name=_other_player(visit, result)))
        if me.organises or is_asked:
            button(t("That is right"), _saying(visit, partial(scorekeeping.agreed, seen=result)), "primary")
        if is_asked:
            button(t("That is wrong"), partial(_dispute, visit, result))
        elif me.organises:
            button(t("That is wrong"), partial(results.correct, visit, result))
        if me.organises or me.number == result.entered_by:
            button(t("Withdraw"), _saying(visit, partial(scorekeeping.withdrawn, seen=result)))


def _show_version(visit: ClubVisit, version: Version) -> None:
    """No button is the main one, since the page does not know who is right."""
    t, me, result = visit.t, visit.club.member(visit.key), version.result
    name, is_own = words.name_of(t, visit.club, result.entered_by), me.number == result.entered_by
    with entry(t("{name} says: {result}", name=name, result=version.outcome), kind="answered") as about:
        with about:
            _show_marks(visit, result)
        if me.organises or not is_own:
            button(t("Count this version"), _saying(visit, partial(scorekeeping.agreed, seen=result)))
        if is_own or (me.organises and not result.same_as):
            button(t("Withdraw"), _saying(visit, partial(scorekeeping.withdrawn, seen=result)))


def _dispute(visit: ClubVisit, result: ClubResult) -> None:
    t, new_id = visit.t, result_id(new_secret())

    async def save(facts: Entered | None) -> None:
        command = partial(scorekeeping.disputed, seen=result, new_id=new_id, facts=facts, now=visit.now)
        await results.say(visit, command, new_id)

    with dialog(visit.tab, t("What was the result?")):
        if result.state is State.WAITING:
            button(t("We did not play this match"), visit.tab.once(partial(save, None)))
        ResultForm(
            visit, save, result.players, result._replace(winners_points=0, losers_points=0), is_chosen=False
        )
