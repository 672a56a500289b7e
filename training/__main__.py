"""Train Expert, starting from the first release's weights."""

import argparse
import gc
import pickle
import time
from pathlib import Path

from training.run import Plan, Run, save

REPORT_EVERY = 50  # rounds


def train(plan: Plan, out: Path, checkpoint: Path | None = None) -> None:
    """A checkpoint of the same plan is carried on, to the same result as an unbroken run."""
    run: Run = pickle.loads(checkpoint.read_bytes()) if checkpoint and checkpoint.exists() else Run(plan)
    if run.plan != plan:
        raise SystemExit(f"{checkpoint} is of another plan: {run.plan}")
    while run.rounds_done < plan.rounds:
        run.one_round()
        gc.collect()
        if run.rounds_done % REPORT_EVERY == 0 or run.rounds_done == plan.rounds:
            print(f"{time.process_time():.0f} s, {run.report()}", flush=True)
            save(run.brain, out)
            if checkpoint:
                draft = checkpoint.with_suffix(".draft")
                draft.write_bytes(pickle.dumps(run))
                draft.replace(checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000, help=f"of {Plan.hands} hands each")
    parser.add_argument("--seed", type=int, default=Plan.seed)
    parser.add_argument("--start", type=Path, default=Plan.start, help="the weights to start from")
    parser.add_argument("--rate", type=float, default=Plan.rate, help="of learning, at first")
    parser.add_argument("--mix", type=float, nargs=5, default=Plan.mix, help="the shares of the opponents")
    parser.add_argument("--against", type=Path, help="play only these frozen weights, to exploit them")
    parser.add_argument("--out", type=Path, default=Path("gin/computer/expert/weights.npz"))
    parser.add_argument("--checkpoint", type=Path, help="a pickle that is written as it goes, and carried on")
    given = parser.parse_args()
    plan = Plan(given.rounds, given.seed, given.start, given.rate, tuple(given.mix), given.against)
    gc.disable()  # it would take a tenth of the time; `train` collects once a round
    train(plan, given.out, given.checkpoint)


if __name__ == "__main__":
    main()
