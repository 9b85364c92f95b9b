"""Finds the grids of tiles in a picture, with no stored position, size or colour.

Periodicity proposes a pitch and a place. A network that tells a whole tile from anything else
settles the phase there, and then the extent, as the grid is grown outwards.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.vision import network
from gridsight.vision.edges import Edges, find_edges, without_dither
from gridsight.vision.features import SCENE_CELL, scene_features
from gridsight.vision.images import cropped, resampled
from gridsight.vision.lattice import Lattice, Lines, pitch_of
from gridsight.vision.periodicity import Proposal, propose
from gridsight.vision.snapping import extended, snapped

FEWEST_CELLS = 4
"""Along each side of a grid."""

_LONGEST_SIDE = 30_000
_PROBE_CELLS, _PHASES = 5, 4
_MOST_PROBES = 32
_SPARE_PROBES, _STRONG = 8, 0.7
"""For strong proposals that come late, behind a decoy of the same pitch."""
_MOST_ROUNDS = 40
_CONTEXT = 2
"""Cells that the network looks at on each side of the one that it scores."""

Scores = NDArray[np.float32]


class Grid(NamedTuple):
    lattice: Lattice
    score: float
    """The mean chance that its cells are tiles."""


class GridKind(NamedTuple):
    weights: Path
    """A network whose first output says whether a cell is one of a board's."""
    propose: Callable[[Image, Edges], list[Proposal]]
    snap: Callable[[Image, Edges, Lattice], Lattice]
    """Makes rough lines exact."""


TILES = GridKind(
    Path(__file__).with_name("lattice.onnx"),
    lambda _, edges: propose(edges),
    lambda _, edges, lattice: snapped(lattice, edges),
)


def find_grids(image: Image, kind: GridKind = TILES) -> list[Grid]:
    """Every grid found, the one with most good cells first. Some may not be games at all."""
    if min(image.shape[:2]) < FEWEST_CELLS * SCENE_CELL or max(image.shape) > _LONGEST_SIDE:
        return []
    versions = (version for version in (without_dither(image), image) if version is not None)
    grids: list[Grid] = []
    for version in versions:
        _search(image, find_edges(version), kind, grids)
    return _without_repeats(grids)


def _search(image: Image, edges: Edges, kind: GridKind, grids: list[Grid]) -> None:
    """Adds to `grids`."""
    tried: list[Proposal] = []
    for proposal in kind.propose(image, edges):
        if len(tried) >= _MOST_PROBES + _SPARE_PROBES * (proposal.strength > _STRONG):
            continue
        explained = any(_explains(grid, proposal) for grid in grids)
        if explained or any(_alike(proposal, other) for other in tried):
            continue
        tried.append(proposal)
        seed = _probe(image, proposal, kind)
        if seed and (grid := _grow(image, edges, seed, kind)):
            grids.append(grid)


def tile_scores(image: Image, lattice: Lattice, kind: GridKind = TILES) -> Scores:
    """Each cell's chance of being a whole tile of a board."""
    return _chances(cell_outputs(image, lattice, kind.weights)[0])


def cell_outputs(image: Image, lattice: Lattice, weights: Path) -> Scores:
    """By output, row and column."""
    padded = Lattice(*(extended(lines, _CONTEXT, _CONTEXT) for lines in (lattice.xs, lattice.ys)))
    outputs = network.run(weights, scene_features(padded.flattened(image, SCENE_CELL)[None]))
    return outputs[0, :, _CONTEXT:-_CONTEXT, _CONTEXT:-_CONTEXT]


def _chances(logits: Scores) -> Scores:
    return cast(Scores, 0.5 + 0.5 * np.tanh(logits / 2))


def _same_pitch(one: float, other: float) -> bool:
    return abs(one / other - 1) < 0.04


def _explains(grid: Grid, proposal: Proposal) -> bool:
    """Whether the proposal's periodicity is just that of a grid already found."""
    lattice, (x, y) = grid.lattice, proposal.centre
    ratios = (pitch_of(lattice.xs) / proposal.across, pitch_of(lattice.ys) / proposal.down)
    if grid.score < 0.9 or min(lattice.columns, lattice.rows) < 6:
        return lattice.box.holds(proposal.centre) and _same_pitch(ratios[0], 1)
    harmonic = any(_same_pitch(r, round(r)) for r in (max(r, 1 / r) for r in ratios))
    reach = proposal.reach if harmonic else proposal.reach // 2
    return not lattice.box.overlap(Box(x, y, x, y).grown(reach)).empty


def _alike(one: Proposal, other: Proposal) -> bool:
    apart = max(abs(one.centre.x - other.centre.x), abs(one.centre.y - other.centre.y))
    same = _same_pitch(one.across, other.across) and _same_pitch(one.down, other.down)
    return same and apart < 3 * one.across


def _probe(image: Image, proposal: Proposal, kind: GridKind) -> Lattice | None:
    """A few cells around the proposal at their best phase, if they look like tiles."""
    span, side = _PROBE_CELLS + 1, _PROBE_CELLS * SCENE_CELL
    left = round(proposal.centre.x - span * proposal.across / 2)
    top = round(proposal.centre.y - span * proposal.down / 2)
    box = Box(left, top, left + round(span * proposal.across), top + round(span * proposal.down))
    patch = resampled(cropped(image, box), span * SCENE_CELL, span * SCENE_CELL)
    steps = range(0, SCENE_CELL, SCENE_CELL // _PHASES)
    shifts = [(x, y) for y in steps for x in steps]
    views = np.stack([patch[y : y + side, x : x + side] for x, y in shifts])
    scores = _chances(network.run(kind.weights, scene_features(views))[:, 0])
    best = int(np.maximum(scores - 0.2, 0).sum(axis=(1, 2)).argmax())
    cells = _best_rectangle(scores[best])
    if min(cells.width, cells.height) < 3:
        return None
    lines = np.arange(_PROBE_CELLS + 1)
    xs = left + (lines + shifts[best][0] / SCENE_CELL) * proposal.across
    ys = top + (lines + shifts[best][1] / SCENE_CELL) * proposal.down
    return Lattice(tuple(xs.tolist()), tuple(ys.tolist())).part(cells)


def _grow(image: Image, edges: Edges, lattice: Lattice, kind: GridKind) -> Grid | None:
    """Looks a few cells beyond the grid, keeps the best rectangle, and repeats until it rests."""
    height, width = image.shape[:2]
    sizes: list[tuple[int, int]] = []
    for _ in range(_MOST_ROUNDS):
        wider = Lattice(_widened(lattice.xs, width), _widened(lattice.ys, height))
        if min(wider.columns, wider.rows) < FEWEST_CELLS:
            return None
        scores = tile_scores(image, wider, kind)
        cells = _best_rectangle(scores)
        if min(cells.width, cells.height) < FEWEST_CELLS:
            return None
        lattice = kind.snap(image, edges, wider.part(cells))
        if (cells.width, cells.height) in sizes:
            break
        sizes.append((cells.width, cells.height))
    return Grid(lattice, float(scores[cells.top : cells.bottom, cells.left : cells.right].mean()))


def _widened(lines: Lines, limit: int) -> Lines:
    """The longer a run of lines, the further its pitch can be trusted."""
    reach, overhang = max(2, len(lines) // 2), 0.3 * pitch_of(lines)
    return tuple(at for at in extended(lines, reach, reach) if -overhang <= at <= limit + overhang)


def _best_rectangle(scores: Scores) -> Box:
    """The cells whose scores sum highest above one half."""
    rows, columns = scores.shape
    sums = np.zeros((rows + 1, columns + 1))
    sums[1:, 1:] = (scores - 0.5).cumsum(axis=0).cumsum(axis=1)
    best, box = 0.0, Box(0, 0, 0, 0)
    for top in range(rows):
        bands = sums[top + 1 :] - sums[top]
        gains = bands - np.minimum.accumulate(bands, axis=1)
        band, right = divmod(int(gains.argmax()), columns + 1)
        if gains[band, right] > best:
            left = int(bands[band, : right + 1].argmin())
            best, box = gains[band, right], Box(left, top, right, top + band + 1)
    return box


def _without_repeats(grids: list[Grid]) -> list[Grid]:
    """Of grids at one pitch that mostly overlap, keeps the best."""
    kept: list[Grid] = []
    for grid in sorted(grids, key=_worth, reverse=True):
        box = grid.lattice.box
        rivals = [g.lattice.box for g in kept if _same_pitch(g.lattice.pitch, grid.lattice.pitch)]
        if not any(rival.grown(round(grid.lattice.pitch)).holds(box.centre) for rival in rivals):
            kept.append(grid)
    return kept


def _worth(grid: Grid) -> float:
    return (grid.score - 0.5) * grid.lattice.columns * grid.lattice.rows
