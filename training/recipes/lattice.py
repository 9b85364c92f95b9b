"""The network that finds boards: whose cell each is, if any, and how far off its middle."""

from random import Random

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from gridsight.vision.features import OFFSET_UNIT, OUTSIDE, Pyramid
from training.recipe import PACKAGE, UNLABELLED, Model, Recipe, Residual, layer
from training.scenes import MARGIN, Scene, any_scene

_VIEW, _BATCH, _WIDTH = 9, 24, 80
_WRONG_PITCHES = (1 / 3, 0.5, 0.5, 0.5, 2 / 3, 0.75, 0.85, 1.18, 1.33, 1.5, 2, 2, 2, 3)
_ALIGNED, _MISALIGNED = 0.3, 0.38
"""A cell this far from a true one, in cells, is surely that one, and surely not."""


def network() -> nn.Module:
    """Scores each cell of 12 pixels from that cell and four rings of neighbours."""
    return nn.Sequential(
        layer(7, 32, 5, 3, 1),
        layer(32, 48, 4, 2, 1),
        layer(48, _WIDTH, 2, 2, 0),
        Residual(_WIDTH),
        Residual(_WIDTH, 1),
        Residual(_WIDTH),
        Residual(_WIDTH),
        nn.Conv2d(_WIDTH, 6, 1),
    )


def _cut(rng: Random, cells: int, pitch: int) -> tuple[int, int]:
    """Gives the pixels that a crop keeps along one axis: all, just the board, or less of it."""
    edge = MARGIN * pitch
    margins = [
        rng.choice(
            [0, edge, edge - rng.uniform(0, 1.2) * pitch, edge + rng.uniform(0, 0.3) * pitch]
        )
        if rng.random() < 0.8
        else edge + rng.uniform(0, 1.8) * pitch
        for _ in range(2)
    ]
    return round(margins[0]), cells * pitch - round(margins[1])


def _axis(
    rng: Random, cells: int, kept: np.ndarray, shift: float, ratio: float
) -> tuple[np.ndarray, ...]:
    """Gives a view's lines in cells, and for its cells: the nearest true one, the way to that
    one's middle, and the share that is in the picture."""
    start = (
        rng.randint(0, cells - _VIEW) + shift + _VIEW * (1 - ratio) // 2 * (abs(ratio - 1) > 0.1)
    )
    lines = start + ratio * np.arange(_VIEW + 1)
    middles = (lines[1:] + lines[:-1]) / 2
    nearest = np.floor(middles).clip(0, cells - 1).astype(int)
    shown = np.minimum(nearest + 1, kept[1]) - np.maximum(nearest, kept[0])
    return lines, nearest, nearest + 0.5 - middles, shown


def view(rng: Random, scene: Scene) -> tuple[np.ndarray, ...]:
    """Gives features and labels for a view at about the right pitch and phase, or not."""
    shape, pitch = scene.cells.shape, len(scene.image) // len(scene.cells)
    cropping = rng.random() < 0.3
    kept = [_cut(rng, cells, pitch) if cropping else (0, cells * pitch) for cells in shape]
    image = scene.image[slice(*kept[0]), slice(*kept[1])]
    spread, kind = rng.choice([0.03, 0.1, 0.28]), rng.random()
    shifts = [rng.uniform(-spread, spread) for _ in shape]
    ratios = [1 + rng.uniform(-spread, spread) / 12 for _ in shape]
    axes, wrong_pitch = rng.choice([(0,), (1,), (0, 1), (0, 1)]), rng.choice(_WRONG_PITCHES)
    for axis in (0, 1) if kind < 0.16 and abs(wrong_pitch - 1) > 0.4 else axes:
        if kind < 0.16:
            ratios[axis] = wrong_pitch
        elif kind < 0.26:
            shifts[axis] = rng.uniform(0.4, 0.6)
    (ys, rows, dys, high), (xs, columns, dxs, wide) = (
        _axis(rng, shape[axis], np.array(kept[axis]) / pitch, shifts[axis], ratios[axis])
        for axis in (0, 1)
    )
    classes = scene.cells[np.ix_(rows, columns)].astype(np.int64)
    offsets = np.stack(np.meshgrid(dxs, dys)).astype(np.float32)
    apart, shown = np.abs(offsets).max(axis=0), np.minimum.outer(high, wide)
    classes[(classes != OUTSIDE) & ((apart > _ALIGNED) | (shown < 0.25))] = UNLABELLED
    classes[(apart > _MISALIGNED) | (shown < 0.1) | (kind < 0.16)] = OUTSIDE
    half = scene.half_covered[np.ix_(rows, columns)].astype(np.float32)
    half[(apart > 0.12) | (shown < 0.5) | (kind < 0.16)] = UNLABELLED
    corner = xs[0] * pitch - kept[1][0], ys[0] * pitch - kept[0][0]
    pyramid = Pyramid(image)
    features = pyramid.scene(corner, (ratios[1] * pitch, ratios[0] * pitch), (_VIEW, _VIEW))
    return features, classes, offsets * OFFSET_UNIT, half


def batch(rng: Random, scenes: list[Scene]) -> tuple[np.ndarray, ...]:
    views = [view(rng, scene) for scene in rng.choices(scenes, k=_BATCH)]
    features, *labels = map(np.stack, zip(*views, strict=True))
    return features.transpose(0, 3, 1, 2), *labels


def loss(
    model: Model,
    features: torch.Tensor,
    classes: torch.Tensor,
    offsets: torch.Tensor,
    half: torch.Tensor,
) -> torch.Tensor:
    logits, estimates, covers = model(features).split([3, 2, 1], dim=1)
    errors = functional.smooth_l1_loss(estimates, offsets, reduction="none", beta=0.2)
    return (
        functional.cross_entropy(logits, classes, ignore_index=UNLABELLED)
        + 0.4 * (errors * (classes > OUTSIDE)[:, None]).mean()
        + functional.binary_cross_entropy_with_logits(
            covers[:, 0], half, (half >= 0) * (1 + 2 * half)
        )
    )


RECIPE = Recipe(
    PACKAGE / "vision" / "lattice.onnx", network, 7, any_scene, batch, loss, 2, 7_000, 1.5e-3
)
