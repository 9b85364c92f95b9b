"""Fits the small networks that the kernels run."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from gridsight.core.compiled.network import FIRST_WIDTH, SECOND_WIDTH, WEIGHTS

Weights = dict[str, np.ndarray]


class Perceptron(nn.Module):
    """The twin of the kernels' `Network`, with inputs scaled like `sample`."""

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

    def take(self, weights: Weights) -> None:
        """Takes weights as `weights` gives them."""
        given = {name: torch.from_numpy(values) for name, values in weights.items()}
        first, direct = given["first"].T, given["direct"][None]
        self.load_state_dict({
            "first.weight": first / self.scale,
            "first.bias": given["first_bias"] + first @ self.mean,
            "second.weight": given["second"].T,
            "second.bias": given["second_bias"],
            "last.weight": given["last"][None],
            "direct.weight": direct / self.scale,
            "direct.bias": given["bias"] + direct @ self.mean,
        })  # fmt: skip


def of_role(role: str, weights: Weights) -> Weights:
    return {name: weights[f"{role}.{name}"] for name in WEIGHTS}


def in_role(role: str, weights: Weights) -> Weights:
    return {f"{role}.{name}": value for name, value in weights.items()}


def fit(
    model: Perceptron,
    batches: Sequence,
    loss_of: Callable,
    epochs: int,
    decay: float,
    rate: float = 4e-3,
) -> None:
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, epochs * len(batches), pct_start=0.1, anneal_strategy="linear"
    )
    for _ in range(epochs):
        for index in torch.randperm(len(batches)).tolist():
            optimiser.zero_grad()
            loss_of(model, batches[index]).backward()
            optimiser.step()
            schedule.step()
