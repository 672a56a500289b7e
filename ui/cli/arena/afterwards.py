"""What becomes of each match: its record, and the grades of its two players."""

import json
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gin import RecordError, dumps
from gin.arena.playing import ArenaError, PlayedMatch
from gin.coach.habits import Habit
from gin.coach.report import report
from gin.coach.strength import Strength, strength_of_sums
from gin.core.names import MAX_NAME
from gin.core.rules import SEATS

_NAMED = 3  # habits


class Findings(NamedTuple):
    strength: Strength
    habits: dict[Habit, float]  # the costliest, each with its points a hand


def make_room(folder: Path) -> None:
    """Raises ArenaError."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ArenaError(f"cannot save in {folder}: {error.strerror}") from None
    if any(folder.glob("match-*.json")):
        raise ArenaError(f"{folder} holds saved matches already; name another folder, or empty it")


def save(played: PlayedMatch, folder: Path, digits: int) -> None:
    """Raises ArenaError."""
    names, path = [one.name for one in played.players], folder / f"match-{played.number:0{digits}}.json"
    short = (name if len(name) <= MAX_NAME else f"…{name[1 - MAX_NAME :]}" for name in names)
    notes: dict[str, object] = {"players": names, **({"fault": played.trouble} if played.trouble else {})}
    header = replace(played.match.header.named(*short), kept=json.dumps(notes))
    try:
        path.write_text(dumps(played.match.with_header(header)) + "\n", encoding="utf-8")
    except RecordError as error:
        print(f"{path} is not saved: {error}", file=sys.stderr)
    except OSError as error:
        raise ArenaError(f"cannot save {path}: {error.strerror}") from None


def grade(played: PlayedMatch) -> None:
    """Into the notes of the sides, in thousandths of a point."""
    for seat, side in zip(SEATS, played.sides, strict=True):
        for hand, before in zip(played.match.finished_hands, played.match.standings(), strict=False):
            found = report(hand, before, seat)
            sums: dict[str, float] = {
                "loss": found.shortfall,
                "squares": found.shortfall**2,
                **{one.value: found.cost_of(one) for one in Habit},
            }
            side.notes.update({"hands": 1, **{name: round(1000 * points) for name, points in sums.items()}})


def findings_of(notes: Counter[str]) -> Findings | None:
    """None with no graded hand."""
    if not (hands := notes["hands"]):
        return None
    costly = sorted((one for one in Habit if notes[one]), key=lambda one: -notes[one])[:_NAMED]
    strength = strength_of_sums(hands, notes["loss"] / 1000, notes["squares"] / 1000)
    return Findings(strength, {one: notes[one] / 1000 / hands for one in costly})
