"""Train Expert from nothing and write its weights."""

import argparse
import time
from pathlib import Path

import numpy as np

from gin.computer.expert.beliefs import chance
from gin.computer.expert.network import Brain
from training.equity import equity_table
from training.learner import Learner, new_network
from training.selfplay import Round, Style

READER_SIZES = (159, 160, 96, 60)
JUDGE_SIZES = (172, 192, 128, 64, 2)
HANDS = 1024  # a round
FIRST_RATE, LAST_RATE = 1e-3, 3e-5
REPORT_EVERY = 100


def save(brain: Brain, path: Path) -> None:
    networks = {"reader": brain.reader, "judge": brain.judge}
    layers = {
        f"{name}{index}": layer.astype(np.float16)
        for name, network in networks.items()
        for index, layer in enumerate(network)
    }
    np.savez_compressed(path, allow_pickle=False, equity=brain.equity, **layers)


def train(rounds: int, seed: int, path: Path) -> None:
    rng = np.random.default_rng(seed)
    reader = Learner(new_network(READER_SIZES, rng), chance)
    judge = Learner(new_network(JUDGE_SIZES, rng), lambda outputs: outputs)
    equity = equity_table()
    points, hands = np.zeros((2, len(Style)))
    for number in range(1, rounds + 1):
        # Early on the averaged weights lag too far behind to play with.
        early = number < REPORT_EVERY
        brain = Brain(reader.average, judge.network if early else judge.average, equity)
        played = Round(brain, HANDS, rng)
        played.play()
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - number / rounds) ** 2
        reader_error = reader.study(played.reader_lessons(), 1, 2 * rate, rng)
        judge_error = judge.study(played.judge_lessons(), 2, rate, rng)
        points += np.bincount(played.opponent, played.points * (1 - 2 * played.learner), len(Style))
        hands += np.bincount(played.opponent, minlength=len(Style))
        if number % REPORT_EVERY == 0 or number == rounds:
            save(Brain(reader.average, judge.average, equity), path)
            margins = ", ".join(
                f"{style.name.lower()} {points[style] / hands[style]:+.2f}" for style in Style
            )
            errors = f"errors {reader_error:.4f} {judge_error:.4f}"
            print(f"round {number}, {time.process_time():.0f} s: {errors}; a hand: {margins}", flush=True)
            points, hands = np.zeros((2, len(Style)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--rounds", type=int, default=2200, help=f"of {HANDS} hands each")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path("gin/computer/expert/weights.npz"))
    arguments = parser.parse_args()
    train(arguments.rounds, arguments.seed, arguments.out)


if __name__ == "__main__":
    main()
