"""Finds grids of gems. They may have no lines, so the gems themselves say where the cells are."""

from itertools import chain, zip_longest
from pathlib import Path

import cv2
import numpy as np

from gridsight.core.screen import Image
from gridsight.vision.edges import Edges
from gridsight.vision.finder import GridKind, cell_outputs
from gridsight.vision.lattice import Lattice, Lines, pitch_of
from gridsight.vision.periodicity import Proposal, propose

_WEIGHTS = Path(__file__).with_name("boards.onnx")
_OFFSET_UNIT = 10
"""The network's second and third outputs are in tenths of a cell."""


def _proposals(image: Image, edges: Edges) -> list[Proposal]:
    """A gem has two sides, so its edges may repeat twice a cell. Its light and colour do not."""
    blue, green, red = cv2.split(image)
    light = np.maximum(np.maximum(blue, green), red)
    colour = light - np.minimum(np.minimum(blue, green), red)
    sources = [*(Edges(shade, shade.T) for shade in (light, colour)), edges]
    return list(filter(None, chain.from_iterable(zip_longest(*map(propose, sources)))))


def _centred_on_gems(image: Image, _: Edges, lattice: Lattice) -> Lattice:
    for _round in range(2):
        offsets = cell_outputs(image, lattice, _WEIGHTS)[1:] / _OFFSET_UNIT
        lattice = Lattice(
            _refitted(lattice.xs, np.median(offsets[0], axis=0)),
            _refitted(lattice.ys, np.median(offsets[1], axis=1)),
        )
    return lattice


def _refitted(lines: Lines, offsets: np.ndarray) -> Lines:
    """Even lines, around each cell's middle moved by its offset."""
    places = np.arange(len(lines))
    middles = (np.array(lines[:-1]) + lines[1:]) / 2 + offsets.clip(-0.25, 0.25) * pitch_of(lines)
    return tuple(np.polyval(np.polyfit(places[:-1] + 0.5, middles, 1), places).tolist())


GEMS = GridKind(_WEIGHTS, _proposals, _centred_on_gems)
