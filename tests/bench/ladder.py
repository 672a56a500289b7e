"""Each level against the next, and what a move costs: `python -m tests.bench.ladder`."""

import argparse
import random
import statistics
import time

import gin
from gin.computer import LEVELS
from ui.cli.arena import contest

OPENSPIEL = "tests.bench.spiel:move"
LADDER = [
    ("medium", "easy"),
    ("hard", "medium"),
    ("hard", "baseline"),
    ("hard", OPENSPIEL),
    ("baseline", OPENSPIEL),
    ("expert", "hard"),
    ("expert", "baseline"),
    ("expert", "medium"),
    ("expert", OPENSPIEL),
    ("expert", "tests.bench.former:move"),
]


def move_costs(level, seed, moves=10_000):
    """The processor time of each move, in milliseconds, when the level plays itself."""
    rng = random.Random(seed)
    match = gin.new_match(rng)
    gin.choose(match.view(1), level, rng)  # Expert loads its weights once
    costs = []
    while len(costs) < moves:
        if match.turn is None:
            match = gin.new_match(rng) if match.winner else match.next_hand(rng)
        view = match.view(match.turn)
        started = time.process_time()
        move = gin.choose(view, level, rng)
        costs.append(1000 * (time.process_time() - started))
        match = match.play(move)
    return costs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2718)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    for names in LADDER:
        first, second = contest(names, arguments.matches, arguments.seed, arguments.jobs).players
        low, high = first.interval
        margin = first.points_per_hand - second.points_per_hand
        print(
            f"{first.name} against {second.name}: {first.win_rate:.1%} ({low:.1%} to {high:.1%}),",
            f"{margin:+.1f} points a hand",
            flush=True,
        )
    for level in LEVELS:
        costs = move_costs(level, arguments.seed)
        tail = statistics.quantiles(costs, n=100)[-1]
        print(f"{level}: mean {statistics.fmean(costs):.2f} ms, 99% {tail:.2f} ms, most {max(costs):.2f} ms")


if __name__ == "__main__":
    main()
