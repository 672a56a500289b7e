"""Whether the grades come true: `python -m tests.bench.playouts [MOVES [SEED [OPPONENT]]]`.

Medium, and in every fourth hand Easy, plays Expert from 0-0. Each flagged move and the better one are played
out with Expert on both sides, on the true hands and with the stock in several orders.
"""

import itertools
import random
import sys
from collections import defaultdict

import numpy as np

import gin
from gin.coach import Verdict
from gin.coach.review import loss_between, verdict_for
from gin.computer.expert import network, preferred
from gin.computer.expert.playouts import played_out
from gin.computer.expert.stakes import terms_of
from gin.computer.expert.tables import endings
from gin.core.view import view_of

ERRORS = list(itertools.product(("pickup", "discard", "knock"), (Verdict.MISTAKE, Verdict.BLUNDER)))
HANDS_PER_MOVE, ORDERS, AT_ONCE = 4, 8, 64


def kind_of(*moves):
    actions = {move.action for move in moves}
    return "knock" if "knock" in actions else "discard" if "discard" in actions else "pickup"


def flagged(wanted, opponent, rng):
    """For each kind of error: the hand, the better move, the move played, and the stated loss."""
    found = defaultdict(list)
    for number in range(HANDS_PER_MOVE * wanted):
        match, level, own = gin.new_match(rng), ("medium", "easy")[number % 4 == 0], rng.choice((1, 2))
        while (seat := match.turn) and any(len(found[error]) < wanted for error in ERRORS):
            move = gin.choose(view := match.view(seat), level if seat == own else opponent, rng)
            if seat == own:
                options = gin.analyse(view)
                best, values = preferred(view, options), {one.move: one.value for one in options}
                loss = loss_between(values[best], values[move])
                found[kind_of(best, move), verdict_for(best == move, loss)].append(
                    (match.hand, best, move, loss)
                )
            match = match.play(move)
    return {error: found[error][:wanted] for error in ERRORS}


def with_the_stock_shuffled(hand, rng):
    deck = hand.deal.deck
    return hand._replace(
        deal=hand.deal._replace(deck=(*deck[: -hand.stock], *rng.sample(deck[-hand.stock :], hand.stock)))
    )


def gains(choices, rng, orders=ORDERS):
    """For each hand and two moves, the mean points that the first makes more than the second."""
    found = []
    for start in range(0, len(choices), AT_ONCE):
        some = choices[start : start + AT_ONCE]
        deals = [(with_the_stock_shuffled(hand, rng), moves) for hand, *moves in some for _ in range(orders)]
        hands = [hand.play(move) for hand, moves in deals for move in moves]
        terms = [terms_of(*(view_of(hand, seat, (0, 0)) for hand in hands)) for seat in (1, 2)]
        points = endings([hand.result for hand in played_out(network.shipped(), hands, terms)], 0)[:, 0]
        gained = (points[::2] - points[1::2]).reshape(len(some), orders).mean(axis=1)
        found.append(gained * [3 - 2 * hand.turn for hand, *_ in some])
    return np.concatenate(found)


def with_its_error(values):
    return f"{np.mean(values):.1f} ± {1.96 * np.std(values) / len(values) ** 0.5:.1f}"


def main(moves="1000", seed="2718", opponent="expert"):
    rng = random.Random(int(seed))
    for (kind, verdict), found in flagged(int(moves), opponent, rng).items():
        said, real = np.mean([one[3] for one in found]), gains([one[:3] for one in found], rng)
        print(
            f"{kind} {verdict}: {len(found)} moves, said {said:.1f}, cost {with_its_error(real)}", flush=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
