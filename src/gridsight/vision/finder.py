"""Finds the boards of every game in a picture, with no stored position, size or colour.

Periodicity proposes a pitch and a place. A network that knows a board's cell from anything else
settles the phase there, and then the extent, as the grid is grown outwards.
"""

from pathlib import Path

import numpy as np

from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.vision import network
from gridsight.vision.edges import find_edges
from gridsight.vision.features import (
    GEM,
    OFFSET_UNIT,
    OUTSIDE,
    SCENE_CELL,
    TILE,
    Floats,
    Pyramid,
    softmax,
)
from gridsight.vision.grids import Grid
from gridsight.vision.lattice import Lattice, Lines, extended, pitch_of
from gridsight.vision.own_views import find_own_views
from gridsight.vision.periodicity import Proposal, propose
from gridsight.vision.repeats import REPEAT_SIDE, repeat_odds
from gridsight.vision.snapping import snapped
from gridsight.vision.tilt import straightened

FEWEST_CELLS = 4
"""Along each side of a grid."""

_WEIGHTS = Path(__file__).with_name("lattice.onnx")
_LONGEST_SIDE = 30_000
_PROBE_CELLS = 5
_MOST_PROBES, _MOST_ROUNDS = 40, 12
_AT_REST = (0.02, 0.1)
"""A grid whose corners move by less than this, in cells, was seen squarely enough: the first if
some cells were unclear, and the second if none was."""
_PRIOR = np.array([{TILE: 1.5, GEM: 1.0}.get(kind, 0) for kind in range(GEM + 1)], np.float32)
"""Favours boards, since a reader can still refuse another puzzle but cannot read a missed board."""
_UNCLEAR_LINE, _MAY_BE_A_TILE = 0.05, 0.2
_CONTEXT = 2
"""Cells beyond a board that the network is shown."""


def find_grids_in_photo(picture: Image) -> list[Grid]:
    """Does as `find_grids`, for a picture that may be a tilted photo of a screen."""
    return find_grids(picture, may_be_tilted=True)


def find_grids(picture: Image, may_be_tilted: bool = False) -> list[Grid]:
    """Gives the grids that are not our own views, the one with most good cells first."""
    if min(picture.shape[:2]) < FEWEST_CELLS * SCENE_CELL or max(picture.shape) > _LONGEST_SIDE:
        return []
    image, warp = straightened(picture) if may_be_tilted else (picture, None)
    pyramid, edges = Pyramid(image), find_edges(image)
    grids: list[Grid] = []
    tried: list[Proposal] = []
    for proposal in propose(edges):
        if len(tried) == _MOST_PROBES:
            break
        if any(_explains(g, proposal) for g in grids) or any(proposal.repeats(p) for p in tried):
            continue
        tried.append(proposal)
        seed = _probe(pyramid, proposal)
        if seed and (grown := _grow(pyramid, seed)):
            lattice, outputs = grown
            shares = _chances(outputs)[1:-1, 1:-1].mean(axis=(0, 1))
            # Gems may have no lines between them, and then snapping pulls the grid askew.
            if shares[TILE] > 3 * shares[GEM]:
                lattice, outputs = _completed(pyramid, snapped(lattice, edges), outputs)
            half_covered = 0.5 + 0.5 * np.tanh(outputs[..., -1] / 2)
            grids.append(Grid(image, lattice, _chances(outputs), half_covered, warp))
    taken, kept = find_own_views(image), []
    for grid in sorted(grids, key=_worth, reverse=True):
        inner = grid.lattice.box.grown(-round(grid.lattice.pitch))
        if all(box.overlap(inner).empty for box in taken):
            taken.append(grid.lattice.box)
            kept.append(grid)
    return kept


def board_share(image: Image, lattice: Lattice) -> float:
    """Gives the share of a lattice's cells that are still those of a board."""
    return float(1 - _chances(_outputs(Pyramid(image), lattice))[..., OUTSIDE].mean())


def _outputs(pyramid: Pyramid, lattice: Lattice, known: Floats | None = None) -> Floats:
    """Gives the network's outputs by row and column, with the evidence of repeats added.

    `known` is 1 for the cells that were already taken for a board's. Beside those, a cell that
    may be a tile is trusted too, since an opened area shows none of the hidden area's pictures.
    """
    xs, ys = lattice.xs, lattice.ys
    place = (xs[0], ys[0]), (pitch_of(xs), pitch_of(ys)), (lattice.columns, lattice.rows)
    scene = pyramid.scene(*place).transpose(2, 0, 1)
    outputs = network.run(_WEIGHTS, scene[None])[0].transpose(1, 2, 0)
    scores = 1 - _chances(outputs)[..., OUTSIDE]
    if known is not None:
        scores = np.maximum(known, np.where(scores > _MAY_BE_A_TILE, 1, scores))
    outputs[..., OUTSIDE] -= repeat_odds(pyramid.view(*place, REPEAT_SIDE), scores)
    return outputs


def _chances(outputs: Floats) -> Floats:
    return softmax(outputs[..., : GEM + 1] + _PRIOR)


def _worth(grid: Grid) -> float:
    return (grid.score - 0.5) * grid.lattice.box.width * grid.lattice.box.height


def _explains(grid: Grid, proposal: Proposal) -> bool:
    """Says whether the proposal's periodicity is just that of a grid already found."""
    lattice = grid.lattice
    if grid.score < 0.95 or min(lattice.columns, lattice.rows) <= FEWEST_CELLS:
        return (
            lattice.box.holds(proposal.centre)
            and abs(pitch_of(lattice.xs) / proposal.across - 1) < 0.04
        )
    return lattice.box.grown(proposal.reach // 2).holds(proposal.centre)


def _probe(pyramid: Pyramid, proposal: Proposal) -> Lattice | None:
    """Gives a few cells around the proposal at their best phase, if they are like a board's."""
    span, side, (across, down) = _PROBE_CELLS + 1, _PROBE_CELLS * SCENE_CELL, proposal[2:4]
    left, top = proposal.centre.x - span * across / 2, proposal.centre.y - span * down / 2
    scene = pyramid.scene((left, top), (across, down), (span, span)).transpose(2, 0, 1)
    shifts = [(x, y) for y in (3, 9) for x in (3, 9)]
    views = np.stack([scene[:, y : y + side, x : x + side] for x, y in shifts])
    outputs = network.run(_WEIGHTS, views).transpose(0, 2, 3, 1)
    scores = 1 - _chances(outputs)[..., OUTSIDE]
    best = int(scores.sum(axis=(1, 2)).argmax())
    cells = _best_rectangle(scores[best] - 0.35)
    if min(cells.width, cells.height) < 3:
        return None
    lines = np.arange(span)
    xs = left + (lines + shifts[best][0] / SCENE_CELL) * across
    ys = top + (lines + shifts[best][1] / SCENE_CELL) * down
    return _centred(Lattice(tuple(xs.tolist()), tuple(ys.tolist())), outputs[best], cells)


def _grow(pyramid: Pyramid, lattice: Lattice) -> tuple[Lattice, Floats] | None:
    """Looks beyond the grid, keeps the best rectangle, and repeats until it rests.

    Gives the network's outputs too, for its cells and a ring around them.
    """
    height, width = pyramid.image.shape[:2]
    open_sides, seen = [True] * 4, []
    for _ in range(_MOST_ROUNDS):
        xs, ys = (
            _widened(lattice.xs, width, open_sides[::2]),
            _widened(lattice.ys, height, open_sides[1::2]),
        )
        wider = Lattice(xs, ys)
        if min(wider.columns, wider.rows) < FEWEST_CELLS:
            return None
        outputs = _outputs(pyramid, wider)
        chances = _chances(outputs)
        scores = 1 - chances[..., OUTSIDE]
        # A match-3 board may have holes, so a line belongs to it on fewer cells.
        shaped = chances[..., GEM].sum() > chances[..., TILE].sum()
        cells = _best_rectangle(scores**3 - 0.2 if shaped else scores - 0.5)
        if min(cells.width, cells.height) < FEWEST_CELLS:
            return None
        lattice = _centred(wider, outputs, cells)
        room = (cells.left, cells.top, wider.columns - cells.right, wider.rows - cells.bottom)
        open_sides = [each <= 1 for each in room]
        moved = np.abs(np.subtract(lattice.box, wider.part(cells).box)).max() / lattice.pitch
        crisp = (np.abs(scores - 0.5) < 0.4).sum() < 3
        if cells in seen or (moved < _AT_REST[int(crisp)] and not any(open_sides)):
            break
        seen.append(cells)
    return lattice, _with_ring(outputs, cells)


def _with_ring(outputs: Floats, cells: Box) -> Floats:
    padded = np.pad(outputs, ((1, 1), (1, 1), (0, 0)), "edge")
    return padded[cells.top : cells.bottom + 2, cells.left : cells.right + 2]


def _completed(pyramid: Pyramid, lattice: Lattice, outputs: Floats) -> tuple[Lattice, Floats]:
    """Looks again at an unclear line beside a snapped grid, where tiles now repeat exactly."""
    scores = 1 - _chances(outputs)[..., OUTSIDE]
    if max(np.rot90(scores, turns)[0].mean() for turns in range(4)) < _UNCLEAR_LINE:
        return lattice, outputs
    wider = Lattice(*(extended(lines, _CONTEXT, _CONTEXT) for lines in (lattice.xs, lattice.ys)))
    known = np.pad(np.ones((lattice.rows, lattice.columns), np.float32), _CONTEXT)
    again = _outputs(pyramid, wider, known)
    cells = _best_rectangle(0.5 - _chances(again)[..., OUTSIDE])
    if cells.width * cells.height <= lattice.columns * lattice.rows:
        return lattice, outputs
    return _completed(pyramid, wider.part(cells), _with_ring(again, cells))


def _widened(lines: Lines, limit: int, open_ends: list[bool]) -> Lines:
    """Adds lines at both ends. The longer a run of lines, the further its pitch can be trusted."""
    before, after = (_CONTEXT + 1 + len(lines) // 2 * is_open for is_open in open_ends)
    beyond = _CONTEXT * pitch_of(lines)
    return tuple(at for at in extended(lines, before, after) if -beyond <= at <= limit + beyond)


def _centred(lattice: Lattice, outputs: Floats, cells: Box) -> Lattice:
    """Gives even lines around those cells, fitted to where the network puts their middles."""
    outputs, lattice = (
        outputs[cells.top : cells.bottom, cells.left : cells.right],
        lattice.part(cells),
    )
    trust, fitted = (1 - _chances(outputs)[..., OUTSIDE]) ** 2 + 1e-6, []
    for axis, lines in enumerate((lattice.xs, lattice.ys)):
        offsets = np.average(outputs[..., GEM + 1 + axis], axis, trust) / OFFSET_UNIT
        middles = (np.array(lines[:-1]) + lines[1:]) / 2 + offsets * pitch_of(lines)
        places = np.arange(len(lines))
        line = np.polyfit(places[:-1] + 0.5, middles, 1, w=np.sqrt(trust.sum(axis)))
        fitted.append(tuple(np.polyval(line, places).tolist()))
    return Lattice(*fitted)


def _best_rectangle(gains: Floats) -> Box:
    """Gives the cells whose gains have the highest sum."""
    rows, columns = gains.shape
    sums = np.zeros((rows + 1, columns + 1))
    sums[1:, 1:] = gains.cumsum(axis=0).cumsum(axis=1)
    best, box = 0.0, Box(0, 0, 0, 0)
    for top in range(rows):
        bands = sums[top + 1 :] - sums[top]
        totals = bands - np.minimum.accumulate(bands, axis=1)
        band, right = divmod(int(totals.argmax()), columns + 1)
        if totals[band, right] > best:
            left = int(bands[band, : right + 1].argmin())
            best, box = totals[band, right], Box(left, top, right, top + band + 1)
    return box
