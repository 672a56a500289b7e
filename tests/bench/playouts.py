"""Whether the grades come true: `python -m tests.bench.playouts [MOVES [SEED]]`.

Medium and Easy play Hard from 0-0. Each flagged move and the better one are then played out on the true deal,
with Expert on both sides, until each kind of error has that many or the hands are used up.
"""

import itertools
import random
import statistics
import sys
from collections import defaultdict

import gin
from gin.coach import Decision, Verdict, grade

KINDS = ("pickup", "discard", "knock")
HANDS_PER_MOVE = 8


def kind_of(graded):
    actions = {graded.played.action, graded.best.action}
    return "knock" if "knock" in actions else "discard" if "discard" in actions else "pickup"


def played_out(match, move):
    seat, match = match.turn, match.play(move)
    while match.turn:
        match = match.play(gin.choose(match.view(match.turn), "expert"))
    result = match.hand.result
    return result.points if result.winner == seat else -result.points


def main(moves="1600", seed="2718"):
    rng, losses, wanted = random.Random(int(seed)), defaultdict(list), int(moves)
    errors = list(itertools.product(KINDS, (Verdict.MISTAKE, Verdict.BLUNDER)))
    for number in range(HANDS_PER_MOVE * wanted):
        match, level, own = gin.new_match(rng), ("medium", "easy")[number % 4 == 0], rng.choice((1, 2))
        if all(len(losses[error]) >= wanted for error in errors):
            break
        while seat := match.turn:
            move = gin.choose(view := match.view(seat), level if seat == own else "hard", rng)
            if seat == own and len(view.legal_moves) > 1:
                graded = grade(Decision(0, view, move))
                if graded.is_error and len(found := losses[kind_of(graded), graded.verdict]) < wanted:
                    found.append((graded.loss, played_out(match, graded.best) - played_out(match, move)))
            match = match.play(move)
    for error in errors:
        if len(losses[error]) > 1:
            said, real = zip(*losses[error], strict=True)
            margin = 1.96 * statistics.stdev(real) / len(real) ** 0.5
            figures = f"said {statistics.fmean(said):.1f}, cost {statistics.fmean(real):.1f} ± {margin:.1f}"
            print("{} {}:".format(*error), len(said), "moves,", figures)


if __name__ == "__main__":
    main(*sys.argv[1:])
