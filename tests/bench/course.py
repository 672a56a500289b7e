"""What the course is worth: `python -m tests.bench.course [PART ...]`, of `rules`, `high` and `presets`.

`book` plays each pair of matches with all its rules, and again on the same decks with one rule less.
"""

import sys
from functools import partial
from multiprocessing import Pool
from statistics import fmean, stdev

from gin.arena.playing import Contestant, built_in, play_pair
from gin.coach.course import ALL, Rule, book
from gin.core.rules import PRESETS
from tests.bench.together import expert, together

SEED = 20261231  # which no tuning used
PAIRS = {"hard": 1500, "expert": 500, "baseline": 500}
FOR_A_SMALL_GAIN = {"hard": 8000, "expert": 1200, "baseline": 1200}
UNDER_PRESETS = 400  # pairs
AT_ONCE = 100


def some_pairs(without, opponent, preset, start):
    other = Contestant("expert", expert) if opponent == "expert" else built_in(opponent)
    players = Contestant("book", partial(book, rules=ALL - {without})), other

    def share(number):
        return number, play_pair(players, SEED, number, PRESETS[preset]).sides[0].wins / 2

    return [one for _, one in sorted(together(partial(share, start + n) for n in range(AT_ONCE)))]


def shares(pool, without, opponent, pairs, preset="standard", first=0):
    parts = pool.map(partial(some_pairs, without, opponent, preset), range(first, first + pairs, AT_ONCE), 1)
    return [one for part in parts for one in part]


def in_words(values):
    return f"{100 * fmean(values):.1f} ± {196 * stdev(values) / len(values) ** 0.5:.1f}"


def gain(whole, less):
    return in_words([first - second for first, second in zip(whole, less, strict=True)])


def measure(pool, counts, ablated, first=0):
    def played(without):
        found = {name: shares(pool, without, name, pairs, first=first) for name, pairs in counts.items()}
        return found | {"both": found["expert"] + found["baseline"]}

    whole = played(None)
    print("book wins:", {opponent: in_words(one) for opponent, one in whole.items()}, flush=True)
    for rule in ablated:
        gains = {opponent: gain(whole[opponent], one) for opponent, one in played(rule).items()}
        print(f"{rule} gains:", gains, flush=True)


def rules(pool):
    measure(pool, PAIRS, Rule)


def high(pool):
    """Its gain is too small for those pairs to show, so it gets more, on other decks."""
    measure(pool, FOR_A_SMALL_GAIN, [Rule.HIGH], first=max(PAIRS.values()))


def presets(pool):
    for preset in ("quick", "classic", "eleven", "oklahoma", "straight"):
        whole, less = (shares(pool, one, "hard", UNDER_PRESETS, preset) for one in (None, Rule.KNOCK))
        print(f"{preset}: book wins {in_words(whole)}, and knock gains {gain(whole, less)}", flush=True)


if __name__ == "__main__":
    with Pool() as workers:
        for part in sys.argv[1:] or ("rules", "high", "presets"):
            {"rules": rules, "high": high, "presets": presets}[part](workers)
