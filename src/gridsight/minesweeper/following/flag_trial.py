"""Finds how a game with no right button takes a flag.

A long press or a tap in the wrong mode opens its cell, so each way is tried on a cell that is
proved safe. A flag comes off again, and a number does not.
"""

from typing import Any

import numpy as np

from gridsight.core.geometry import Cell, Point
from gridsight.core.screen import Image
from gridsight.minesweeper.following.clicker import Clicker, Flagging
from gridsight.minesweeper.position import DIGITS, FLAG, HIDDEN, Position
from gridsight.minesweeper.sight.naming import SURE, Namer
from gridsight.minesweeper.solver.choice import prove
from gridsight.minesweeper.solver.efforts import SAFEST_CELL
from gridsight.minesweeper.solver.kernels.state.board import SAFE
from gridsight.screens.following.follower import Scene
from gridsight.screens.following.gestures import Gestures
from gridsight.screens.following.meanings import Purpose
from gridsight.vision.buttons import find_icons
from gridsight.vision.features import TILE_SIDE
from gridsight.vision.images import cropped, resampled
from gridsight.vision.motion import differ

_MOST_CHANGED = 3
"""A flag may spill over its neighbours."""
_MOST_PRESSES = 3
"""A flag may become a question mark before it comes off."""


class FlagTrial:
    """One way of flagging, on one cell."""

    def __init__(self, way: Flagging, cell: Cell, scene: Scene[Any]) -> None:
        self.way, self.cell = way, cell
        self._index = cell[1] * scene.lattice.columns + cell[0]
        self._board = scene.lattice.tiles(scene.picture, TILE_SIDE)
        self._tiles = [self._board[self._index]]
        self.was_disturbed = False
        """Whether other cells changed too, by a flood or because something covered them."""
        self.flag: Image | None = None
        """The flag's picture, once the way is known to work."""

    def press(self, scene: Scene[Any], clicker: Clicker) -> Gestures:
        return clicker.mark(scene.lattice.centre(self.cell), attempt=1, way=self.way)

    def goes_on(self, scene: Scene[Any], namer: Namer) -> bool:
        """Looks at what the last press did, and says whether another is needed."""
        board = scene.lattice.tiles(scene.picture, TILE_SIDE)
        self._tiles.append(tile := board[self._index])
        self.was_disturbed = differ(board, self._board).sum() > _MOST_CHANGED
        [sign], [confidence] = namer.name(tile[None])
        is_a_number = sign in DIGITS and confidence >= SURE
        if self.was_disturbed or is_a_number or not differ(tile, self._tiles[-2]):
            return False
        if not differ(tile, self._tiles[0]):
            self.flag = self._tiles[1]
            return False
        return len(self._tiles) <= _MOST_PRESSES

    @property
    def opened_the_cell(self) -> bool:
        return bool(differ(self._tiles[-1], self._tiles[0]))


def safe_cell_in(position: Position) -> Cell | None:
    """Gives a proved-safe cell with no flag beside it, where a repeated press cannot chord."""
    safe = prove(position, SAFEST_CELL, chances_wanted=False).covered(SAFE)
    bare = (cell for cell in safe if position[cell] == HIDDEN)
    return next(
        (cell for cell in bare if all(position[by] != FLAG for by in position.neighbours(cell))),
        None,
    )


def find_toggles(scene: Scene[Any], namer: Namer) -> tuple[Point, Point] | None:
    """Finds the buttons that turn a flag mode on and off, by their words or by a flag on one."""
    on = scene.words.buttons(Purpose.FLAG_MODE) or _flag_icons(scene, namer)
    return (on[0], (scene.words.buttons(Purpose.OPEN_MODE) or on)[0]) if on else None


def _flag_icons(scene: Scene[Any], namer: Namer) -> list[Point]:
    icons = find_icons(scene.picture, scene.lattice)
    if not icons:
        return []
    tiles = [resampled(cropped(scene.picture, icon), TILE_SIDE, TILE_SIDE) for icon in icons]
    signs, confidence = namer.name(np.stack(tiles))
    flagged = (signs == FLAG) & (confidence >= SURE)
    return [icon.centre for icon, has_a_flag in zip(icons, flagged, strict=True) if has_a_flag]
