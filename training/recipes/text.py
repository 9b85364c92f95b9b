"""The network that reads a line of text: one class for every second column."""

from random import Random

import numpy as np
import torch
from torch import nn

from gridsight.vision.features import tile_features
from gridsight.vision.numerals import ALPHABET
from training.counters import counter_example
from training.recipe import PACKAGE, UNLABELLED, Model, Recipe, layer

_BATCH = 24


def network() -> nn.Module:
    return nn.Sequential(
        layer(3, 16, 3, 1, 1),
        layer(16, 32, 3, 2, 1),
        layer(32, 48, 3, (2, 1), 1),
        layer(48, 64, 3, (2, 1), 1),
        layer(64, 96, (3, 5), 1, (0, 2)),
        layer(96, 96, (1, 7), 1, (0, 3)),
        nn.Conv2d(96, len(ALPHABET), 1),
    )


def batch(rng: Random, lines: list[tuple[np.ndarray, np.ndarray]]) -> tuple[np.ndarray, ...]:
    strips, labels = map(np.stack, zip(*rng.choices(lines, k=_BATCH), strict=True))
    return tile_features(strips), labels


def loss(model: Model, features: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    logits = model(features)[:, :, 0]
    return nn.functional.cross_entropy(logits, labels.long(), ignore_index=UNLABELLED)


RECIPE = Recipe(
    PACKAGE / "vision" / "numerals.onnx", network, 3, counter_example, batch, loss, 10, 3_000, 2e-3
)
