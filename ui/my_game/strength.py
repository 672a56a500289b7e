"""The answers to "How good am I?" and "Was I unlucky?"."""

from collections.abc import Callable

from nicegui import html

from gin.coach.lessons import FOR_THE_HABIT
from gin.coach.strength import FEWEST, LEVEL_POINTS, Strength
from gin.core.message import Plural
from ui.my_game.findings import Findings
from ui.my_game.scales import Place, show_line, show_scale
from ui.shell.widgets import link_button, small_print
from ui.text import Translator
from ui.text.contract import level_name
from ui.text.course_words import TITLES

_WORTH_A_LESSON = 0.5  # points a hand


def in_words(t: Translator, found: Strength) -> str:
    """It names the levels that the figure cannot tell the player from: of three, the two around it."""
    gaps = {level_name(level): found.points - points for level, points in reversed(LEVEL_POINTS.items())}
    near = [name for name, gap in gaps.items() if abs(gap) <= found.margin]
    below, above = ([name for name, gap in gaps.items() if sign * gap > 0] for sign in (1, -1))
    if len(near) > 2:
        near = [*below[-1:], *above[:1]]
    if len(near) == 1:
        return t("About as strong as {level}", level=near[0])
    if near:
        return t("About as strong as {low} or {high}", low=near[0], high=near[-1])
    if below:
        return t("Stronger than {low}, not yet {high}", low=below[-1], high=above[0])
    return t("Not yet as strong as {level}", level=above[0])


def next_step(t: Translator, findings: Findings, found: Strength) -> tuple[str, str]:
    """Its words and its address: the lesson for the costliest habit, or else the next level."""
    if findings.habits and findings.habits[0].cost >= _WORTH_A_LESSON:
        rule = FOR_THE_HABIT[findings.habits[0].habit]
        return t("Next step: {title}", title=TITLES[rule]), f"/course/{rule}"
    level = next((one for one, at in reversed(LEVEL_POINTS.items()) if at > found.points), "expert")
    return t("Next step: play {level}", level=level_name(level)), f"/computer/{level}"


def show_strength(t: Translator, name: str, findings: Findings, serves: Callable[[str], bool]) -> None:
    html.h2(t("How good am I?"))
    if not (found := findings.strength):
        needed = t("Too few hands to tell: {n} of the {all} that it takes.", n=findings.hands, all=FEWEST)
        html.p(needed).classes("verdict")
        html.p(t("Every finished match counts, against the computer or against people."))
        html.p(t("Hands with a hint are left out."))
        return
    points, margin, hands = found
    html.p(in_words(t, found)).classes("verdict")
    step, path = next_step(t, findings, found)
    if serves(path):
        link_button(step, path, "primary")
    html.p(
        t(
            "Against Expert you would lose about {points} points a hand, give or take {margin}.",
            points=t.number(abs(points)),
            margin=t.number(margin),
        )
    )
    places = [Place(t.say(level_name(level)), t.number(at), at) for level, at in LEVEL_POINTS.items()]
    places.append(Place(name, t.number(points), points, points - margin, min(0, points + margin), True))
    show_scale(sorted(places, key=lambda one: -(one.value or 0)))
    small_print(t("From your decisions in your last {n} hands. Luck plays no part in it.", n=hands))
    words = {
        1: t("You are improving."),
        0: t("Your play has been steady."),
        -1: t("Your latest hands are weaker than your earlier ones."),
    }
    if findings.hands >= 2 * FEWEST:
        html.h3(words[findings.trend])
    if len(findings.line) > 1:
        show_line(t, findings.line)


def show_luck(t: Translator, findings: Findings) -> None:
    luck, fair = round(findings.luck), round(findings.fair)
    html.h2(t("Was I unlucky?"))
    if abs(luck) <= fair:
        html.p(t("Your luck has been ordinary.")).classes("verdict")
    else:
        html.p(t("You have been lucky.") if luck > 0 else t("You have been unlucky.")).classes("verdict")
    show_scale(
        [
            Place(t("Your luck"), t.points(luck), luck, is_own=True),
            Place(t("Fair dealing"), f"±{t.number(fair, decimals=0)}", None, -fair, fair),
        ],
        reach=1.5 * fair,
    )
    about = Plural(
        "Points that the deals and draws gave you or took from you, in {n} hand.",
        "Points that the deals and draws gave you or took from you, in {n} hands.",
        findings.hands,
    )
    small_print(f"{t.say(about)} {t('With fair dealing, 19 of 20 players stay within the band.')}")
