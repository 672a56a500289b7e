"""A review's screen: a mistake or a step, with the ways on."""

from gin.coach.position import Typed
from gin.core.view import view_of
from ui.analysis.choice import analysis_address
from ui.review.commands import Do, GoToMistake, GoToStep
from ui.review.retry import Stage
from ui.review.review import Review
from ui.review.screen import Part, RetryScreen, ReviewScreen, WholeHand
from ui.review.whole_hand import position_of, step_screen
from ui.table import narration
from ui.table.buttons import buttons_in
from ui.table.commands import KEYS, OpenReview
from ui.table.narration import PlayerNames
from ui.table.screen import Button, Screen
from ui.text import Translator


def review_screen(review: Review, t: Translator, names: PlayerNames) -> Screen:
    retry, hand, onward = review.retry, review.positions[review.step], _onward(review, t)
    screen = retry.screen(t, names, position_of(review)) if retry else step_screen(review, t, names)
    shown = screen.panel if isinstance(screen.panel, RetryScreen | WholeHand) else RetryScreen()
    is_graded, is_asking = review.grades is not None, retry is not None and retry.stage is Stage.TRY
    waits = not is_graded or (review.part is Part.MATCH and len(review.accounts) < review.match.number)
    title = t("Hand {n}", n=review.number)
    if retry:
        title = t("Mistake {n} of {all}", n=review.mistakes.index(review.step) + 1, all=len(review.mistakes))
    if isinstance(shown, RetryScreen) and is_graded and not is_asking:
        shown = shown._replace(note=_note(review, t))
    ways = {"close": Do.CLOSE, "whole hand": GoToStep(review.step if retry else 0, Part.HAND)}
    view = view_of(hand, review.bottom, *review.standings[review.number - (not hand.result)])
    return screen._replace(
        board=screen.board | {"place": review.place},
        heading=narration.heading(t, names, view),
        bar=(buttons_in(t).menu,),
        commands=(
            *screen.commands,
            KEYS,
            ways,
            {onward.action: onward.command} if onward and onward.command else {},
        ),
        panel=ReviewScreen(
            review.number,
            review.match.number,
            title,
            (onward.action, onward.label) if onward else None,
            review.progress if waits and not review.trouble else None,
            t.say(review.trouble) if review.trouble else "",
            "" if hand.result or is_asking else analysis_address(Typed.of(review.view_at(review.step))),
            shown,
        ),
    )


def _onward(review: Review, t: Translator) -> Button | None:
    """Each action names where it leads, so that a second tap goes no further."""
    if (step := review.next_mistake) is not None:
        return Button(f"mistake {step}", t("Next mistake"), GoToMistake(step))
    if review.part and review.mistakes:
        return Button("mistakes", t("Back to the mistakes"), GoToMistake(review.mistakes[0]))
    if not review.part and review.grades is not None and review.number < review.match.number:
        return Button(f"hand {review.number + 1}", t("Later hand"), OpenReview(review.number + 1))
    return None


def _note(review: Review, t: Translator) -> str:
    if review.mistakes:
        return t("That was the last mistake of this hand.") if review.next_mistake is None else ""
    if review.hand.hinted:
        return t("No mistakes in this hand. Moves with a hint are not graded.")
    return t("No mistakes in this hand.")
