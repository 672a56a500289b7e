"""The start page: the tables that this browser can go back to, and every mode."""

from functools import partial

from nicegui import html, ui

from gin.core.rules import STANDARD, Rules
from ui.shell import preferences, rules
from ui.shell.dialogs import MenuChoice, menu
from ui.shell.feature import Features
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, link_button, mode_button
from ui.start.today import show_today
from ui.start.your_tables import YourTables
from ui.text import Translator
from ui.text.rule_words import name_of


def build(tab: Tab) -> None:
    t, features = tab.t, tab.site.shared(Features)
    with html.div().classes("page wide start"):
        button(t("Menu"), partial(_menu, tab), "start-menu")
        with html.div().classes("hero"):
            described(
                ui.element("gin-cards"),
                data_groups="loose 7H 7D JC QH KS",
                data_deck="traditional",
                aria_hidden="true",
            ).classes("fan")
            html.h1("Gin Rummy")
            html.p(t("Free, with no account and no ads"))
        for feature in features.all:
            feature.leads(tab)
        tables = html.div().classes("panel saved")
        show_today(tab)
        with html.div().classes("panel ways-to-play"):
            if features.serves("/computer"):
                _levels(t)
            html.h2(t("Two players"))
            with html.div().classes("modes"):
                for feature in features.all:
                    feature.modes(tab)
            with html.div().classes("buttons"):
                if features.serves("/learn"):
                    link_button(t("Learn to play"), "/learn", "quiet underlined learn")
                _rules_button(tab)
        invitations = html.div().classes("panel")
    YourTables(tab, tables, invitations)


def _menu(tab: Tab) -> None:
    t, serves = tab.t, tab.site.shared(Features).serves
    groups = [
        {
            **(
                {"/my-game": (t("My game"), "cup")}
                if serves("/my-game")
                else {"/history": (t("History"), "list")}
            ),
            "/course": (t("Course and puzzles"), "hint"),
        },
        {"/club": (t("Clubs"), "people"), "/pad": (t("Score pad"), "pen")},
        {"/help": (t("Rules and tips"), "help")},
    ]
    choices: list[list[MenuChoice]] = [
        [(name, icon, partial(tab.go, path)) for path, (name, icon) in group.items() if serves(path)]
        for group in groups
    ]
    choices[-1].append((t("Settings"), "settings", partial(preferences.show, tab)))
    menu(tab, t("Menu"), choices)


def _levels(t: Translator) -> None:
    levels = {
        "Easy": t("Slips up at times"),
        "Medium": t("Minds its own cards"),
        "Hard": t("Watches yours too"),
        "Expert": t("As strong as it gets"),
    }
    html.h2(t("Play the computer"))
    with html.div().classes("modes four"):
        for level, about in levels.items():
            mode_button(
                t, link_button(level, f"/computer/{level.lower()}", "mode", data_face=level.lower()), about
            )


def _rules_button(tab: Tab) -> None:
    t = tab.t

    def name(chosen: Rules) -> None:
        made.text = t("House rules") if chosen == STANDARD else t("Rules: {name}", name=name_of(chosen))

    def choose() -> None:
        note = t("These rules hold for every new match in this browser.")
        rules.choose_rules(tab, tab.rules, f"{note} {t('A running match keeps its rules.')}", on_change=name)

    async def follow() -> None:
        name(tab.rules)

    made = button(t("House rules"), choose, "quiet underlined rules-button")
    tab.when_ready(follow)
    tab.browser.listen("preferences", lambda _: name(tab.rules))
