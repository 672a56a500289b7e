"""Whether the coach's grades can be trusted, and what they cost: `python -m tests.bench.grades`."""

import random
import statistics
import time
from collections import Counter, defaultdict

import gin
from gin.coach import Verdict, accuracy, decisions, grade
from gin.computer import LEVELS
from gin.computer.turn import refusal
from gin.core.legality import discards
from gin.core.moves import DISCARDS

HANDS = 400  # for each level
GRADED = LEVELS[:-1]  # Expert agrees with itself by construction
HARM = 10  # points of deadwood


def finished_hands(level, rng):
    """Hands of whole matches between the level, in seat 1, and Hard, with the scores before each."""
    while True:
        match = gin.new_match(rng)
        while not match.winner:
            scores = match.scores
            while seat := match.turn:
                match = match.play(gin.choose(match.view(seat), level if seat == 1 else "hard", rng))
            yield match.hand, scores
            match = match if match.winner else match.next_hand(rng)


# The blunders are defined by deadwood alone, so that they owe nothing to Expert's values.
def broken_meld(view, rng):
    """A discard that leaves more deadwood than keeping every card would, by HARM or more."""
    if view.phase != "discard":
        return None
    limit = gin.deadwood(view.hand) + HARM
    harmful = [card for card, left in discards(view.hand, view.taken).items() if left >= limit]
    return DISCARDS[rng.choice(harmful)] if harmful else None


def missed_meld(view, _):
    """Leaving an upcard that lowers the deadwood by HARM or more even before the discard."""
    if view.phase == "discard" or gin.deadwood(view.hand | view.upcard) > gin.deadwood(view.hand) - HARM:
        return None
    return refusal(view)


def main():
    rng = random.Random(2718)
    costs, planted = [], defaultdict(list)
    for level in GRADED:
        grades, by_hand = [], []
        for _, (hand, scores) in zip(range(HANDS), finished_hands(level, rng), strict=False):
            started = time.process_time()
            made = decisions(hand, scores)
            own = [one for one in list(map(grade, made)) if one.seat == 1]
            costs.append(time.process_time() - started)
            grades += own
            by_hand += [statistics.fmean(one.loss for one in own)] if own else []
            for plant in (broken_meld, missed_meld):
                chances = [one._replace(move=move) for one in made if (move := plant(one.view, rng))]
                planted[plant.__name__] += [grade(rng.choice(chances))] if chances else []
        error = statistics.stdev(by_hand) / len(by_hand) ** 0.5
        verdicts = Counter(one.verdict for one in grades)
        print(
            f"{level}: {len(grades)} decisions, mean loss {statistics.fmean(one.loss for one in grades):.2f}",
            f"(standard error about {error:.2f}), accuracy {accuracy(grades):.0f},",
            ", ".join(f"{verdict} {verdicts[verdict] / len(grades):.1%}" for verdict in Verdict),
            flush=True,
        )
    for kind, grades in planted.items():
        verdicts = Counter(one.verdict for one in grades)
        blunders, mistakes = verdicts[Verdict.BLUNDER] / len(grades), verdicts[Verdict.MISTAKE] / len(grades)
        print(f"{kind}: {len(grades)} planted, {blunders + mistakes:.1%} flagged, {blunders:.1%} as blunders")
    print(f"a hand's review: mean {statistics.fmean(costs):.3f} s, most {max(costs):.3f} s")


if __name__ == "__main__":
    main()
