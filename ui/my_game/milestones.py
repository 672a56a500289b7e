"""The milestones that a player has reached, and the others."""

from collections.abc import Mapping

from nicegui import html

from gin.computer import LEVELS
from gin.players.milestones import BIG_LEAD, HIGH_ACCURACY, LEAST_TARGET, Milestone, Reached
from ui.shell.fields import face
from ui.shell.widgets import described, small_print
from ui.text import Translator
from ui.text.contract import level_name

_SIGNS = {
    "win": "1",
    "gin": "★",
    "undercut": "↓",
    "runaway": f"+{BIG_LEAD}",
    "precision": f"{HIGH_ACCURACY}%",
}


def _words(t: Translator, milestone: Milestone, goal: int) -> str:
    match milestone:
        case Milestone.FIRST_WIN:
            return t("Win a match")
        case Milestone.FIRST_GIN:
            return t("Go gin")
        case Milestone.FIRST_UNDERCUT:
            return t("Undercut a knock")
        case Milestone.MEDIUM | Milestone.HARD | Milestone.EXPERT:
            return t("Beat {level}", level=level_name(milestone))
        case Milestone.THREE_GINS:
            return t("{n} gins in one match", n=goal)
        case Milestone.RUNAWAY:
            return t("Win by {n} points", n=BIG_LEAD)
        case Milestone.STREAK:
            return t("Win {n} matches in a row", n=goal)
        case Milestone.PRECISION:
            return t("A match with {n}% accuracy", n=HIGH_ACCURACY)
        case Milestone.RULE_SETS:
            return t("Win under {n} sets of rules", n=goal)
        case Milestone.REGULAR:
            return t("Finish {n} matches", n=goal)


def show_milestones(t: Translator, milestones: Mapping[Milestone, Reached]) -> None:
    done = sum(one.when is not None for one in milestones.values())
    html.h2(t("Milestones: {n} of {all}", n=done, all=len(milestones)))
    with html.ul().classes("milestones"):
        for milestone, (most, goal, when) in milestones.items():
            with html.li().classes("reached" if when is not None else ""):
                if milestone in LEVELS:
                    face(milestone)
                else:
                    described(html.i(), data_sign=_SIGNS.get(milestone, f"{goal}×")).classes("medal")
                html.b(_words(t, milestone, goal))
                if when is not None:
                    described(html.time(), data_time=str(when))
                else:
                    html.span(t("{n} of {all}", n=most, all=goal) if goal > 1 else t("Not yet"))
    small_print(
        t(
            "Matches to {n} points or more count. Against the computer they must have no help or head start.",
            n=LEAST_TARGET,
        )
    )
