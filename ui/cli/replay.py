"""`gin-rummy replay`: check and score a record, and review its play."""

import argparse
import json
import sys
from typing import NamedTuple

from gin import Match, loads
from gin.coach import Grade, Summary, decisions, grade, sum_up
from gin.coach.luck import luck_of
from gin.core.json_text import MAX_BYTES
from gin.core.record import summary
from gin.core.rules import SEATS, STANDARD, rules_text
from gin.core.score_sheet import reckon


class _Review(NamedTuple):
    number: int
    grades: list[Grade]
    summaries: list[Summary]  # by seat
    lucks: tuple[float, float]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the record, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument("--review", action="store_true", help="grade the decisions of every finished hand")


def run(arguments: argparse.Namespace) -> None:
    match = loads(_read(arguments.file))
    reviews = _reviews(match) if arguments.review else []
    if arguments.json:
        results = summary(match)
        if arguments.review:
            results = {**results, "review": [_review_data(review) for review in reviews]}
        print(json.dumps(results))
    else:
        print("\n\n".join([_score_sheet(match), *map(_review_text, reviews)]))


def _read(path: str) -> bytes:
    if path == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with open(path, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise OSError(f"cannot read {path}: {error.strerror}") from None


def _score_sheet(match: Match) -> str:
    lines = [] if match.rules == STANDARD else [f"Rules: {rules_text(match.rules)}"]
    for number, hand in enumerate(match.hands, 1):
        if hand.result is None:
            ending = f"in play, Player {hand.turn} to move"
        elif hand.result.winner is None:
            ending = "void"
        else:
            ending = f"{hand.result.outcome}, Player {hand.result.winner} scores {hand.result.points}"
        lines.append(f"Hand {number} (Player {hand.dealer} deals): {ending}")
    lines.append(f"Score: {match.scores[0]} to {match.scores[1]}")
    for number, game in enumerate(match.games, 1):
        found = reckon(match.rules, game)
        if match.rules.hollywood:
            lines.append("Game {}: {} to {}".format(number, *game.scores))
        if found and found.totals != game.scores:
            lines.append("  With bonuses: {} to {}".format(*found.totals))
    if match.winner:
        lines.append(f"Player {match.winner} wins the match")
    return "\n".join(lines)


def _reviews(match: Match) -> list[_Review]:
    reviews, standings = [], match.standings()
    for number, hand in enumerate(match.finished_hands, 1):
        grades = [grade(decision) for decision in decisions(hand, *standings[number - 1])]
        summaries, luck = [sum_up(hand, grades, seat) for seat in SEATS], round(luck_of(hand, 1), 1)
        reviews.append(_Review(number, grades, summaries, (luck + 0.0, 0.0 - luck)))
    return reviews


def _review_data(review: _Review) -> dict[str, object]:
    return {
        "hand": review.number,
        "players": [
            player._asdict() | {"luck": luck}
            for player, luck in zip(review.summaries, review.lucks, strict=True)
        ],
        "decisions": [
            {
                "move": one.step + 1,
                "seat": one.seat,
                "played": str(one.played),
                "best": str(one.best),
                "loss": one.loss,
                "verdict": one.verdict,
                "reason": str(one.reason),
            }
            for one in review.grades
        ],
    }


def _review_text(review: _Review) -> str:
    lines = [f"Review of hand {review.number}"]
    for seat, (points, loss, accuracy), luck in zip(SEATS, review.summaries, review.lucks, strict=True):
        rating = "no decisions" if accuracy is None else f"accuracy {accuracy:.0f}%"
        lines.append(f"  Player {seat}: {points:+} points, luck {luck:+.1f}, loss {loss:.1f}, {rating}")
    errors = [one for one in review.grades if one.is_error]
    for one in errors:
        cost = f"a {one.verdict} that cost {one.loss:.1f} points"
        lines += [f"  Move {one.step + 1}, Player {one.seat}: {one.played} was {cost}.", f"    {one.reason}"]
    return "\n".join(lines if errors else [*lines, "  No mistakes."])
