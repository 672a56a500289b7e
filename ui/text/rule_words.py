"""The settings of the rules and the presets, in a player's words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gin.core.head_start import with_none
from gin.core.message import Message
from gin.core.rules import (
    PRESETS,
    SEATS,
    STANDARD,
    Rules,
    Seat,
    Value,
    differences,
    has_a_knock_card,
    other,
    preset_name,
)
from gin.core.score_sheet import Scores


class Label(NamedTuple):
    title: Message
    # For each choice. A number's single alternative is a switch, and this is its wording when it is on.
    choices: Mapping[Value, Message] = {}


LABELS: Mapping[str, Label] = {
    "target": Label(Message("Points to win")),
    "gin_bonus": Label(Message("Bonus for gin")),
    "undercut_bonus": Label(Message("Bonus for an undercut")),
    "big_gin_bonus": Label(
        Message("Bonus for Big Gin"), {None: Message("Big Gin: eleven melded cards end the hand")}
    ),
    "knock_limit": Label(
        Message("Most deadwood for a knock"),
        {"upcard": Message("The first upcard's value is the knock limit")},
    ),
    "ace_gin_only": Label(Message("An ace as first upcard allows only gin")),
    "spades_double": Label(Message("A spade as first upcard doubles the points")),
    "deal": Label(
        Message("The deal"),
        {
            "upcard": Message("Ten cards each, and an upcard"),
            "eleven": Message("Eleven cards for the first player, and no upcard"),
        },
    ),
    "fiftieth_card": Label(Message("Fiftieth card: the last discard may be taken for a knock")),
    "next_dealer": Label(
        Message("Who deals next"),
        {
            "alternate": Message("The two take turns"),
            "winner": Message("The winner of the hand"),
            "loser": Message("The loser of the hand"),
        },
    ),
    "box_bonus": Label(Message("Box bonus for each hand won")),
    "game_bonus": Label(Message("Bonus for winning the game")),
    "shutout": Label(
        Message("If the loser won no hand"),
        {
            "none": Message("Nothing is doubled"),
            "game_bonus": Message("The game bonus is doubled"),
            "points": Message("The winner's hand points are doubled"),
            "total": Message("The winner's total is doubled"),
        },
    ),
    "hollywood": Label(Message("Hollywood: three games at once")),
    "knock_bonus": Label(Message("Bonus for a knock that wins")),
    "tie": Label(
        Message("At equal deadwood"),
        {"undercut": Message("It is an undercut"), "knocker": Message("The knocker wins")},
    ),
    "gin_boxes": Label(Message("Further boxes for gin")),
    "undercut_boxes": Label(Message("Further boxes for an undercut")),
}
RARE = ("knock_bonus", "tie", "gin_boxes", "undercut_boxes")  # the chooser folds these away
KNOCK_CARD = Message("The deck's last card is shown, and does what the first upcard would.")

PRESET_WORDS: Mapping[str, tuple[Message, Message]] = {
    "standard": (Message("Standard"), Message("To {n}, with no bonuses at the end", n=STANDARD.target)),
    "quick": (Message("Quick"), Message("A short match, to {n}", n=PRESETS["quick"].target)),
    "classic": (
        Message("Classic"),
        Message("Less for gin and undercut, bonuses at the end, the winner deals"),
    ),
    "modern": (Message("Modern"), Message("With Big Gin, and bonuses at the end")),
    "eleven": (Message("Eleven cards"), Message("The first player gets an extra card, and the loser deals")),
    "oklahoma": (
        Message("Oklahoma"),
        Message("The upcard sets the knock limit, spades double, to {n}", n=PRESETS["oklahoma"].target),
    ),
    "straight": (Message("Straight"), Message("No knocking: only gin ends a hand")),
    "hollywood": (Message("Hollywood"), Message("Three games at once, on one score sheet")),
}


def name_of(rules: Rules) -> Message:
    if any(rules.head_start):
        return Message("{rules}, with a head start", rules=name_of(with_none(rules)))
    preset = preset_name(rules)
    return PRESET_WORDS[preset][0] if preset else Message("Custom")


def standing(scores: Scores, number: int, rules: Rules, seat: Seat) -> Message:
    """Of a match in a list, from that seat."""
    score = Message(
        "Score {first}–{second}, hand {n}", first=scores[seat - 1], second=scores[other(seat) - 1], n=number
    )
    return score if rules == STANDARD else Message("{first} · {second}", first=score, second=name_of(rules))


def setting(key: str, value: Value) -> Message:
    """One setting that is not standard, as a line."""
    title, choices = LABELS[key]
    if type(value) is bool:
        return title
    if type(value) is not int and len(choices) == 1:
        return choices[value]
    return Message("{setting}: {value}", setting=title, value=choices.get(value, value))


def head_starts(rules: Rules, names: Sequence[str] = ()) -> list[Message]:
    """`names` is by seat."""
    return [
        Message(
            "Head start of {n}: {name}",
            n=points,
            name=names[seat - 1] if names else Message("Player {seat}", seat=seat),
        )
        for seat, points in zip(SEATS, rules.head_start, strict=True)
        if points
    ]


def lines_of(rules: Rules, names: Sequence[str] = ()) -> list[Message]:
    """How the rules differ from the standard."""
    settings = [setting(key, value) for key, value in differences(with_none(rules)).items()]
    return [*head_starts(rules, names), *settings, *([KNOCK_CARD] if has_a_knock_card(rules) else [])]
