"""Whether Expert's chances come true: `python -m tests.bench.chances [OPPONENT [HANDS [RULES]]]`."""

import random
import statistics
import sys
from collections import defaultdict
from functools import partial

import gin
from gin.computer.expert import preferred
from gin.core.rules import parse_rules
from gin.core.scoring import GINS
from tests.bench.together import analyse, together

SEED, HANDS_IN_A_ROW = 2718, 40


def forecasts(opponent, hands, rules):
    """Each chance that Expert gave for a move that it made, with whether the thing happened."""
    found = defaultdict(list)
    sessions = range(hands // HANDS_IN_A_ROW)
    list(together(partial(play, opponent, rules, random.Random(f"{SEED} {n}"), found) for n in sessions))
    return found


def play(opponent, rules, rng, found):
    match, seats = gin.new_match(rng, rules), (1, 2) if opponent == "expert" else (1,)
    for _ in range(HANDS_IN_A_ROW):
        said = []
        while seat := match.turn:
            view = match.view(seat)
            if seat not in seats:
                match = match.play(gin.choose(view, opponent, rng))
                continue
            options = {option.move: option for option in analyse(view)}
            move = preferred(view, list(options.values()))
            said.append((seat, options[move]))
            if view.phase == "discard" and rng.random() < 0.1:
                theirs = match.hand.held[2 - seat]
                found["holding a card"] += [
                    (p, card in gin.Cards(theirs)) for card, p in gin.opponent_holds(view).items() if p < 1
                ]
            match = match.play(move)
        result = match.hand.result
        for seat, option in said:
            won, undercut = result.winner == seat, result.outcome == "undercut" and result.knocker == seat
            found["winning"].append((option.win, won))
            found["gin"].append((option.gin, won and result.outcome in GINS))
            found["being undercut"].append((option.undercut, undercut))
            if option.move.action == "knock" and option.gin < 1:
                found["being undercut, at a knock"].append((option.undercut, undercut))
        match = gin.new_match(rng, rules) if match.winner else match.next_hand(rng)
    return found


def gaps(groups):
    means = [
        (statistics.fmean(said), statistics.fmean(came), len(said))
        for said, came in (zip(*g, strict=True) for g in groups if g)
    ]
    worst = max(abs(said - came) for said, came, _ in means)
    return (
        ", ".join(f"{said:.1%} → {came:.1%} ({count})" for said, came, count in means)
        + f"; worst {100 * worst:.1f}"
    )


def main(opponent="expert", hands="5000", rules="standard"):
    for name, pairs in forecasts(opponent, int(hands), parse_rules(rules)).items():
        pairs.sort(key=lambda pair: pair[0])
        size = -(-len(pairs) // 5)
        print(f"{name}, said → happened (forecasts)")
        print(
            "  in fifths by count:", gaps(pairs[start : start + size] for start in range(0, len(pairs), size))
        )
        print(
            "  in steps of 20%:",
            gaps([one for one in pairs if min(4, int(5 * one[0])) == n] for n in range(5)),
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
