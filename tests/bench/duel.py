"""Two sets of weights on the same deals, at first impressions: `python -m tests.bench.duel A.npz B.npz`.

B may also be `baseline`. It is ten times as quick as the arena, and so serves to compare runs of training.
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np

from gin.computer.expert.playouts import Simulator
from gin.computer.expert.stakes import terms_of
from gin.computer.expert.tables import OVER, Tables, endings
from gin.core.deal import shuffle
from gin.core.hand import Hand
from gin.core.rules import SEATS, STANDARD, parse_rules
from gin.core.view import view_of
from training.opponents import Opponents, Style
from training.run import brain_from

AT_ONCE = 500  # deals


def baseline(tables):
    styles = np.full(len(tables.hands), Style.BASELINE)
    return Opponents(None, None, tables, styles, np.random.default_rng(0))


def weights(path, player=Simulator):
    brain = brain_from(Path(path), np.random.default_rng(0), grown=False)
    return lambda tables: player(brain, tables)


def leads(first, second, deals, seed, rules=STANDARD):
    """The first's mean points on each deal, which is played from both sides at 0-0."""
    cards, found = Random(seed), []
    for _ in range(deals // AT_ONCE):
        hands, points = [Hand.start(rules, shuffle(cards), 2) for _ in range(AT_ONCE)], 0
        terms = [terms_of(*(view_of(hand, seat, (0, 0)) for hand in hands)) for seat in SEATS]
        for own in range(2):
            tables = Tables(hands, terms)
            players = {own: first(tables), 1 - own: second(tables)}
            while (tables.turn != OVER).any():
                for side in range(2):
                    players[side].turn(side, np.flatnonzero(tables.turn == side))
            points += endings([hand.result for hand in tables.hands], own)[:, 0] / 2
        found.append(points)
    return np.concatenate(found)


def in_words(points):
    return f"{points.mean():+.2f} ± {1.96 * points.std() / len(points) ** 0.5:.2f} points a hand"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first")
    parser.add_argument("second")
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=2718)
    parser.add_argument("--rules", type=parse_rules, default=STANDARD)
    given = parser.parse_args()
    second = baseline if given.second == "baseline" else weights(given.second)
    print(in_words(leads(weights(given.first), second, given.deals, given.seed, given.rules)))


if __name__ == "__main__":
    main()
