"""A run of training: its plan, and all of its state, which a checkpoint keeps."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from gin.computer.expert import network
from gin.computer.expert.batch import Floats
from gin.computer.expert.beliefs import chance
from gin.computer.expert.judging import VALUE, Output
from gin.computer.expert.network import Brain
from gin.computer.expert.tables import endings
from gin.core.rules import STANDARD
from training.learner import Learner, widened
from training.luck import Discounter
from training.opponents import Style
from training.selfplay import LEARNER, Round
from training.settings import mixed_rules

FIRST = Path(__file__).with_name("first.npz")  # the first release's weights
READER_SIZES = (349, 224, 160, 96)
JUDGE_SIZES = (240, 288, 160, 64, len(Output))
LAST_RATE = 5e-6
PASSES = 3
OUTPUT_WEIGHTS = np.array([1, 0.3, 0.3, 0.3, 0.3, 0.5], dtype=np.float32)
NEW_RIVAL_EVERY = 200  # rounds


@dataclass(frozen=True)
class Plan:
    rounds: int
    seed: int = 1
    start: Path = FIRST
    rate: float = 2e-4
    mix: tuple[float, ...] = (0.36, 0.26, 0.05, 0.28, 0.05)  # of the opponents, by style
    against: Path | None = None  # weights to play alone, under the standard rules
    hands: int = 1024  # a round


def _judges_link(outputs: Floats) -> Floats:
    return np.hstack([outputs[:, : Output.WIN], chance(outputs[:, Output.WIN :])])


def brain_from(path: Path, rng: np.random.Generator, *, grown: bool = True) -> Brain:
    """With today's inputs and outputs, and if `grown` with today's hidden units too."""
    with path.open("rb") as file:
        loaded = network.load(file)
    found = []
    for layers, (inputs, *hidden, outputs) in zip(loaded, (READER_SIZES, JUDGE_SIZES), strict=True):
        hidden = hidden if grown else [layer.shape[1] for layer in layers[:-1]]
        found.append(widened(layers, (inputs, *hidden, outputs), rng))
    return Brain(*found)


def save(brain: Brain, path: Path) -> None:
    layers = {
        f"{name}{index}": layer.astype(np.float16)
        for name, layers in brain._asdict().items()
        for index, layer in enumerate(layers)
    }
    np.savez_compressed(path, allow_pickle=False, **layers)


class Run:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.rounds_done = plan, 0
        self._rng = np.random.default_rng(plan.seed)
        start = brain_from(plan.start, self._rng)
        self._reader, self._judge = (
            Learner(start.reader, chance),
            Learner(start.judge, _judges_link, OUTPUT_WEIGHTS),
        )
        self._discounter = Discounter()
        self._league = [brain_from(plan.against or FIRST, self._rng, grown=False)]
        self._points, self._hands = np.zeros((2, len(Style)))

    @property
    def brain(self) -> Brain:
        return Brain(self._reader.average, self._judge.average)

    def one_round(self) -> None:
        plan, rng = self.plan, self._rng
        seed = int(rng.integers(2**62))
        rules = [STANDARD] * plan.hands if plan.against else mixed_rules(plan.hands, Random(seed + 1))
        standard = np.array([one is STANDARD for one in rules])
        opponents = rng.choice(len(Style), plan.hands, p=plan.mix)
        # The first rival knows the standard rules alone, and gets three rounds in four.
        rival = int(rng.integers(len(self._league))) * (rng.random() < 1 / 4)
        opponents[(opponents == Style.RIVAL) & ~standard & (rival == 0)] = Style.ITSELF
        if plan.against:
            opponents[:] = Style.RIVAL
        played = Round(self.brain, self._league[rival], rules, opponents, seed)
        played.play()

        self.rounds_done += 1
        rate = LAST_RATE + (plan.rate - LAST_RATE) * (1 - self.rounds_done / plan.rounds)
        readings, lessons = played.readings.lessons(), played.lessons(self._discounter)
        self._discounter.refit()
        self._reader.study(readings, 1.5, 2 * rate, rng)
        self._judge.study(lessons, PASSES, rate, rng)
        points = endings([hand.result for hand in played.tables.hands[: plan.hands]], LEARNER)[:, VALUE]
        counted = standard & ((opponents != Style.RIVAL) | (rival == 0))
        self._points += np.bincount(opponents, points * counted, len(Style))
        self._hands += np.bincount(opponents, counted, len(Style))
        if self.rounds_done % NEW_RIVAL_EVERY == 0 and not plan.against:
            self._league.append(Brain(*([layer.copy() for layer in one] for one in self.brain)))

    def report(self) -> str:
        """Since the last one: the lead in points a hand under the standard rules, odd moves included."""
        leads = (f"{s.name.lower()} {self._points[s] / self._hands[s]:+.2f}" for s in Style if self._hands[s])
        line = f"round {self.rounds_done}: {', '.join(leads)}"
        self._points, self._hands = np.zeros((2, len(Style)))
        return line
