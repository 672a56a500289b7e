"""`gin-rummy replay`: check and score a record."""

import argparse
import json
import sys

from gin import Match, RecordError, loads
from gin._json import MAX_BYTES
from gin._record import summary


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the record, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")


def run(arguments: argparse.Namespace) -> int:
    try:
        match = loads(_read(arguments.file))
    except OSError as error:
        print(f"cannot read {arguments.file}: {error.strerror}", file=sys.stderr)
        return 1
    except RecordError as error:
        print(error, file=sys.stderr)
        return 1
    print(json.dumps(summary(match)) if arguments.json else _score_sheet(match))
    return 0


def _read(path: str) -> bytes:
    if path == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with open(path, "rb") as file:
        return file.read(MAX_BYTES + 1)


def _score_sheet(match: Match) -> str:
    lines = []
    for number, hand in enumerate(match.hands, 1):
        if hand.result is None:
            ending = f"in play, Player {hand.turn} to move"
        elif hand.result.winner is None:
            ending = "void"
        else:
            ending = f"{hand.result.outcome}, Player {hand.result.winner} scores {hand.result.points}"
        lines.append(f"Hand {number} (Player {hand.dealer} deals): {ending}")
    lines.append(f"Score: {match.scores[0]} to {match.scores[1]}")
    if match.winner:
        lines.append(f"Player {match.winner} wins the match")
    return "\n".join(lines)
