"""Rebuilds the solver's models and its book: python -m training.guessing [models] [book]."""

import argparse
import shutil
from functools import partial
from pathlib import Path

import numpy as np

from gridsight.bench.workers import usable_cores
from gridsight.minesweeper.solver.kernels.guess.network import INPUTS
from gridsight.minesweeper.solver.kernels.guess.outcome_features import OUTCOME_FEATURES
from gridsight.minesweeper.solver.kernels.state.workspace import MODELS
from training.guessing.describing import describe_outcomes, value_shortlists
from training.guessing.examples import play_shard
from training.guessing.shards import make_shards, save

ROUNDS = (18, 57)
"""The shards of rollouts by the end of each round. The models of the round before play them."""
_SHARDS_FOR_THE_QUICK_MODEL = 16


def train_models(work: Path, jobs: int) -> None:
    import torch

    from training.guessing import models

    torch.set_num_threads(jobs)
    work.mkdir(parents=True, exist_ok=True)
    latest = work / "round-0.npz"
    save(models.starting_weights(), latest)
    for number, shards in enumerate(ROUNDS, 1):
        sources = {work / f"rollouts-{shard}.npz": shard for shard in range(shards)}
        rollouts = make_shards(partial(play_shard, latest), sources, jobs)
        half, whole = work / f"round-{number}-value.npz", work / f"round-{number}.npz"
        if not half.exists():
            described = make_shards(
                partial(describe_outcomes, latest), _named(rollouts, f"outcomes-{number}"), jobs
            )
            batches, weights = models.load_rollouts(described), dict(np.load(latest))
            for role, inputs in (("value", OUTCOME_FEATURES), ("deep", INPUTS)):
                weights |= models.in_role(role, models.fit_value_model(batches, inputs).weights())
            save(weights, half)
        if not whole.exists():
            recent = _named(rollouts[-_SHARDS_FOR_THE_QUICK_MODEL:], f"values-{number}")
            quick = models.fit_quick_model(
                make_shards(partial(value_shortlists, half), recent, jobs)
            )
            save(dict(np.load(half)) | models.in_role("quick", quick), whole)
        latest = whole
    shutil.copyfile(latest, MODELS)


def _named(paths: list[Path], kind: str) -> dict[Path, Path]:
    return {path.with_name(f"{kind}-of-{path.name}"): path for path in paths}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.guessing", description=__doc__)
    parser.add_argument("parts", nargs="*", help="models, book, or by default both")
    parser.add_argument("--work", type=Path, default=Path("build/guessing"), help="for resuming")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    if unknown := set(options.parts) - {"models", "book"}:
        parser.error(f"nothing is called {', '.join(sorted(unknown))}")
    if "models" in (options.parts or ["models"]):
        train_models(options.work, options.jobs)
    if "book" in (options.parts or ["book"]):
        from training.guessing.openings import write_book

        write_book(options.work, options.jobs)
