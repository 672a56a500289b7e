"""`gin-rummy analyse`: the value and the chances of every move in a typed position."""

import argparse
import json
import sys

from gin import analyse, opponent_holds
from gin.coach.position import position, read_scores
from ui.cli.rules_option import add_rules_option, option

_LIKELIEST = 12  # of the opponent's cards


def configure(parser: argparse.ArgumentParser) -> None:
    for name, about in (
        ("--hand", "ten cards, to ask which pile; eleven, to ask which discard"),
        ("--pile", "the discard pile, with its top card last"),
        ("--known", "what the opponent picked up and still holds"),
        ("--upcard", "the hand's first upcard, where the rules depend on it"),
        ("--taken", "the eleventh card, if it came from the pile"),
    ):
        parser.add_argument(
            name, nargs="+", default=[], required=name == "--hand", metavar="CARDS", help=about
        )
    parser.add_argument("--stock", type=int, metavar="N", help="its size (default: all other cards)")
    parser.add_argument(
        "--score", type=option(read_scores), default=(0, 0), metavar="A-B", help="yours first (default: 0-0)"
    )
    add_rules_option(parser)
    parser.add_argument("--json", action="store_true", help="print the moves as JSON")


def run(arguments: argparse.Namespace) -> None:
    cards = {
        name: " ".join(getattr(arguments, name)) for name in ("hand", "pile", "known", "upcard", "taken")
    }
    found = position(stock=arguments.stock, scores=arguments.score, rules=arguments.rules, **cards)
    if found.caveat:
        print(f"{found.caveat} (--upcard)", file=sys.stderr if arguments.json else sys.stdout)
    view = found.view
    options = analyse(view)
    if arguments.json:
        print(json.dumps([option._asdict() | {"move": str(option.move)} for option in options]))
        return
    print(f"{'Move':<12}{'Value':>7}{'Win':>7}{'Gin':>7}{'Undercut':>10}")
    for move, value, win, gin, undercut in options:
        print(f"{move!s:<12}{value:>+7.1f}{win:>7.0%}{gin:>7.0%}{undercut:>10.0%}")
    likeliest = list(opponent_holds(view).items())[:_LIKELIEST]
    print("\nThe opponent probably holds:", ", ".join(f"{card} {chance:.0%}" for card, chance in likeliest))
