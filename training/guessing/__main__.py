"""Improves the solver's models and its book: python -m training.guessing [models] [book]."""

import argparse
from functools import partial
from pathlib import Path

import numpy as np

from gridsight.bench.workers import usable_cores
from gridsight.minesweeper.solver.kernels.guess.follow_up import INPUTS
from gridsight.minesweeper.solver.kernels.guess.outcome_features import OUTCOME_FEATURES
from gridsight.minesweeper.solver.kernels.state.workspace import MODELS
from training.guessing.describing import describe_outcomes, value_shortlists
from training.guessing.examples import play_shard
from training.guessing.shards import make_shards, save

_SHARDS_FOR_THE_QUICK_MODEL = 16


def train_models(work: Path, jobs: int, shards: range, afresh: bool) -> None:
    """Takes one step of policy iteration: the models play, and are trained on from there."""
    import torch

    from training.guessing import models
    from training.guessing.perceptron import in_role, of_role

    torch.set_num_threads(jobs)
    work.mkdir(parents=True, exist_ok=True)
    first, half = work / "first.npz", work / "value-models.npz"
    if not first.exists():
        save(models.starting_weights() if afresh else dict(np.load(MODELS)), first)
    sources = {work / f"rollouts-{shard}.npz": shard for shard in shards}
    rollouts = make_shards(partial(play_shard, first), sources, jobs)
    if not half.exists():
        described = make_shards(
            partial(describe_outcomes, first), _named(rollouts, "outcomes"), jobs
        )
        batches, weights = models.load_rollouts(described), dict(np.load(first))
        for role, inputs in (("value", OUTCOME_FEATURES), ("deep", INPUTS)):
            fitted = models.fit_value_model(batches, inputs, of_role(role, weights))
            weights |= in_role(role, fitted.weights())
        save(weights, half)
    recent = _named(rollouts[-_SHARDS_FOR_THE_QUICK_MODEL:], "values")
    quick = models.fit_quick_model(make_shards(partial(value_shortlists, half), recent, jobs))
    save(dict(np.load(half)) | in_role("quick", quick), MODELS)


def _named(paths: list[Path], kind: str) -> dict[Path, Path]:
    return {path.with_name(f"{kind}-of-{path.name}"): path for path in paths}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.guessing", description=__doc__)
    parser.add_argument("parts", nargs="*", help="models, book, or by default both")
    parser.add_argument("--work", type=Path, default=Path("build/guessing"), help="for resuming")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    parser.add_argument("--first", type=int, default=0, help="the first shard of games")
    parser.add_argument("--shards", type=int, default=24)
    parser.add_argument("--afresh", action="store_true", help="start from untrained models")
    options = parser.parse_args()
    if unknown := set(options.parts) - {"models", "book"}:
        parser.error(f"nothing is called {', '.join(sorted(unknown))}")
    if "models" in (options.parts or ["models"]):
        shards = range(options.first, options.first + options.shards)
        train_models(options.work, options.jobs, shards, options.afresh)
    if "book" in (options.parts or ["book"]):
        from training.guessing.openings import write_book

        write_book(options.work, options.jobs)
