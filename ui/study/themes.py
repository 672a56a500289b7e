"""The themes of the puzzles, and how a player is getting on with each."""

from nicegui import html

from gin.coach.puzzles import Theme
from gin.core.message import Plural
from storage.documents.study import Study
from ui.shell.widgets import link_button, small_print, subtitled
from ui.text import Translator


def show_themes(t: Translator, study: Study) -> None:
    names = {
        Theme.PILE: t("Which pile"),
        Theme.DISCARD: t("Which discard"),
        Theme.SAFETY: t("Safe discards"),
        Theme.KNOCK: t("Knock or wait"),
    }
    themes = {theme: study.progress(theme) for theme in Theme}
    with html.div().classes("modes"):
        for theme, (solved, recent, waiting) in themes.items():
            lines = [t("{n} solved", n=solved)] if recent else [t("Not tried yet")]
            lines += [t("{n} of the last {all}", n=sum(recent), all=len(recent))] if recent else []
            lines += (
                [t.say(Plural("{n} mistake to drill", "{n} mistakes to drill", waiting))] if waiting else []
            )
            subtitled(link_button(names[theme], f"/puzzles?theme={theme}", "mode lined"), "\n".join(lines))
    if not study.hands:
        small_print(t("Play some hands, and your own mistakes join the puzzles."))
