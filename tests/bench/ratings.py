"""Rating systems in simulated clubs: python -m tests.bench.ratings

A member's strength is on the ladder's scale, drawn with a deviation of 165: two members one deviation to
either side of the middle are the clearly different players of whom the stronger wins 70%.
"""

import itertools
import math
import random
import statistics
import time
from collections import defaultdict

from openskill.models import BradleyTerryFull, PlackettLuce

from gin.club.ratings import NEW, chance, with_result
from gin.club.result import Reason
from tests.clubs import won

CLUBS, MEMBERS, EACH = 400, 14, (10, 40, 160)  # rated matches for the average member


class Ladder:
    def __init__(self):
        self._ratings = {}

    def of(self, member):
        return self._ratings.get(member, NEW).value

    def expect(self, first, second, target):
        return chance(self.of(first), self.of(second), target)

    def count(self, number, winner, loser, target):
        self._ratings = with_result(self._ratings, won(number, winner, loser, target=target))


class Glicko2:
    """Glickman's steps, with each match as a period."""

    def __init__(self, deviation=350, volatility=0.06):
        self._players = defaultdict(lambda: (0.0, deviation / 173.7178, volatility))

    def of(self, member):
        return self._players[member][0]

    @staticmethod
    def _damping(deviation):
        return 1 / math.sqrt(1 + 3 * deviation**2 / math.pi**2)

    def expect(self, first, second, target):
        (own, spread, _), (other, its_spread, _) = self._players[first], self._players[second]
        return 1 / (1 + math.exp(self._damping(math.hypot(spread, its_spread)) * (other - own)))

    def count(self, number, winner, loser, target):
        first, second = self._players[winner], self._players[loser]
        self._players[winner], self._players[loser] = (
            self._after(first, second, 1),
            self._after(second, first, 0),
        )

    def _after(self, own, other, score, tau=0.5):
        (rating, spread, volatility), damping = own, self._damping(other[1])
        expected = 1 / (1 + math.exp(damping * (other[0] - rating)))
        variance = 1 / (damping**2 * expected * (1 - expected))
        gain, start = variance * damping * (score - expected), math.log(volatility**2)
        log = start
        for _ in range(3):  # its equation for the volatility, which is a contraction here
            total = spread**2 + variance + math.exp(log)
            log = start + tau**2 * math.exp(log) * (gain**2 - total) / (2 * total**2)
        spread = 1 / math.sqrt(1 / (spread**2 + math.exp(log)) + 1 / variance)
        return rating + spread**2 * damping * (score - expected), spread, math.exp(log / 2)


class OpenSkill:
    def __init__(self, model):
        self._model, self._players = model, defaultdict(model.rating)

    def of(self, member):
        return self._players[member].mu

    def expect(self, first, second, target):
        return self._model.predict_win([[self._players[first]], [self._players[second]]])[0]

    def count(self, number, winner, loser, target):
        [self._players[winner]], [self._players[loser]] = self._model.rate(
            [[self._players[winner]], [self._players[loser]]]
        )


SYSTEMS = {
    "FIBS, the ladder's": Ladder,
    "Glicko-2, defaults": Glicko2,
    "Glicko-2, tuned": lambda: Glicko2(75, 0.02),
    "openskill, defaults": lambda: OpenSkill(PlackettLuce()),
    "openskill, tuned": lambda: OpenSkill(BradleyTerryFull(sigma=2.5, tau=0.1)),
}


def season(seed, targets):
    """Matches with the true chance of their first player. Some members play far more, and all drift."""
    rng = random.Random(seed)
    strengths, zeal = [rng.gauss(0, 165) for _ in range(MEMBERS)], [rng.uniform(1, 4) for _ in range(MEMBERS)]
    for _ in range(EACH[-1] * MEMBERS // 2):
        first = rng.choices(range(MEMBERS), zeal)[0]
        second = rng.choices(range(MEMBERS), [0 if n == first else one for n, one in enumerate(zeal)])[0]
        truth = chance(strengths[first], strengths[second], target := rng.choice(targets))
        yield first, second, target, truth, rng.random() < truth, tuple(strengths)
        for member in (first, second):
            strengths[member] += rng.gauss(0, 7)


def measure(make, seasons):
    errors, orders, started = defaultdict(list), defaultdict(list), time.process_time()
    for matches in seasons:
        system, squares = make(), []
        for number, (first, second, target, truth, first_won, strengths) in enumerate(matches, 1):
            squares.append((system.expect(first, second, target) - truth) ** 2)
            system.count(number, *((first, second) if first_won else (second, first)), target)
            if (each := 2 * number / MEMBERS) in EACH:
                errors[each].append(statistics.fmean(squares[len(squares) // 2 :]))
                pairs = [(a, b) for a in range(MEMBERS) for b in range(a)]
                right = ((system.of(a) > system.of(b)) == (strengths[a] > strengths[b]) for a, b in pairs)
                orders[each].append(statistics.fmean(right))
    return errors, orders, time.process_time() - started


HAND_POINTS, PER_HAND = 25, 0.00036  # the mean of a won hand, and what a point of strength adds to its chance


def hand_by_hand(rng, lead, hands):
    """The points of a match to 100 that has so many hands at most. One hand in twenty is void."""
    points = [0, 0]
    for _ in range(hands):
        if max(points) < 100 and rng.random() > 0.05:
            points[rng.random() > 0.5 + PER_HAND * lead] += 1 + int(rng.expovariate(1 / HAND_POINTS))
    return points


def shortened():
    """Clubs that play only limited rounds. The error is that of the chance in a whole match to 100."""
    rng, treatments = random.Random(1), ("as one to the leader's points", "as a whole match")
    truths = {
        lead: statistics.fmean(hand_by_hand(rng, lead, 99)[0] >= 100 for _ in range(20_000))
        for lead in range(-900, 901, 30)
    }
    print(f"Played out, the member who is 330 ahead wins {truths[330]:.0%}")
    for hands, treatment in itertools.product((2, 4, 99), treatments):
        rng, errors, draws = random.Random(2), defaultdict(list), []
        for _ in range(CLUBS):
            strengths, ratings = [rng.gauss(0, 165) for _ in range(MEMBERS)], {}
            for number in range(1, EACH[-1] * MEMBERS // 2 + 1):
                pair = rng.sample(range(MEMBERS), 2)
                points = hand_by_hand(rng, strengths[pair[0]] - strengths[pair[1]], hands)
                length = max(1, min(max(points), 100)) if treatment == treatments[0] else 100
                draws.append(is_draw := points[0] == points[1])
                players = pair if points[0] > points[1] else pair[::-1]
                result = won(number, *players, target=length, reason=Reason.DRAW if is_draw else Reason.NONE)
                ratings = with_result(ratings, result)
                if (each := 2 * number / MEMBERS) in EACH:
                    for first, second in itertools.combinations(range(MEMBERS), 2):
                        lead = max(-900, min(900, 30 * round((strengths[first] - strengths[second]) / 30)))
                        said = chance(ratings.get(first, NEW).value, ratings.get(second, NEW).value, 100)
                        errors[each].append((said - truths[lead]) ** 2)
        figures = ", ".join(f"{100 * math.sqrt(statistics.fmean(errors[each])):.1f}" for each in EACH)
        print(f"| At most {hands} hands, {treatment} | {figures} | {statistics.fmean(draws):.1%} draws |")


def main():
    for targets in ([100], [50, 100, 250]):
        seasons, ours = [list(season(seed, targets)) for seed in range(CLUBS)], None
        print(f"Matches to {targets}; after {EACH} each: error of the chance, pairs in order; time")
        for name, make in SYSTEMS.items():
            errors, orders, seconds = measure(make, seasons)
            ours = ours or seconds
            print(
                f"| {name} |",
                ", ".join(f"{100 * math.sqrt(statistics.fmean(errors[each])):.1f}" for each in EACH) + " |",
                ", ".join(f"{statistics.fmean(orders[each]):.0%}" for each in EACH)
                + f" | {seconds / ours:.1f} |",
            )


if __name__ == "__main__":
    main()
    shortened()
