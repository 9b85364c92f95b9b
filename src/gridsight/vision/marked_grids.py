"""A grid that a person has marked in a picture, in place of those that the finder would give."""

import numpy as np

from gridsight.core.errors import BadInput
from gridsight.core.geometry import Box, Cell
from gridsight.core.screen import Image
from gridsight.core.screenshot import MarkedGrid, Screenshot
from gridsight.vision.features import GEM, OUTSIDE, TILE
from gridsight.vision.finder import find_grids_in_photo
from gridsight.vision.grids import Grid
from gridsight.vision.lattice import Lattice

FEWEST_CELLS, MOST_CELLS = 5, 100
_SMALLEST_TILE = 6


def screenshot_of(image: Image, marked: MarkedGrid | None) -> Screenshot:
    """Gives a picture of a named game, in which the readers find the marked grid and no other."""
    screenshot = Screenshot(image, game_is_named=True)
    if marked:
        screenshot.settle(find_grids_in_photo, [_grid(image, marked)])
    return screenshot


def cells_out_of_view(image: Image, marked: MarkedGrid) -> list[Cell]:
    lattice, whole = Lattice.even(*marked), _whole(image)
    cells = ((x, y) for y in range(marked.rows) for x in range(marked.columns))
    return [cell for cell in cells if not whole.holds(lattice.centre(cell))]


def _whole(image: Image) -> Box:
    return Box(0, 0, image.shape[1], len(image))


def _grid(image: Image, marked: MarkedGrid) -> Grid:
    box, columns, rows = marked
    if not FEWEST_CELLS <= min(columns, rows) <= max(columns, rows) <= MOST_CELLS:
        raise BadInput(f"a marked grid has {FEWEST_CELLS} to {MOST_CELLS} cells a side")
    if min(box.width / columns, box.height / rows) < _SMALLEST_TILE:
        raise BadInput("the tiles would be too small to read; mark a larger box, or fewer cells")
    seen = box.overlap(_whole(image))
    if 2 * seen.width < box.width or 2 * seen.height < box.height:
        raise BadInput("most of that grid lies outside the picture; mark it again")
    chances = np.zeros((rows + 2, columns + 2, 3), np.float32)
    chances[..., OUTSIDE] = 1
    chances[1:-1, 1:-1, [OUTSIDE, TILE, GEM]] = 0, 0.5, 0.5
    return Grid(image, Lattice.even(*marked), chances, np.zeros_like(chances[..., 0]))
