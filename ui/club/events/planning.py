"""The dialog in which an organiser makes an event, or changes its terms."""

from functools import partial

from nicegui import html, ui

from gin.club import running
from gin.club.event import Event, EventTerms, Form
from gin.core.rules import PRESETS
from gin.rooms.tokens import new_secret
from ui.club.visit import ClubVisit
from ui.shell.dialogs import dialog
from ui.shell.fields import Choice, name_field
from ui.shell.widgets import button, described
from ui.text import clock_words, rule_words


def plan(visit: ClubVisit, event: Event | None = None) -> None:
    tab, t, club, token = visit.tab, visit.t, visit.club, new_secret()
    was = event.terms if event else EventTerms("", Form.SWISS, 3, 0, club.rules, club.speed)
    all_rules = [*dict.fromkeys([was.rules, club.rules, tab.rules, *PRESETS.values()])]
    speeds = list(clock_words.NAMES)

    async def save() -> None:
        chosen, speed = Form(form.value), speeds[clock.value]
        length = {Form.SWISS: rounds.value, Form.LEAGUE: legs.value, Form.KNOCKOUT: 1}[chosen]
        until = (
            (await tab.browser.end_of_day(str(day.value)) if day.value else was.until)
            if chosen is Form.LEAGUE
            else 0
        )
        terms = EventTerms(
            name.value or "",
            chosen,
            length,
            until,
            all_rules[rules.value],
            speed,
        )
        if event:
            await visit.finish(partial(running.under, number=event.number, terms=terms, now=visit.now))
            return None
        saved = await visit.change(partial(running.created, token=token, terms=terms, now=visit.now))
        return tab.go(
            f"{visit.path}?event={next(n for n, one in saved.club.events.items() if one.token == token)}"
        )

    with dialog(tab, t("Change the event") if event else t("New event")):
        name = name_field(t("Name of the event"), was.name, is_own=False)
        forms = {
            Form.SWISS: t("Swiss: a few rounds in one evening, and nobody drops out"),
            Form.KNOCKOUT: t("Knockout: whoever loses is out"),
            Form.LEAGUE: t("League: everyone plays everyone, until a date"),
        }
        with html.div().classes("setting") as choosing:
            form = described(ui.radio(forms, value=was.form), aria_label=t("Kind of event"))
        choosing.visible = not (event and event.rounds)
        with html.div().bind_visibility_from(form, "value", value=Form.SWISS):
            counts = {n: str(n) for n in range(1, running.MOST_ROUNDS + 1)}
            rounds = Choice(t("Rounds"), counts, was.length if was.form is Form.SWISS else 3)
        with html.div().classes("stack").bind_visibility_from(form, "value", value=Form.LEAGUE):
            times = {1: t("Once"), 2: t("Twice")}
            legs = Choice(t("Each pair plays"), times, was.length if was.form is Form.LEAGUE else 1)
            day = ui.input(t("Another last day") if was.until else t("Last day")).props(
                "outlined stack-label type=date"
            )
        named = {n: t.say(rule_words.name_of(one)) for n, one in enumerate(all_rules)}
        rules = Choice(t("Rules"), named, 0)
        clocks = {n: t.say(clock_words.NAMES[one]) for n, one in enumerate(speeds)}
        clock = Choice(t("Clock"), clocks, speeds.index(was.speed))
        with html.div().classes("dialog-foot"):
            button(t("Done") if event else t("Create the event"), tab.once(save), "primary")
