"""What a search over sampled opponent hands would add: `python -m tests.bench.search [HANDS [DEALS [SEED]]]`.

As Expert plays itself, the two best moves of close decisions are played out on sampled deals.
Where that overturns the order, both are played out on the true hands, and the gain is counted.
"""

import random
import sys
import time

import numpy as np

import gin
from gin.computer.certain import certain_move
from gin.computer.expert import preferred, values_by_playing
from tests.bench.playouts import gains

CLOSE, CLOSE_AT_THE_END, END = 1, 4, 6  # points between the two moves, and cards in the stock
SHARE = {"close decisions": 0.1, "the end of the stock": 1}  # that are searched, to save time
TRUST = 1.5  # points: how far the networks' gaps are taken to be from the truth


def close_decisions(hands, rng):
    for _ in range(hands):
        match = gin.new_match(rng)
        while seat := match.turn:
            options = gin.analyse(view := match.view(seat))
            kind, within = (
                ("the end of the stock", CLOSE_AT_THE_END)
                if view.stock <= END
                else ("close decisions", CLOSE)
            )
            choosing = (
                len(options) > 1 and not certain_move(view) and preferred(view, options) == options[0].move
            )
            if choosing and options[0].value - options[1].value < within and rng.random() < SHARE[kind]:
                yield kind, match.hand, view, options[:2]
            match = match.play(preferred(view, options))


def main(hands="1000", deals="64", seed="2718"):
    rng, searched = random.Random(int(seed)), {kind: [] for kind in SHARE}
    for kind, hand, view, (first, second) in close_decisions(int(hands), rng):
        started = time.process_time()
        leads = np.subtract(*values_by_playing(view, [first.move, second.move], int(deals), len(view.log)))
        weight = TRUST**2 / (TRUST**2 + leads.var() / len(leads))
        overturned = weight * leads.mean() + (1 - weight) * (first.value - second.value) < 0
        searched[kind].append((time.process_time() - started, overturned and (hand, second.move, first.move)))
    for kind, found in searched.items():
        gained = gains([choice for _, choice in found if choice], rng, orders=32)
        scale = 2 * int(hands) * SHARE[kind]  # both seats were searched
        print(
            f"{kind}: {len(found)} searched in {1000 * np.mean([cost for cost, _ in found]):.0f} ms each,",
            f"{len(gained)} overturned, for {gained.sum() / scale:+.2f}",
            f"± {1.96 * np.linalg.norm(gained) / scale:.2f} points a hand",
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
