"""The `--rules` option, and others that the engine reads."""

import argparse
from collections.abc import Callable

from gin.core.message import Problem
from gin.core.rules import PRESETS, STANDARD, parse_rules


def add_rules_option(parser: argparse.ArgumentParser) -> None:
    about = f"{', '.join(PRESETS)}, or settings as JSON"
    parser.add_argument("--rules", type=option(parse_rules), default=STANDARD, metavar="NAME", help=about)


def option(read: Callable[[str], object]) -> Callable[[str], object]:
    def explained(text: str) -> object:
        try:
            return read(text)
        except Problem as problem:
            raise argparse.ArgumentTypeError(str(problem)) from None

    return explained
