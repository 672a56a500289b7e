"""The drill for remembering the discards and the pickups."""

from functools import partial
from random import Random

from nicegui import html

from gin import Card
from gin.coach.memory import FEWEST_TURNS, MOST_TURNS, Place, round_of
from gin.core.message import Plural
from storage.documents.course import Course
from ui.course.progress import note, progress
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import button, card_picture, described, page_frame


class MemoryPage:
    """Its steps are the introduction, each turn, each question, and the result."""

    def __init__(self, tab: Tab) -> None:
        self._tab, self._t, t = tab, tab.t, tab.t
        self._places = {
            Place.PILE: t("In the pile"),
            Place.TAKEN: t("Your opponent took it"),
            Place.UNSEEN: t("Not seen yet"),
        }
        self._round, self._answers, self._step = round_of(FEWEST_TURNS, Random()), list[Place](), 0
        self._shown = 0  # screens so far
        with page_frame(tab, t("Remember the cards"), "narrow memory-drill", (t("Course"), "/course")):
            self._section = Section[int](lambda _: self._show(), "panel")
        described(self._section, tabindex="-1")
        tab.when_ready(self._start)

    async def _start(self) -> None:
        self._begin((await progress(self._tab)).remembered + 1, 0)

    def _begin(self, turns: int, step: int = 1) -> None:
        self._round = round_of(max(FEWEST_TURNS, min(MOST_TURNS, turns)), Random())
        self._answers, self._step = [], step
        self._draw()

    def _go_on(self, answer: Place | None = None) -> None:
        self._answers += [answer] if answer else []
        self._step += 1
        if self._answers == [place for _, place in self._round.asked]:
            self._tab.spawn(note(self._tab, Course(format=1, remembered=len(self._round.turns))))
        self._draw()

    def _draw(self) -> None:
        self._shown += 1
        self._section.show(self._shown)
        self._tab.browser.tell("screenChanged", True)  # so that a double tap goes one step
        self._section.run_method("focus", {"preventScroll": True})

    def _show(self) -> None:
        t, (turns, asked) = self._t, self._round
        if self._step == 0:
            html.p(
                t(
                    "Outs and safe cards depend on what has gone. "
                    "Watch a few turns, then say where five cards are."
                )
            )
            button(t("Start"), self._go_on, "primary large")
        elif self._step <= len(turns):
            own, is_taken, theirs = turns[self._step - 1]
            html.h2(t("Turn {n} of {all}", n=self._step, all=len(turns)))
            self._card(
                t("You discard this, and your opponent takes it.") if is_taken else t("You discard this."),
                own,
            )
            self._card(t("Your opponent discards this."), theirs)
            button(t("Continue"), self._go_on, "primary large")
        elif len(self._answers) < len(asked):
            html.h2(t("Question {n} of {all}", n=len(self._answers) + 1, all=len(asked)))
            self._card(t("Where is this card?"), asked[len(self._answers)][0])
            for place, words in self._places.items():
                button(words, partial(self._go_on, place), "large")
        else:
            self._show_the_result()

    def _show_the_result(self) -> None:
        t, (turns, asked) = self._t, self._round
        missed = [one for one, answer in zip(asked, self._answers, strict=True) if one[1] is not answer]
        html.h2(t("{n} of {all} right", n=len(asked) - len(missed), all=len(asked)))
        for card, place in missed:
            self._card(self._places[place], card)
        count = min(MOST_TURNS, len(turns) + (not missed))
        again = Plural("Again, with {n} turn", "Again, with {n} turns", count)
        button(t.say(again), partial(self._begin, count), "primary large")
        if missed and count > FEWEST_TURNS:
            button(t("With one turn less"), partial(self._begin, count - 1))

    def _card(self, words: str, card: Card) -> None:
        with html.div().classes("shown-card"):
            card_picture(self._t, f"loose {card}")
            html.p(words)
