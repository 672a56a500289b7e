"""Whether strength, luck and habits come true: `python -m tests.bench.strength [PART ...]`.

The parts are `kinds`, `habits` and `rules`. A kind's truth is what it nets against Expert, less its luck. The
figures come from samples of 200 of its hands against each opponent.
"""

import random
import sys
from multiprocessing import Pool
from statistics import correlation, fmean, stdev
from typing import NamedTuple

from gin.coach.habits import Habit
from gin.coach.luck import fair_range, luck_of
from gin.coach.report import report
from gin.coach.strength import strength_from, trend
from gin.core.rules import PRESETS
from tests.bench.kinds import KINDS, PLANTED, UNSEEN, expert_but, hands_of, points_of

OPPONENTS = {"expert": 1200, "hard": 500, "medium": 500}  # and the hands against each
HANDS, SAMPLES = 200, 400


class Played(NamedTuple):
    points: list  # in standard points, as are the lucks
    lucks: list  # only against Expert
    reports: list


def played(kind, opponent, count, preset="standard"):
    hands = hands_of(KINDS[kind], KINDS[opponent], count, f"{kind} {opponent}", PRESETS[preset])
    graded = [(hand, seat, report(hand, before, seat)) for hand, before, seat in hands]
    return Played(
        [one.weight * points_of(hand, seat) for hand, seat, one in graded],
        [one.weight * luck_of(hand, seat) for hand, seat, one in graded if opponent == "expert"],
        [one for *_, one in graded],
    )


def samples(values):
    rng = random.Random(1)
    return [rng.choices(values, k=HANDS) for _ in range(SAMPLES)]


def mean_and_margin(values):
    return fmean(values), 1.96 * stdev(values) / len(values) ** 0.5


def truth_of(run):
    return mean_and_margin([points - luck for points, luck in zip(run.points, run.lucks, strict=True)])


def figures(run, truth):
    losses = samples([one.shortfall for one in run.reports])
    found = [*map(strength_from, losses)]
    return (
        f"{fmean(one.points for one in found):+.1f} ± {fmean(one.margin for one in found):.1f},"
        f" within 2 {fmean(abs(one.points - truth) <= 2 for one in found):.0%},"
        f" holds {fmean(abs(one.points - truth) <= one.margin for one in found):.0%},"
        f" false trends {fmean(abs(trend(one)) for one in losses):.1%}"
    )


def of_a_kind(kind):
    runs = {opponent: played(kind, opponent, count) for opponent, count in OPPONENTS.items()}
    (truth, margin), (points, lucks, _) = truth_of(runs["expert"]), runs["expert"]
    fair = fmean(abs(sum(one)) <= fair_range(one) for one in samples(lucks))
    head = (
        f"{kind}{' (unseen)' if kind in UNSEEN else ''}: truly {truth:+.1f} ± {margin:.1f};",
        "luck {:+.1f} ± {:.1f},".format(*mean_and_margin(lucks)),
        f"explains {correlation(points, lucks) ** 2:.0%}, in its range {fair:.0%}",
    )
    lines = [f"  against {opponent}: {figures(run, truth)}" for opponent, run in runs.items()]
    return "\n".join([" ".join(head), *lines])


def print_each(line_of, names):
    with Pool() as pool:
        for line in pool.imap(line_of, names):
            print(line, flush=True)


def kinds():
    print_each(of_a_kind, KINDS)


def habits():
    """Each is planted in an Expert who is otherwise right, at half of its occasions, against Hard."""
    for habit, deviate in PLANTED.items():
        hands = hands_of(expert_but(deviate, 0.5), KINDS["hard"], 600, habit.value)
        costs = [[found.cost_of(one) for one in Habit] for found in (report(*one) for one in hands)]
        sums = [dict(zip(Habit, map(sum, zip(*one, strict=True)), strict=True)) for one in samples(costs)]
        print(
            f"{habit}: costs {fmean(one[habit] for one in sums) / HANDS:.1f} a hand,",
            f"named first {fmean(max(one, key=one.get) is habit for one in sums):.0%}",
            flush=True,
        )


def under(preset):
    truth, margin = truth_of(run := played("medium", "expert", 600, preset))
    return f"medium, {preset}: truly {truth:+.1f} ± {margin:.1f}; {figures(run, truth)}"


def rules():
    print_each(under, [name for name in PRESETS if name != "standard"])


if __name__ == "__main__":
    for part in sys.argv[1:] or ("kinds", "habits", "rules"):
        {"kinds": kinds, "habits": habits, "rules": rules}[part]()
