"""Settles a board's outer rows and columns, once its kinds of gem are known."""

import numpy as np

from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.match3.levels import SHORTEST_SIDE
from gridsight.match3.position import MAX_SIDE
from gridsight.match3.sight.grids import GEMS
from gridsight.match3.sight.kinds import Kinds
from gridsight.match3.sight.sighting import sight
from gridsight.vision.finder import tile_scores
from gridsight.vision.lattice import Lattice
from gridsight.vision.snapping import extended

_FEWEST_GEMS = 2
_WHOLLY = 0.85


def fitted_to_gems(image: Image, rough: Lattice, kinds: Kinds) -> Lattice | None:
    """An ornament beside the board holds none of its gems, and a half-covered row holds some.

    None if the result has no board's size.
    """
    wider = Lattice(extended(rough.xs, 1, 1), extended(rough.ys, 1, 1))
    seen, cells = (
        sight(image, wider),
        tile_scores(image, wider, GEMS) > 0.5,
    )
    gems = np.isin(kinds.signs(seen), list(kinds.letters)) & kinds.repeats.ordinary(seen)
    gems = gems.reshape(cells.shape) & cells

    def margin(turns: int) -> int:
        """Lines of `wider` that are not the board's, on one side."""
        held, likely = (np.rot90(each, turns)[:2, 1:-1] for each in (gems, cells))
        if held[0].sum() >= _FEWEST_GEMS:
            return 0
        return 1 if held[1].sum() >= _FEWEST_GEMS or likely[1].mean() > _WHOLLY else 2

    top, right, bottom, left = map(margin, range(4))
    box = Box(left, top, wider.columns - right, wider.rows - bottom)
    sized = min(box.width, box.height) >= SHORTEST_SIDE and max(box.width, box.height) <= MAX_SIDE
    return wider.part(box) if sized else None
