"""`gin-rummy arena`: play programs against each other on every core."""

import argparse
import json
import math
from pathlib import Path

from ui.cli.arena.contest import MOVE_TIME, Contest, hold
from ui.cli.arena.output import as_data, as_text
from ui.cli.arena.players import KINDS
from ui.cli.rules_option import add_rules_option

_MOST_SECONDS = 86_400


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("first", metavar="A", help=KINDS)
    add("second", metavar="B", help="its opponent")
    add("others", metavar="C", nargs="*", default=[], help="further players, for a round robin")
    add("--matches", type=_even, default=200, metavar="N", help="for each two; an even number (default: 200)")
    add("--seed", type=int, default=1, metavar="S", help="fixes the decks (default: 1)")
    add_rules_option(parser)
    add(
        "--move-time",
        type=_seconds,
        default=MOVE_TIME,
        metavar="S",
        help=f"a bot's seconds for a move (default: {MOVE_TIME:g})",
    )
    add("--save", type=Path, metavar="DIR", help="write each match there, as a record")
    add("--strength", action="store_true", help="add each player's strength and costliest habits")
    add("--jobs", type=_positive, metavar="J", help="processes (default: one for each core)")
    add("--json", action="store_true", help="print the figures as JSON")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"give a whole number above 0, not {text}")
    return int(text)


def _even(text: str) -> int:
    if _positive(text) % 2:
        raise argparse.ArgumentTypeError(f"matches are played in pairs; give an even number, not {text}")
    return int(text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= _MOST_SECONDS:
        raise argparse.ArgumentTypeError(f"give seconds above 0 and up to {_MOST_SECONDS}, not {text}")
    return seconds


def run(given: argparse.Namespace) -> None:
    names = given.first, given.second, *given.others
    contest = Contest(
        names, given.matches, given.seed, given.rules, given.move_time, given.save, given.strength
    )
    totals = hold(contest, given.jobs)
    print(json.dumps(as_data(contest, totals)) if given.json else as_text(contest, totals))
