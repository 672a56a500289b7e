"""The solver's speed beside OpenSpiel's and RLCard's: `python -m tests.bench.solver`.

Each contestant gets the same fresh hands in its own input form, made outside the timing. They take turns, a
batch at a time, and a figure is the median over the batches. Answers are compared as they come.
"""

import random
import statistics
import time
from collections import deque
from functools import partial

from rlcard.games.gin_rummy.utils import melding
from rlcard.games.gin_rummy.utils import utils as rlcard

import gin
from gin.computer import baseline
from gin.core.cards import DECK
from gin.core.deal import shuffle
from tests.bench.spiel import GAME, NUMBER, UTILS, new_bot

BATCHES = 11
RLCARD = {card: rlcard.card_from_text(str(card)) for card in DECK}


def random_hand(rng, size):
    return rng.sample(DECK, size)


def meld_rich_hand(rng, size):
    """Cards from five neighbouring ranks, where sets and runs overlap the most."""
    low = rng.randrange(9)
    return rng.sample([card for card in DECK if low <= card.rank < low + 5], size)


def timed(function, inputs):
    """The time of one call, and then, from a second pass outside the timing, the answers."""
    started = time.process_time()
    deque(map(function, inputs), maxlen=0)
    return (time.process_time() - started) / len(inputs), map(function, inputs)


def rlcard_deadwood(hand):
    best = melding.get_best_meld_clusters(hand)
    return rlcard.get_deadwood_count(hand, best[0] if best else [])


def one_hand(rng, deal):
    hands = [deal(rng, 10) for _ in range(20_000)]
    ours, answers = timed(gin.deadwood, [gin.Cards(sum(hand)) for hand in hands])
    spiel, theirs = timed(UTILS.min_deadwood, [[NUMBER[card] for card in hand] for hand in hands])
    answers = list(answers)
    assert answers == list(theirs)
    slow, theirs = timed(rlcard_deadwood, [[RLCARD[card] for card in hand] for hand in hands[:2000]])
    assert answers[:2000] == list(theirs)
    return {"ours": ours, "OpenSpiel": spiel, "RLCard": slow}


def all_discards(rng, deal):
    hands = [sorted(deal(rng, 11)) for _ in range(5000)]
    ours, answers = timed(gin.deadwood_after_discards, [gin.Cards(sum(hand)) for hand in hands])
    tens = [[NUMBER[card] for card in hand if card != gone] for hand in hands for gone in hand]
    spiel, theirs = timed(UTILS.min_deadwood, tens)
    assert [left for answer in answers for left in answer.values()] == list(theirs)
    return {"ours": ours, "OpenSpiel": 11 * spiel}


def whole_hands(rng, _):
    bots = new_bot(0), new_bot(1)

    def our_hand(deal):
        match = gin.Match.start(deal)
        while seat := match.turn:
            match = match.play(baseline.move(match.view(seat), rng))

    def spiel_hand(new_state, deck):
        state, cards = new_state(), iter(deck)
        for bot in bots:
            bot.restart()
        while not state.is_terminal():
            player = state.current_player()
            state.apply_action(next(cards) if player < 0 else bots[player].step(state))

    deals = [shuffle(rng) for _ in range(200)]
    decks = [[NUMBER[card] for card in deal.deck] for deal in deals]
    return {
        "ours": timed(our_hand, deals)[0],
        "OpenSpiel": timed(partial(spiel_hand, GAME.new_initial_state), decks)[0],
        # Most of that time goes into making the state, which a careful caller can avoid.
        "OpenSpiel from a cloned state": timed(partial(spiel_hand, GAME.new_initial_state().clone), decks)[0],
    }


def main():
    rng = random.Random(1)
    for title, work, deal in [
        ("Ten cards, random", one_hand, random_hand),
        ("Ten cards, meld-rich", one_hand, meld_rich_hand),
        ("Eleven discards, random", all_discards, random_hand),
        ("Eleven discards, meld-rich", all_discards, meld_rich_hand),
        ("Whole hands", whole_hands, None),
    ]:
        batches = [work(rng, deal) for _ in range(BATCHES)]
        figures = []
        for name in batches[0]:
            cost = statistics.median(batch[name] for batch in batches)
            ratio = statistics.median(batch[name] / batch["ours"] for batch in batches)
            figures.append(
                f"{name} {1e6 * cost:.2f} µs" + ("" if name == "ours" else f" ({ratio:.1f} times)")
            )
        print(f"{title}: {', '.join(figures)}", flush=True)


if __name__ == "__main__":
    main()
