"""Fits the value model to rollouts, and the quick model to the value model."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from gridsight.minesweeper.solver.kernels.guess import cell_features
from gridsight.minesweeper.solver.kernels.guess.network import FIRST_WIDTH, SECOND_WIDTH
from gridsight.minesweeper.solver.kernels.guess.outcome_features import NEXT_SAFETY
from gridsight.minesweeper.solver.kernels.state.workspace import ROLES

Weights = dict[str, np.ndarray]

_POSITIONS_PER_BATCH = 256
_TEMPERATURE = 0.015
"""Cells whose values differ by this share count as nearly equal."""
_WEIGHT_OF_LEVEL = 0.005
_RATE = 4e-3


class Perceptron(nn.Module):
    """The twin of the solver's `Network`, with inputs scaled like `sample`."""

    def __init__(self, sample: Tensor) -> None:
        super().__init__()
        self.mean, self.scale = sample.mean(0), 1 / (sample.std(0) + 1e-3)
        self.first = nn.Linear(sample.shape[1], FIRST_WIDTH)
        self.second = nn.Linear(FIRST_WIDTH, SECOND_WIDTH)
        self.last = nn.Linear(SECOND_WIDTH, 1, bias=False)
        self.direct = nn.Linear(sample.shape[1], 1)
        nn.init.zeros_(self.last.weight)
        nn.init.zeros_(self.direct.weight)

    def forward(self, features: Tensor) -> Tensor:
        inputs = (features - self.mean) * self.scale
        deeper = self.second(self.first(inputs).relu()).relu()
        return (self.last(deeper) + self.direct(inputs)).squeeze(-1)

    def weights(self, factor: float = 1.0) -> Weights:
        """Gives the weights with the scaling folded in, and the output multiplied by `factor`."""
        first, direct = self.first.weight * self.scale, self.direct.weight[0] * self.scale
        tensors = {
            "first": first.T,
            "first_bias": self.first.bias - first @ self.mean,
            "second": self.second.weight.T,
            "second_bias": self.second.bias,
            "last": factor * self.last.weight[0],
            "direct": factor * direct,
            "bias": factor * (self.direct.bias - direct @ self.mean),
        }
        return {name: tensor.detach().numpy() for name, tensor in tensors.items()}


def in_role(role: str, weights: Weights) -> Weights:
    return {f"{role}.{name}": value for name, value in weights.items()}


def starting_weights() -> Weights:
    """Gives untrained weights, which prefer a cell that is likely to prove another safe."""
    weights = {}
    for role in ROLES:
        zeroed = Perceptron(torch.zeros(2, cell_features.CELL_FEATURES)).weights()
        weights |= in_role(role, {name: np.zeros_like(value) for name, value in zeroed.items()})
    weights["quick.direct"][[cell_features.PAIR_CHANCE, cell_features.BLANK]] = 0.08, 0.12
    return weights


def _fit(
    model: Perceptron, batches: Sequence, loss_of: Callable, epochs: int, decay: float
) -> None:
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _RATE, epochs * len(batches), pct_start=0.1, anneal_strategy="linear"
    )
    for _ in range(epochs):
        for index in torch.randperm(len(batches)).tolist():
            optimiser.zero_grad()
            loss_of(model, batches[index]).backward()
            optimiser.step()
            schedule.step()


class Rollouts(NamedTuple):
    """A row for each outcome of each cell of some positions."""

    features: Tensor
    shares: Tensor
    owners: Tensor
    scores: Tensor
    """By position and cell, as is `used`."""
    used: Tensor

    def by_cell(self, values: Tensor) -> Tensor:
        return torch.zeros(self.used.numel()).index_add(0, self.owners, values).view_as(self.used)


def load_rollouts(paths: Sequence[Path]) -> list[Rollouts]:
    batches = []
    for path in paths:
        shard = {name: torch.from_numpy(values) for name, values in np.load(path).items()}
        first = 0
        parts = (shard[name].split(_POSITIONS_PER_BATCH) for name in ("outcomes", "scores"))
        for outcomes, scores in zip(*parts, strict=True):
            rows = slice(first, first := first + int(outcomes.sum()))
            owners = torch.repeat_interleave(outcomes.ravel())
            features, shares = shard["features"][rows], shard["shares"][rows]
            batches.append(Rollouts(features, shares, owners, scores, outcomes > 0))
    return batches


def _value_loss(model: Perceptron, batch: Rollouts) -> Tensor:
    """Gives a loss that is mostly of the differences between a position's cells.

    Only those decide a move, and since the cells share their layouts they are the least noisy.
    """
    features = batch.features.float()
    wins = features[:, NEXT_SAFETY] * model(features).sigmoid()
    misses = batch.by_cell(batch.shares * wins) - batch.scores
    level = batch.used * misses.sum(1, keepdim=True) / batch.used.sum(1, keepdim=True).clamp(min=1)
    return (misses - level).square().sum() + _WEIGHT_OF_LEVEL * level.square().sum()


def fit_value_model(batches: list[Rollouts], inputs: int, epochs: int = 36) -> Perceptron:
    batches = [batch._replace(features=batch.features[:, :inputs]) for batch in batches]
    torch.manual_seed(0)
    model = Perceptron(torch.cat([batch.features for batch in batches[:20]]).float())
    _fit(model, batches, _value_loss, epochs, 0.2)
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
    _fit(model, batches, _choice_loss, 40, 0.01)
    return model.weights(_TEMPERATURE)
