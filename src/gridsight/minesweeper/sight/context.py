"""Weighs each tile among its neighbours and among the tiles that resemble it.

One tile cannot say whether it is hidden or blank on a new skin, or whether a black square is a
flag. The context network never sees a pixel: only what each tile seems to be by itself, and how
alike tiles are. It runs a few times, and between runs each cell hears from those like it.
"""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from gridsight.core.screen import Image
from gridsight.minesweeper.sight.tile_classes import NOT_A_TILE, START, TILE_CLASSES
from gridsight.vision import network
from gridsight.vision.features import TILE_SIDE, Floats, softmax
from gridsight.vision.similarity import distances, thumbnails

NUMBER = "N"
ROLES = "0" + NUMBER + ".F?*X" + NOT_A_TILE + START
"""The network's classes. One logit for "not Minesweeper" follows them, and then its state."""
STATE, PASSES = 12, 3

_WEIGHTS = Path(__file__).with_name("context.onnx")
_SCALES = (1.2, 4, 14, 2, 10, np.inf)
"""Differences, in levels of colour, at which tiles are somewhat alike: three for whole tiles, one
for their grounds, one for their rims, and one by which each cell hears from the whole board."""
_MOST_PEERS = 600
_GROUND = 15
INPUTS = 2 * len(TILE_CLASSES) + 5 + PASSES + 6 * (STATE + 1) + STATE


class Evidence(NamedTuple):
    roles: Floats
    """By row and column, the chance of each of `ROLES`."""
    log_odds: float
    """That the board is Minesweeper."""


def ground_colours(tiles: Image) -> Floats:
    edge = TILE_SIDE // 8
    inner = tiles[:, edge:-edge:2, edge:-edge:2].reshape(len(tiles), -1, 3)
    return np.median(inner, axis=1).astype(np.float32)


def describe(tiles: Image) -> Floats:
    """Gives each tile's ground colour, its four rims' colours, and then a thumbnail."""
    small, ground = thumbnails(tiles, 8), ground_colours(tiles)
    rims = [
        side.mean(axis=1) for side in (small[:, 0], small[:, -1], small[:, :, 0], small[:, :, -1])
    ]
    return np.hstack([ground, *rims, small.reshape(len(tiles), -1)], dtype=np.float32)


def context_features(chances: Floats, descriptions: Floats) -> tuple[Floats, Floats, slice]:
    """Takes both by row and column. Gives the inputs that stay the same between runs, by channel;
    the weights with which each cell hears from its peers; and which cells those peers are."""
    rows, columns = chances.shape[:2]
    flat = descriptions.reshape(rows * columns, -1)
    peers = slice(None, None, len(flat) // _MOST_PEERS + 1)
    whole, ground = (distances(d, d[peers]) for d in (flat[:, _GROUND:], flat[:, :3]))
    rims = distances(flat[:, :_GROUND], flat[peers, :_GROUND])
    gaps = (whole, whole, whole, ground, rims, whole)
    weights = np.empty((len(gaps), *whole.shape), np.float32)
    for plane, gap, scale in zip(weights, gaps, _SCALES, strict=True):
        cv2.exp(np.maximum(np.multiply(gap, -1 / scale, plane), -30, out=plane), plane)
    counts = weights.sum(axis=2, keepdims=True) + 1e-3
    weights /= counts
    padded = np.pad(descriptions[..., _GROUND:], ((0, 1), (1, 1), (0, 0)), "edge")
    others = (padded[:-1, 2:], padded[1:, :-2], padded[1:, 1:-1], padded[1:, 2:])
    steps = [np.log1p(np.abs(padded[:-1, 1:-1] - other).mean(axis=2)) / 2 for other in others]
    own = chances.transpose(2, 0, 1)
    planes = [own, 1 + np.log(own + 1e-3) / 7, steps, np.ones((1, rows, columns))]
    planes.append(np.log1p(counts).reshape(-1, rows, columns) / 3)
    return np.concatenate(planes, dtype=np.float32), weights, peers


def weigh(chances: Floats, tiles: Image) -> Evidence:
    """Takes the tile network's chances by row and column, and the tiles in reading order."""
    shape = chances.shape[:2]
    fixed, weights, peers = context_features(chances, describe(tiles).reshape(*shape, -1))
    state = np.zeros((STATE, *shape), np.float32)
    for step in np.eye(PASSES, dtype=np.float32):
        heard = (weights @ state.reshape(STATE, -1).T[peers]).transpose(0, 2, 1).reshape(-1, *shape)
        which = np.broadcast_to(step[:, None, None], (PASSES, *shape))
        outputs = network.run(_WEIGHTS, np.concatenate([fixed, which, state, heard])[None])[0]
        state = np.tanh(outputs[-STATE:])
    roles = softmax(outputs[: len(ROLES)], axis=0).transpose(1, 2, 0)
    return Evidence(roles, -float(outputs[len(ROLES)].mean()))
