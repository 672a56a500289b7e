"""What a search over sampled opponent hands would add: `python -m tests.bench.search [DEALS [SEED]]`.

In Expert's hands against itself, the two best moves of a close decision are played out on sampled deals, and
that is weighed with the networks' gap. Where it overturns their order, the gain is measured afresh.
"""

import random
import sys
import time
from typing import NamedTuple

import numpy as np

import gin
from gin.computer.certain import certain_move
from gin.computer.expert import network, preferred, values_by_playing
from gin.computer.expert.playouts import played_out
from gin.core.deal import shuffle
from gin.core.hand import Hand
from gin.core.rules import STANDARD
from gin.core.view import view_of
from tests.bench.playouts import gains, terms_at_the_start

TRUST = 1.5  # points: how far the networks' gaps are taken to be from the truth
FRESH_DEALS = 256


class Kind(NamedTuple):
    stocks: range
    within: float  # points between the two moves
    hands: int
    on_true_hands: bool  # or else on fresh sampled ones, which flatters the search but is far less noisy


KINDS = {
    "the end of the stock": Kind(range(7), 4, 6000, True),
    "close decisions before it": Kind(range(7, 32), 1, 40, False),
}


def decisions(kind, rng):
    dealt = [Hand.start(STANDARD, shuffle(rng), 2) for _ in range(kind.hands)]
    for whole in played_out(network.shipped(), dealt, terms_at_the_start(dealt)):
        for hand in (hand for hand in whole.positions()[:-1] if hand.stock in kind.stocks):
            if not certain_move(view := view_of(hand, hand.turn, (0, 0))):
                first, second, *_ = options = gin.analyse(view)
                if preferred(view, options) == first.move and 0 < first.value - second.value < kind.within:
                    yield hand, view, first, second


def main(deals="64", seed="2718"):
    rng = random.Random(int(seed))
    for name, kind in KINDS.items():
        costs, overturned = [], []
        for hand, view, first, second in decisions(kind, rng):
            started = time.process_time()
            leads = np.subtract(*values_by_playing(view, [first.move, second.move], int(deals), seed=0))
            costs.append(time.process_time() - started)
            weight = TRUST**2 / (TRUST**2 + leads.var() / len(leads))
            if weight * leads.mean() + (1 - weight) * (first.value - second.value) < 0:
                overturned.append((hand, view, [second.move, first.move]))
        if kind.on_true_hands:
            gained = gains([(hand, *moves) for hand, _, moves in overturned], rng, orders=8)
        else:
            fresh = (values_by_playing(view, moves, FRESH_DEALS, seed=1) for _, view, moves in overturned)
            gained = np.array([np.subtract(*values).mean() for values in fresh])
        seats = 2 * kind.hands  # both were searched
        print(
            f"{name}: {len(costs)} searched in {1000 * np.mean(costs):.0f} ms each,",
            f"{len(gained)} overturned,",
            f"for {gained.sum() / seats:+.2f} ± {1.96 * np.linalg.norm(gained) / seats:.2f} points a hand",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
