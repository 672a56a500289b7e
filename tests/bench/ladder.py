"""Each level against the next, and what a move costs: `python -m tests.bench.ladder [PART]…`.

A part may also be one contest, such as `expert,hard,eleven,4000`. A player there may be a file of weights.
"""

import argparse
import importlib
import random
import statistics
import time
from functools import partial
from pathlib import Path

import numpy as np

import gin
from gin.arena.playing import BUILT_IN, Contestant, built_in, play_pair
from gin.computer import LEVELS
from gin.core.rules import PRESETS
from tests.arenas import report
from tests.bench import together
from training.run import brain_from

STEPS = [("medium", "easy"), ("hard", "medium"), ("expert", "hard")]
PEERS = [("hard", "baseline"), ("hard", "spiel"), ("baseline", "spiel")]
FURTHER = {
    "knock bonus 10": gin.Rules(knock_bonus=10),
    "knock bonus 25": gin.Rules(knock_bonus=25),
    "the knocker wins ties": gin.Rules(tie="knocker"),
    "a knock card": gin.Rules(deal="eleven", knock_limit="upcard", spades_double=True),
}
RULES = {**PRESETS, **FURTHER}
CONTESTS = {  # each with its rules and its number of matches
    "levels": [(*names, "standard", 2000) for names in STEPS],
    "presets": [
        (*names, preset, 1000) for names in STEPS[::-1] for preset in PRESETS if preset != "standard"
    ],
    "further": [(*names, rules, 400) for names in STEPS[::-1] for rules in FURTHER],
    "peers": [(*names, "standard", 2000) for names in [("expert", "baseline"), ("expert", "spiel"), *PEERS]],
    "former": [("expert", "former", "standard", 2000)],
}


def player(name):
    if name.endswith(".npz"):
        brain = brain_from(Path(name), np.random.default_rng(0), grown=False)
        return Contestant(name, partial(together.expert, brain=brain))
    if name in BUILT_IN:
        return Contestant(name, together.expert) if name == "expert" else built_in(name)
    move = importlib.import_module(f"tests.bench.{name}").move
    return Contestant(name, lambda view, rng: move(view))


def contest(players, preset, matches, seed):
    """As in the arena."""
    pairs = (partial(play_pair, players, seed, number, RULES[preset]) for number in range(matches // 2))
    first, second = report([one.name for one in players], together.together(pairs)).players
    low, high = first.interval
    return (
        f"{preset}, {first.name} against {second.name}: {first.win_rate:.1%} of {matches} "
        f"({low:.1%} to {high:.1%}), {first.points_per_hand - second.points_per_hand:+.1f} points a hand"
    )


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
    parser.add_argument(
        "parts", nargs="*", default=[*CONTESTS, "costs"], help=f"{', '.join(CONTESTS)}, costs"
    )
    parser.add_argument("--seed", type=int, default=2718)
    arguments = parser.parse_args()
    for part in arguments.parts:
        for *names, preset, matches in CONTESTS.get(part, [part.split(",")] if part != "costs" else []):
            print(contest(tuple(map(player, names)), preset, int(matches), arguments.seed), flush=True)
    for level in LEVELS if "costs" in arguments.parts else ():
        costs = move_costs(level, arguments.seed)
        tail = statistics.quantiles(costs, n=100)[-1]
        print(f"{level}: mean {statistics.fmean(costs):.2f} ms, 99% {tail:.2f} ms, most {max(costs):.2f} ms")


if __name__ == "__main__":
    main()
