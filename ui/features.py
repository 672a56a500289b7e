"""The game's features. Each is a folder here, and its line below is all that refers to it."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from nicegui import ui

from ui.server.site import Site
from ui.shell.feature import Feature, Features
from ui.shell.moving import move_in
from ui.shell.own_name import OwnName
from ui.shell.page_words import page_words
from ui.shell.tab import Tab
from ui.text import languages, translator

FOLDERS = [
    "start",
    "local",
    "online",
    "lesson",
    "review",
    "course",
    "study",
    "history",
    "my_game",
    "pad",
    "me",
    "club",
]


def register(site: Site) -> None:
    for language in languages():  # now, since the first visitor in a language would stall every table
        page_words(translator(language))
    for folder in FOLDERS:
        feature: Feature = import_module(f"ui.{folder}.feature").FEATURE
        if not feature.is_on(site.settings):
            continue
        site.shared(Features).all.append(feature)
        feature.set_up(site)
        for address, build in feature.pages.items():
            ui.page(address)(_page(site, build))


def _page(site: Site, build: Callable[[Tab], object]) -> Callable[[], None]:
    def page() -> None:
        tab = Tab(site)
        tab.first = partial(move_in, tab)
        tab.own(OwnName(tab))
        for feature in site.shared(Features).all:
            tab.own(feature.on_every_page(tab))
        tab.own(build(tab))

    return page
