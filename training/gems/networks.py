"""The network that reads gems, and the losses of both match-3 networks."""

import torch
from torch import nn
from torch.nn import functional

from gridsight.match3.sight.gem_classes import (
    CLASSES,
    COLOUR_SIZE,
    LOOK_SIZE,
    SAME_KIND,
    TIMES_TWO,
)
from training.gems.boards import UNLABELLED
from training.gems.examples import OFFSET_UNIT
from training.layers import layer


def gem_network() -> nn.Module:
    """A class and a look for each cell of 24 pixels."""
    return nn.Sequential(
        layer(3, 20, 4, 2, 1),
        layer(20, 32, 4, 2, 1),
        layer(32, 32, 3, 1, 1),
        layer(32, 56, 4, 2, 1),
        layer(56, 128, 3, 3, 0),
        layer(128, 128, 1, 1, 0),
        nn.Conv2d(128, CLASSES + LOOK_SIZE, 1),
    )


def gem_loss(outputs: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    classes, kinds, by_colour = labels.long().flatten(2).unbind(1)
    logits, looks = outputs.flatten(2).split([CLASSES, LOOK_SIZE], dim=1)
    known, looks = kinds != UNLABELLED, looks.transpose(1, 2)
    return (
        functional.cross_entropy(logits, classes, ignore_index=UNLABELLED)
        + 2 * _pair_loss(looks, kinds, known & (classes < TIMES_TWO))
        + _pair_loss(looks[..., :COLOUR_SIZE], kinds, known & (by_colour > 0))
    )


def _pair_loss(looks: torch.Tensor, kinds: torch.Tensor, counted: torch.Tensor) -> torch.Tensor:
    """Draws gems of one kind on a board together, and pushes the others apart."""
    distances = (looks[:, :, None] - looks[:, None]).square().sum(dim=3)
    same = (kinds[:, :, None] == kinds[:, None]).float()
    weights = (counted[:, :, None] & counted[:, None]) * (1 + 2 * same)
    losses = functional.binary_cross_entropy_with_logits(
        SAME_KIND - distances, same, reduction="none"
    )
    return (losses * weights).sum() / (weights.sum() + 1)


def board_loss(outputs: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    on_board = labels[:, :1].float()
    errors = (outputs[:, 1:] - labels[:, 1:] * (10 / OFFSET_UNIT)).abs() * on_board
    return (
        functional.binary_cross_entropy_with_logits(outputs[:, :1], on_board) + 0.3 * errors.mean()
    )
