"""The `--rules` option."""

import argparse

from gin.core.message import RulesError
from gin.core.rules import PRESETS, STANDARD, Rules, parse_rules


def add_rules_option(parser: argparse.ArgumentParser) -> None:
    about = f"{', '.join(PRESETS)}, or settings as JSON"
    parser.add_argument("--rules", type=_rules, default=STANDARD, metavar="NAME", help=about)


def _rules(text: str) -> Rules:
    try:
        return parse_rules(text)
    except RulesError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
