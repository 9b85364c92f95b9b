"""The network that gives each cell of a match-3 board a class and an embedding."""

from random import Random

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from gridsight.match3.sight.gem_classes import (
    CLASSES,
    COLOUR_SIZE,
    EMBEDDING_SIZE,
    GEM_SIDE,
    NO_GEM,
    SAME_KIND,
    TIMES_TWO,
    gem_features,
)
from training.cutting import captured
from training.gems.boards import backdrop, draw_board
from training.gems.sprites import CELL
from training.gems.themes import Theme
from training.recipe import PACKAGE, UNLABELLED, Model, Recipe, layer

_SIDE, _BATCH = 5, 14


def network() -> nn.Module:
    return nn.Sequential(
        layer(3, 24, 4, 2, 1),
        layer(24, 32, 4, 2, 1),
        layer(32, 32, 3, 1, 1),
        layer(32, 64, 4, 2, 1),
        layer(64, 192, 3, 3, 0),
        layer(192, 192, 1, 1, 0),
        nn.Conv2d(192, CLASSES + EMBEDDING_SIZE, 1),
    )


def render(rng: Random) -> tuple[np.ndarray, np.ndarray]:
    """Gives a board of a new theme. The labels are each cell's class and kind, and whether colour
    alone tells the kinds apart."""
    theme, picture = Theme(rng), backdrop(rng, *[(_SIDE + 2) * CELL] * 2)
    board = draw_board(rng, theme, picture, 1, rng.uniform(0.1, 0.6))
    image, lattice = captured(rng, picture, CELL, 0.03, grey=False)
    labels = [board.classes, board.kinds, np.full_like(board.kinds, theme.by_colour)]
    return lattice.flattened(image, GEM_SIDE), np.array(labels)


def batch(rng: Random, boards: list[tuple[np.ndarray, np.ndarray]]) -> tuple[np.ndarray, ...]:
    images, labels = map(np.stack, zip(*rng.choices(boards, k=_BATCH), strict=True))
    return gem_features(images), labels


def loss(model: Model, features: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    outputs = model(features)
    classes, kinds, by_colour = labels.long().flatten(2).unbind(1)
    logits, embeddings = outputs.flatten(2).split([CLASSES, EMBEDDING_SIZE], dim=1)
    known, embeddings = kinds != UNLABELLED, embeddings.transpose(1, 2)
    multiplier = (classes >= TIMES_TWO) & (classes < NO_GEM)
    return (
        functional.cross_entropy(logits, classes, ignore_index=UNLABELLED)
        + 2 * _pair_loss(embeddings, kinds, known & ~multiplier)
        + _pair_loss(embeddings[..., :COLOUR_SIZE], kinds, known & (by_colour > 0))
    )


def _pair_loss(
    embeddings: torch.Tensor, kinds: torch.Tensor, counted: torch.Tensor
) -> torch.Tensor:
    """Draws gems of one kind on a board together, and pushes the others apart."""
    distances = (embeddings[:, :, None] - embeddings[:, None]).square().sum(dim=3)
    same = (kinds[:, :, None] == kinds[:, None]).float()
    weights = (counted[:, :, None] & counted[:, None]) * (1 + 2 * same)
    losses = functional.binary_cross_entropy_with_logits(
        SAME_KIND - distances, same, reduction="none"
    )
    return (losses * weights).sum() / (weights.sum() + 1)


RECIPE = Recipe(
    PACKAGE / "match3" / "sight" / "gems.onnx", network, 3, render, batch, loss, 2, 7_000, 2e-3
)
