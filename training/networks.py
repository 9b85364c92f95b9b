"""The networks that see, and what each is trained on."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from gridsight.match3.sight.gem_classes import gem_features
from gridsight.minesweeper.sight.tile_classes import TILE_CLASSES
from gridsight.vision.features import scene_features, tile_features
from gridsight.vision.numerals import ALPHABET
from training.counters import UNLABELLED, counter_examples
from training.examples import Examples, scene_examples, tile_examples
from training.gems.examples import board_examples, gem_examples
from training.gems.networks import board_loss, gem_loss, gem_network
from training.layers import layer

PACKAGE = Path(__file__).parents[1] / "src" / "gridsight"


@dataclass(frozen=True)
class Recipe:
    weights: Path
    network: Callable[[], nn.Module]
    examples: Callable[[Random], Examples]
    features: Callable[[NDArray[np.uint8]], NDArray[np.float32]]
    loss: Callable[[torch.Tensor, torch.Tensor], torch.Tensor]
    skins: int
    batch: int
    steps: int


def lattice_network(outputs: int = 1) -> nn.Module:
    """One logit for each cell of 12 pixels, from that cell and two rings of neighbours."""
    return nn.Sequential(
        layer(6, 16, 4, 2, 1),
        layer(16, 32, 4, 2, 1),
        layer(32, 64, 3, 3, 0),
        layer(64, 48, 3, 1, 1),
        layer(48, 48, 3, 1, 1),
        nn.Conv2d(48, outputs, 1),
    )


def tile_network() -> nn.Module:
    return nn.Sequential(
        layer(3, 16, 3, 1, 1),
        layer(16, 32, 3, 2, 1),
        layer(32, 32, 3, 1, 1),
        layer(32, 64, 3, 2, 1),
        layer(64, 64, 3, 1, 1),
        layer(64, 96, 3, 2, 1),
        layer(96, 96, 3, 1, 0),
        nn.Conv2d(96, len(TILE_CLASSES), 1),
    )


def numerals_network() -> nn.Module:
    """One class for every second column of a line of text."""
    return nn.Sequential(
        layer(3, 16, 3, 1, 1),
        layer(16, 32, 3, 2, 1),
        layer(32, 48, 3, (2, 1), 1),
        layer(48, 64, 3, (2, 1), 1),
        layer(64, 64, (3, 5), 1, (0, 2)),
        layer(64, 64, (1, 7), 1, (0, 3)),
        nn.Conv2d(64, len(ALPHABET), 1),
    )


def _column_loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    return nn.functional.cross_entropy(logits[:, :, 0], labels.long(), ignore_index=UNLABELLED)


def _cell_loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    return nn.functional.binary_cross_entropy_with_logits(logits[:, 0], labels.float())


def _class_loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    return nn.functional.cross_entropy(logits.flatten(1), labels.long(), label_smoothing=0.01)


RECIPES = {
    "lattice": Recipe(
        weights=PACKAGE / "vision" / "lattice.onnx",
        network=lattice_network,
        examples=scene_examples,
        features=scene_features,
        loss=_cell_loss,
        skins=26_000,
        batch=32,
        steps=24_000,
    ),
    "numerals": Recipe(
        weights=PACKAGE / "vision" / "numerals.onnx",
        network=numerals_network,
        examples=counter_examples,
        features=tile_features,
        loss=_column_loss,
        skins=120_000,
        batch=32,
        steps=14_000,
    ),
    "tiles": Recipe(
        weights=PACKAGE / "minesweeper" / "sight" / "tiles.onnx",
        network=tile_network,
        examples=tile_examples,
        features=tile_features,
        loss=_class_loss,
        skins=60_000,
        batch=128,
        steps=32_000,
    ),
    "gem-boards": Recipe(
        weights=PACKAGE / "match3" / "sight" / "boards.onnx",
        network=lambda: lattice_network(3),
        examples=board_examples,
        features=scene_features,
        loss=board_loss,
        skins=4_000,
        batch=32,
        steps=7_000,
    ),
    "gems": Recipe(
        weights=PACKAGE / "match3" / "sight" / "gems.onnx",
        network=gem_network,
        examples=gem_examples,
        features=gem_features,
        loss=gem_loss,
        skins=13_000,
        batch=16,
        steps=20_000,
    ),
}
