"""Whether the grades come true: `python -m tests.bench.playouts [MOVES [SEED]]`.

Medium, and in every fourth hand Easy, plays Expert from 0-0. Each flagged move and the better one are played
out with Expert on both sides, on the true hands and with the stock in several orders.
"""

import itertools
import random
import sys

import numpy as np

import gin
from gin.coach import Verdict
from gin.coach.review import loss_between, verdict_for
from gin.computer.expert import network, preferred
from gin.computer.expert.playouts import Simulator, played_out
from gin.computer.expert.stakes import terms_of
from gin.computer.expert.tables import OVER, Tables, endings
from gin.core.cards import DECK
from gin.core.deal import shuffle
from gin.core.hand import Hand
from gin.core.rules import STANDARD
from gin.core.view import view_of
from tests.bench.together import analysed

KINDS = ("pickup", "discard", "knock")
VERDICTS = (Verdict.MISTAKE, Verdict.BLUNDER)
TABLES, ORDERS, AT_ONCE = 500, 3, 512


def kind_of(*moves):
    actions = {move.action for move in moves}
    return "knock" if "knock" in actions else "discard" if "discard" in actions else "pickup"


def terms_at_the_start(hands):
    return [terms_of(*(view_of(hand, seat, (0, 0)) for hand in hands)) for seat in (1, 2)]


def decisions(rng):
    """Without end, in lists: a hand with Medium or Easy to move, its view, and the move made."""
    while True:
        dealt = [Hand.start(STANDARD, shuffle(rng), rng.choice((1, 2))) for _ in range(TABLES)]
        tables = Tables(dealt, terms_at_the_start(dealt))
        while (tables.turn != OVER).any():
            Simulator(network.shipped(), tables).turn(1, np.flatnonzero(tables.turn == 1))
            for discarding in (0, 1):
                if not len(at := np.flatnonzero((tables.turn == 0) & (tables.discarding == discarding))):
                    continue
                hands = [tables.hands[table] for table in at]
                views = [view_of(hand, 1, (0, 0)) for hand in hands]
                levels = ["medium" if table % 4 else "easy" for table in at]
                moves = [gin.choose(view, level, rng) for view, level in zip(views, levels, strict=True)]
                yield list(zip(hands, views, moves, strict=True))
                actions = np.array([move.action for move in moves])
                if discarding:
                    tables.discard(
                        0, at, np.array([DECK.index(move.card) for move in moves]), actions == "knock"
                    )
                else:
                    tables.pick_up(0, at, actions == "take")


def flagged(most, rng):
    """For each kind of error: the hand, the better move, the move played, and the stated loss."""
    found = {error: [] for error in itertools.product(KINDS, VERDICTS)}
    for made in decisions(rng):
        if not (wanted := {kind for (kind, _), some in found.items() if len(some) < most}):
            break
        made = [one for one in made if kind_of(one[2]) in wanted]
        for (hand, view, move), options in zip(made, analysed([one[1] for one in made]), strict=True):
            best, values = preferred(view, options), {one.move: one.value for one in options}
            loss = loss_between(values[best], values[move])
            if (error := (kind_of(best, move), verdict_for(best == move, loss))) in found:
                found[error].append((hand, best, move, loss))
    return {error: rng.sample(some, most) for error, some in found.items()}


def with_the_stock_shuffled(hand, rng):
    deck = hand.deal.deck
    return hand._replace(
        deal=hand.deal._replace(deck=(*deck[: -hand.stock], *rng.sample(deck[-hand.stock :], hand.stock)))
    )


def gains(choices, rng, orders=ORDERS):
    """For each hand and two moves, the mean points that the first makes more than the second."""
    found, size = [], AT_ONCE // orders
    for start in range(0, len(choices), size):
        some = choices[start : start + size]
        deals = [(with_the_stock_shuffled(hand, rng), moves) for hand, *moves in some for _ in range(orders)]
        hands = [hand.play(move) for hand, moves in deals for move in moves]
        terms = terms_at_the_start(hands)
        points = endings([hand.result for hand in played_out(network.shipped(), hands, terms)], 0)[:, 0]
        gained = (points[::2] - points[1::2]).reshape(len(some), orders).mean(axis=1)
        found.append(gained * [3 - 2 * hand.turn for hand, *_ in some])
    return np.concatenate(found)


def with_its_error(values):
    return f"{np.mean(values):.1f} ± {1.96 * np.std(values) / len(values) ** 0.5:.1f}"


def main(moves="2500", seed="31415"):
    rng = random.Random(int(seed))
    for (kind, verdict), found in flagged(int(moves), rng).items():
        said, real = np.mean([one[3] for one in found]), gains([one[:3] for one in found], rng)
        print(
            f"{kind} {verdict}: {len(found)} moves, said {said:.1f}, cost {with_its_error(real)}", flush=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
