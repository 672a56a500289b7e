"""Adding members by name: a pasted list is shown back before anything is saved."""

from functools import partial

from nicegui import html, ui

from gin.club import membership
from gin.club.membership import MOST_MEMBERS
from gin.club.roster import Roster, Why, read_roster
from gin.core.message import Plural
from gin.core.names import MAX_NAME
from gin.core.table import Refusal
from storage.replays import in_thread
from ui.club.visit import ClubVisit
from ui.shell.dialogs import dialog
from ui.shell.widgets import button, small_print

_LONGEST_LIST = 50 * MOST_MEMBERS  # characters
_ROWS = 14
_LISTED = 50  # of what is left out


def _text_in(field: ui.textarea) -> str:
    text = str(field.value or "")
    if len(text) > _LONGEST_LIST or sum(bool(line.strip()) for line in text.splitlines()) > MOST_MEMBERS:
        raise Refusal("A club can have {n} members at most.", n=MOST_MEMBERS)
    if not text.strip():
        raise Refusal("Please give a name.")
    return text


def add_members(visit: ClubVisit, pasted: str = "") -> None:
    t = visit.t

    async def check() -> None:
        text, members = _text_in(field), [one.name for one in visit.club.present]
        _show_back(visit, text, await in_thread(partial(read_roster, text, members)))

    with dialog(visit.tab, t("Add members by name")):
        html.p(
            t("Type the names, or paste them from a list, an e-mail or a spreadsheet. They need no device.")
        )
        field = ui.textarea(t("Names, one on each line"), value=pasted).props(
            "outlined stack-label autofocus"
        )
        with html.div().classes("dialog-foot"):
            button(t("Check the list"), visit.tab.once(check), "primary")


def _show_back(visit: ClubVisit, pasted: str, roster: Roster) -> None:
    t = visit.t
    reasons = {
        Why.MEMBER: t("a member already"),
        Why.TWICE: t("in the list twice"),
        Why.HEADING: t("a heading"),
        Why.NO_NAME: t("not a name"),
        Why.TOO_LONG: t("longer than {n} characters", n=MAX_NAME),
    }

    async def add() -> None:
        lines = _text_in(field).splitlines()
        visit.count("joins", sum(bool(line.strip()) for line in lines))
        saved = await visit.finish(partial(membership.added, lines=lines))
        new = len(saved.club.members) - len(saved.before.members)
        said = [Plural("{n} member was added.", "{n} members were added.", new)]
        if known := sum(bool(line.strip()) for line in lines) - new:
            said.append(Plural("{n} name was there already.", "{n} names were there already.", known))
        visit.tab.notify(" ".join(map(t.say, said)))

    with dialog(visit.tab, t("Add members by name")):
        html.p(t.say(Plural("{n} new name was found.", "{n} new names were found.", len(roster.names))))
        field = ui.textarea(t("Names to add"), value="\n".join(roster.names))
        field.props(f"outlined stack-label rows={min(len(roster.names) + 2, _ROWS)}")
        if roster.left_out:
            html.h3(t("Left out"))
            with html.ul().classes("left-out"):
                for one in sorted(roster.left_out, key=lambda one: one.why is Why.NO_NAME)[:_LISTED]:
                    with html.li():
                        html.bdi(one.text)
                        html.small(f" – {reasons[one.why]}")
        if roster.left_out[_LISTED:]:
            small_print(t("and more"))
        button(t("Back to the pasted list"), partial(add_members, visit, pasted), "quiet underlined")
        with html.div().classes("dialog-foot"):
            button(t("Add them"), visit.tab.once(add), "primary")
