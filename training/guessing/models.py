"""Fits the value model to rollouts, and the quick model to the value model."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from gridsight.minesweeper.solver.kernels.guess import cell_features
from gridsight.minesweeper.solver.kernels.guess.outcome_features import NEXT_SAFETY
from gridsight.minesweeper.solver.kernels.state.workspace import ROLES
from training.guessing.perceptron import Perceptron, Weights, fit, in_role

_POSITIONS_PER_BATCH = 256
_TEMPERATURE = 0.015
"""Cells whose values differ by this share count as nearly equal."""
_WEIGHT_OF_LEVEL, _LEAST_WEIGHT, _NEARLY_NOTHING = 0.002, 0.15, 1e-6
_DECAY = 0.1


def starting_weights() -> Weights:
    """Gives untrained weights, which prefer a cell that is likely to prove another safe."""
    weights = {}
    for role in ROLES:
        zeroed = Perceptron(torch.zeros(2, cell_features.CELL_FEATURES)).weights()
        weights |= in_role(role, {name: np.zeros_like(value) for name, value in zeroed.items()})
    weights["quick.direct"][[cell_features.PAIR_CHANCE, cell_features.BLANK]] = 0.08, 0.12
    return weights


class Rollouts(NamedTuple):
    """A row for each outcome of each cell of some positions."""

    features: Tensor
    shares: Tensor
    seen: Tensor
    """The shares as the rollouts happened to meet them."""
    owners: Tensor
    scores: Tensor
    """By position and cell, as is `used`."""
    used: Tensor

    def by_cell(self, values: Tensor) -> Tensor:
        return torch.zeros(self.used.numel()).index_add(0, self.owners, values).view_as(self.used)

    def mean(self, by_cell: Tensor) -> Tensor:
        cells = self.used.sum(1, keepdim=True).clamp(min=1)
        return (by_cell * self.used).sum(1, keepdim=True) / cells + _NEARLY_NOTHING


def load_rollouts(paths: Sequence[Path]) -> list[Rollouts]:
    batches = []
    for path in paths:
        shard = {name: torch.from_numpy(values) for name, values in np.load(path).items()}
        first = 0
        parts = (shard[name].split(_POSITIONS_PER_BATCH) for name in ("outcomes", "scores"))
        for outcomes, scores in zip(*parts, strict=True):
            rows = slice(first, first := first + int(outcomes.sum()))
            by_row = (shard[name][rows] for name in ("features", "shares", "seen"))
            owners = torch.repeat_interleave(outcomes.ravel())
            batches.append(Rollouts(*by_row, owners, scores, outcomes > 0))
    return batches


def predicted(model: Perceptron, batch: Rollouts, shares: Tensor) -> Tensor:
    features = batch.features[:, : len(model.mean)].float()
    return batch.by_cell(shares * features[:, NEXT_SAFETY] * model(features).sigmoid())


def _value_loss(model: Perceptron, batch: Rollouts) -> Tensor:
    """Gives a loss that is mostly of the ratios between a position's cells.

    Only those decide a move, and since the cells share their layouts they are the least noisy. A
    position that is nearly lost has noisy ratios, and so counts for less.
    """
    values, level = predicted(model, batch, batch.seen), batch.mean(batch.scores)
    misses = batch.used * (values / batch.mean(values) - batch.scores / level)
    weights = level.sqrt().clamp(min=_LEAST_WEIGHT)
    level_misses = (batch.mean(values) / level).log()
    return (weights * (misses.square() + _WEIGHT_OF_LEVEL * level_misses.square())).sum()


def fit_value_model(batches: list[Rollouts], inputs: int, start: Weights) -> Perceptron:
    """Trains a model on from the weights that it has."""
    torch.manual_seed(0)
    model = Perceptron(torch.cat([batch.features[:, :inputs] for batch in batches[:20]]).float())
    if start["last"].any():
        model.take(start)
        fit(model, batches, _value_loss, 5, _DECAY, rate=1e-3)
    else:
        fit(model, batches, _value_loss, 36, _DECAY)
    return model


def _choice_loss(model: Perceptron, batch: tuple[Tensor, Tensor]) -> Tensor:
    features, values = batch[0].float(), batch[1]
    safety = features[..., cell_features.SAFETY].clamp(min=0.01).log() / _TEMPERATURE
    ours = (safety + model(features)).masked_fill(values == 0, -1e4).log_softmax(1)
    wanted = (values.clamp(min=1e-9).log() / _TEMPERATURE).softmax(1)
    return -((wanted * ours).sum(1) * values.amax(1)).mean()


def fit_quick_model(paths: Sequence[Path]) -> Weights:
    torch.manual_seed(0)
    features, values = (
        torch.cat([torch.from_numpy(np.load(path)[name]) for path in paths])
        for name in ("features", "values")
    )
    model = Perceptron(features[values > 0][:100_000].float())
    batches = list(
        zip(*(part.split(_POSITIONS_PER_BATCH) for part in (features, values)), strict=True)
    )
    fit(model, batches, _choice_loss, 40, 0.01)
    return model.weights(_TEMPERATURE)
