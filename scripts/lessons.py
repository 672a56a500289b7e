"""Find the lessons' positions, and write gin/coach/lessons.json: `python -m scripts.lessons`."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

import gin
from gin.coach.contrasts import after_taking
from gin.coach.course import Count, Rule, book, counts, moves_by, timing, turn_of
from gin.coach.lessons import QUESTIONS, Exercise
from gin.coach.position import Typed
from gin.coach.teaching import rule_behind, separating
from gin.core.cards import Card
from gin.core.legality import Phase
from gin.core.melds import loose
from gin.core.moves import DISCARDS, TAKE, Action

FILE = Path(__file__).parents[1] / "gin" / "coach" / "lessons.json"
LOOSE_CARDS = range(3, 6)  # few enough to count
OVER_THE_LURE, OVER_ANY_DISCARD = 2.0, 0.7  # points, by Expert's values
KINDS = {  # of the example and the questions, so that no answer is always right
    Rule.MELD: ["leave", "take", "leave", "leave", "take", "leave"],
    Rule.OUTS: [""] * (1 + QUESTIONS),
    Rule.SAFE: ["", "", "pickup", "", "pickup", ""],
    Rule.HIGH: [""] * (1 + QUESTIONS),
    Rule.KNOCK: ["near gin", "knock", "late", "near gin", "knock", "late"],
}


def hands(seed: str) -> Iterator[list[gin.View]]:
    """What `book` sees in each hand against Hard."""
    rng = Random(seed)
    while True:
        match, views = gin.new_match(rng), []
        while seat := match.turn:
            view = match.view(seat)
            views += [view] if seat == 1 else []
            match = match.play(book(view, rng) if seat == 1 else gin.choose(view, "hard", rng))
        yield views


def kind_of(exercise: Exercise) -> str | None:
    """None unless the lessons so far give one answer, and this rule decides it."""
    rule, view = exercise
    so_far = exercise.rules_so_far
    can_knock = any(move.action is Action.KNOCK for move in view.legal_moves)
    if (view.phase is Phase.DISCARD) == (rule is Rule.MELD) or can_knock != (rule is Rule.KNOCK):
        return None
    if len(view.legal_moves) < 2 or not moves_by(view, so_far) == moves_by(view) == [exercise.right]:
        return None
    if rule_behind(view, exercise.right, exercise.lure) is not rule:
        return None
    if rule is Rule.MELD:
        tempts = min(after_taking(view).values()) < gin.deadwood(view.hand)
        return "take" if exercise.right == TAKE else "leave" if tempts else None
    if rule is Rule.KNOCK:
        if exercise.right.action is Action.KNOCK:
            return "knock" if min(gin.deadwood_after_discards(view.hand).values()) else None
        return "late" if turn_of(view) > timing(view.rules).knocks_until else "near gin"
    found = counts(view)
    if len(found) not in LOOSE_CARDS or (
        rule is Rule.HIGH and turn_of(view) < timing(view.rules).points_from
    ):
        return None
    if not all(is_plain(exercise, card, count) for card, count in found.items()):
        return None
    return "pickup" if rule is Rule.SAFE and any(count.pickups for count in found.values()) else ""


def is_plain(exercise: Exercise, card: Card, count: Count) -> bool:
    """The card ties with no other, and could not meld in a way that the count leaves out."""
    view, move = exercise.view, DISCARDS[card]
    melding = {one for one in view.unseen if not card & loose(view.hand | one)}
    is_apart = move == exercise.right or separating(view, exercise.right, move, exercise.rules_so_far)
    return bool(is_apart) and melding == set(count.outs)


def expert_agrees(exercise: Exercise) -> bool:
    values = gin.move_values(exercise.view)
    best = values.pop(exercise.right)
    least = 0 if exercise.rule is Rule.KNOCK else OVER_ANY_DISCARD
    return best - values[exercise.lure] >= OVER_THE_LURE and best - max(values.values()) > least


def found(rule: Rule) -> Iterator[dict[str, str]]:
    source = hands(rule)
    for kind in KINDS[rule]:
        fitting = (
            Typed.of(view) for views in source for view in views if kind_of(Exercise(rule, view)) == kind
        )
        typed = next(one for one in fitting if expert_agrees(Exercise(rule, one.position().view)))
        yield {name: text for name, text in typed._asdict().items() if text and name != "score"}


if __name__ == "__main__":
    FILE.write_text(json.dumps({rule: list(found(rule)) for rule in Rule}, indent=2) + "\n")
