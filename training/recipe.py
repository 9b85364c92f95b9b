"""What it takes to train one network, and the block that every network is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import nn

PACKAGE = Path(__file__).parents[1] / "src" / "gridsight"
UNLABELLED = -1

Size = int | tuple[int, int]
Model = Callable[[torch.Tensor], torch.Tensor]


@dataclass(frozen=True)
class Recipe:
    weights: Path
    network: Callable[[], nn.Module]
    inputs: int
    """The channels that the network takes."""
    render: Callable[[Random], Any]
    """Draws one new skin or scene."""
    batch: Callable[[Random, list[Any]], tuple[np.ndarray, ...]]
    """Makes a step's arrays from the skins or scenes drawn lately."""
    loss: Callable[..., torch.Tensor]
    """Takes the network, and those arrays as tensors."""
    renders_a_step: int
    steps: int
    rate: float


def layer(inputs: int, outputs: int, kernel: Size, stride: Size, padding: Size) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


class Residual(nn.Module):
    def __init__(self, channels: int, kernel: int = 3) -> None:
        super().__init__()
        self.change = layer(channels, channels, kernel, 1, kernel // 2)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return inputs + self.change(inputs)
