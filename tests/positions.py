"""Worked cases, and ways to build the positions that tests need."""

import json
import random
from dataclasses import replace
from pathlib import Path

import gin
from gin.core.deal import stacked

DATA = Path(__file__).parent / "data"


def cases(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


def play(match, *moves):
    for move in moves:
        match = match.play(move)
    return match


def dealt(first, second, rest="", *moves):
    """`first` goes to the non-dealer and `second` to the dealer; `rest` starts at the upcard."""
    return play(gin.Match.start(stacked(f"{first} {second} {rest}")), *moves)


def careless_move(view, rng):
    """Any legal move, leaning towards ones that let a hand end with a knock."""
    moves = view.legal_moves
    if view.phase == "discard" and rng.random() < 0.8:
        after = gin.deadwood_after_discards(view.hand)
        return min(moves, key=lambda move: (move.action != "knock", after[move.card]))
    return rng.choice(moves)


def random_match(seed):
    """Every position of one match between careless players."""
    rng = random.Random(seed)
    match = gin.new_match(rng)
    yield match
    while not match.winner:
        turn = match.turn
        match = match.play(careless_move(match.view(turn), rng)) if turn else match.next_hand(rng)
        yield match


def reshuffled(match, seat, rng):
    """The same position with the cards that `seat` has not seen in other places."""
    hand = match.hand
    hidden = list(match.view(seat).unseen)
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    other_deal = hand.deal._replace(deck=tuple(swap.get(card, card) for card in hand.deal.deck))
    start = replace(match, hand=hand.start(hand.rules, other_deal, hand.dealer))
    return play(start, *hand.moves)
