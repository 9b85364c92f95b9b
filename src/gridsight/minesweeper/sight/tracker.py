"""Follows a game from frame to frame, remembering what was read and what was clicked.

A cell's sign changes only when a click explains it, it matches a template or is at rest, and the
whole position stays possible. Anything else leaves the tracker unsettled, and its owner reads
afresh.
"""

from dataclasses import replace

import numpy as np

from gridsight.core.geometry import Cell
from gridsight.core.screen import Image
from gridsight.minesweeper.position import (
    BLUNDER,
    COVERED,
    DIGITS,
    FLAG,
    HIDDEN,
    MINE,
    QUESTION,
    Position,
)
from gridsight.minesweeper.sight.masks import (
    Mask,
    beside,
    cells_of,
    joined_to,
    mask_of,
    neighbour_counts,
)
from gridsight.minesweeper.sight.naming import EMPTY, SURE, Namer, Signs, among
from gridsight.minesweeper.sight.templates import Templates
from gridsight.minesweeper.sight.tile_classes import NOT_A_TILE
from gridsight.minesweeper.solver.analysis import fits, is_cleared
from gridsight.vision.lattice import Lattice
from gridsight.vision.motion import TileWatcher, differ, shapes

_AT_REST = 0.04
"""Seconds for which a new picture must hold before it is believed."""
_AT_REST_AMONG_PIECES = 0.1
_MINE_AT_REST = 0.15
_FLOOD_LAG = 0.15
"""Seconds for which a blank's neighbours may still be about to open."""
_SAME_SHAPE = 0.995


class Tracker:
    def __init__(
        self,
        position: Position,
        lattice: Lattice,
        frame: Image,
        now: float,
        namer: Namer,
        templates: Templates,
    ) -> None:
        self._namer, self._templates, self._now = namer, templates, now
        self._position, self._shape = position, (position.height, position.width)
        self._signs: Signs = np.array([list(row) for row in position.rows])
        self._unread = mask_of(position.doubtful, position.width, position.height)
        """The cells that the first reading left in doubt."""
        self._watcher = TileWatcher(lattice, frame, now)
        self.frame_shape = frame.shape
        self._resting = self._watcher.tiles.copy()
        self._shapes = shapes(self._resting)
        names = namer.name(self._resting)
        self._seen = np.where(names.confidence >= SURE, names.signs, NOT_A_TILE).reshape(
            self._shape
        )
        self._changed, self._opening, self._marking = np.zeros((3, *self._shape), np.bool_)
        self._unnamed = np.zeros(self._shape, np.bool_)
        """The cells whose new picture has yet to go through the network."""
        self._bared = np.zeros(self._shape, np.bool_)
        """The cells whose picture is no longer like a hidden tile."""
        self.animated = False
        """Set for a game whose pieces fly over the board: only cells that may open are read."""
        self.floods = True
        """Cleared for a game in which a zero does not open its neighbours."""
        self._shape_since, self._flooded_at = np.full((2, *self._shape), -np.inf)
        self._unlearned = (self._signs != HIDDEN) & ~self._unread
        """The cells whose picture is to be kept as a template once it rests."""
        templates.learn_hidden(self._resting[((self._signs == HIDDEN) & ~self._unread).ravel()])
        self.revision = 0
        """Goes up whenever a cell's sign changes."""

    def clicked(self, cell: Cell, opening: bool) -> None:
        (self._opening if opening else self._marking)[cell[1], cell[0]] = True

    def forget_clicks(self) -> None:
        self._opening[:] = self._marking[:] = False

    @property
    def accepted(self) -> Position:
        """Gives the cells as they were last read, whatever is under way."""
        return self._position

    @property
    def resting(self) -> Image:
        """Gives each cell's tile as it was when it was read."""
        return self._resting

    def update(self, frame: Image, now: float) -> None:
        self._now = now
        self._look_at(self._watcher.update(frame, now))
        urgent = self._opening | self._marking | self._in_flood()
        # Among flying pieces the network is worth its time only on a tile that has held its shape.
        hurried = self.animated and urgent.any()
        self._name(self._unnamed & (urgent & (self._shape_since < now) if hurried else True))
        if urgent.any():
            self._accept_changes()
        self._learn_resting_templates()

    @property
    def awaited(self) -> frozenset[Cell]:
        """Gives cells that were clicked, and whose answer has not been read."""
        return cells_of(self._opening | self._marking)

    @property
    def position(self) -> Position:
        return replace(self._position, doubtful=cells_of(self._unread | self._unknown()))

    @property
    def cleared(self) -> Position | None:
        """Gives the position, once every safe cell has been read."""
        position = self._position
        done = position.count(DIGITS) and not position.doubtful and is_cleared(position)
        return position if done else None

    @property
    def settled(self) -> bool:
        return not (self._unknown().any() or (self.disturbed.any() and not self.animated))

    @property
    def disturbed(self) -> Mask:
        """Gives cells that no longer look like what they were read as."""
        expected = np.where(among(self._signs, "0" + HIDDEN), EMPTY, self._signs)
        return self._changed & (self._seen != expected) & ~self._unknown()

    @property
    def still_for(self) -> float:
        return self._now - float(self._watcher.changed_at.max())

    def showing(self, signs: str) -> frozenset[Cell]:
        """Gives covered cells that have come to show one of `signs`."""
        return cells_of(self._changed & among(self._signs, COVERED) & among(self._seen, signs))

    def is_obscured(self) -> bool:
        """Says whether something that is no tile lies over changed cells."""
        return bool((self._changed & among(self._seen, NOT_A_TILE)).any())

    def hit_a_mine(self) -> bool:
        at_rest = self._now - self._shape_since >= _MINE_AT_REST
        return bool(
            (self._opening & self._changed & among(self._seen, MINE + BLUNDER) & at_rest).any()
        )

    def _covered(self) -> Mask:
        return among(self._signs, COVERED) & ~self._unread

    def _in_flood(self) -> Mask:
        """Gives covered cells whose change a click or a blank can explain."""
        sources = self._opening | (self._signs == "0")
        changed = self._covered() & self._changed & ~self._marking
        if self.animated:
            changed &= self._bared | self._opening | beside(self._signs == "0")
        return changed & joined_to(sources, sources | changed)

    def _unknown(self) -> Mask:
        about_to_open = beside(self._now - self._flooded_at < _FLOOD_LAG) & (self._signs == HIDDEN)
        return self._opening | self._marking | self._in_flood() | (about_to_open & self.floods)

    def _look_at(self, indices: np.ndarray) -> None:
        if not len(indices):
            return
        tiles = self._watcher.tiles[indices]
        now_shapes = shapes(tiles)
        self._seen.flat[indices], self._unnamed.flat[indices] = NOT_A_TILE, True
        self._bared.flat[indices] = self._templates.unlike_hidden(tiles)
        self._changed.flat[indices] = differ(tiles, self._resting[indices])
        reshaped = (now_shapes * self._shapes[indices]).sum(axis=1) < _SAME_SHAPE
        self._shape_since.flat[indices[reshaped]] = self._now
        self._shapes[indices[reshaped]] = now_shapes[reshaped]

    def _name(self, cells: Mask) -> None:
        names = self._namer.name(self._watcher.tiles[cells.ravel()])
        self._seen[cells] = np.where(names.confidence >= SURE, names.signs, NOT_A_TILE)
        self._unnamed &= ~cells

    def _known(self, candidates: Mask, signs: Signs) -> Mask:
        known = np.zeros_like(candidates)
        for index in np.flatnonzero(candidates):
            known.flat[index] = self._templates.knows(signs.flat[index], self._watcher.tiles[index])
        return known

    def _accept_changes(self) -> None:
        flood, marked = self._in_flood(), self._marking & self._changed
        glyphs = (flood & among(self._seen, DIGITS)) | (marked & among(self._seen, FLAG + QUESTION))
        glyphs &= self._seen != self._signs
        at_rest = self._now - self._shape_since >= self._rest_needed
        glyphs &= at_rest | self._known(glyphs & ~at_rest, self._seen)
        signs = np.where(glyphs, self._seen, self._signs)
        if self.animated:
            signs = self._with_partial_matches(signs, flood & ~glyphs)
        signs[marked & (self._seen == EMPTY) & self._still()] = HIDDEN
        blanks = self._new_blanks(flood & (self._seen == EMPTY), signs)
        if not (blanks.any() and self._adopt(np.where(blanks, "0", signs))):
            self._adopt(signs)

    def _with_partial_matches(self, signs: Signs, half_shown: Mask) -> Signs:
        matches = np.full_like(signs, "")
        matches[half_shown] = self._templates.match_partly(self._watcher.tiles[half_shown.ravel()])
        matches[(matches == "0") & ~self._may_be_blank(signs)] = ""
        return np.where(matches == "", signs, matches)

    def _may_be_blank(self, signs: Signs) -> Mask:
        """Finds true blanks.

        A pressed tile can look like one, and so can a number that has yet to fade in. Each leaves
        a neighbour as it was.
        """
        if not self.floods:
            return self._opening.copy()
        return ~beside(among(signs, COVERED) & ~self._changed)

    @property
    def _rest_needed(self) -> float:
        return _AT_REST_AMONG_PIECES if self.animated else _AT_REST

    def _still(self) -> Mask:
        return (self._now - self._watcher.changed_at >= self._rest_needed).reshape(self._shape)

    def _has_a_cause(self, blanks: Mask) -> Mask:
        """Finds the cells that a click or a blank could have opened, since nothing else opens
        one."""
        return self._opening | beside(blanks)

    def _new_blanks(self, emptied: Mask, signs: Signs) -> Mask:
        if not emptied.any():
            return emptied
        known = self._known(emptied & self._may_be_blank(signs), np.full_like(signs, "0"))
        # A hidden tile first seen under the pointer has changed too, but nothing opened it.
        sources = (self._opening & emptied) | (signs == "0")
        reached = joined_to(sources, sources | emptied)
        credible = self._bared | (reached & self._still() & (not self.animated))
        leaks = beside(among(signs, COVERED) & ~emptied) | ~credible
        blanks = known | (emptied & ~joined_to(leaks, emptied))
        return blanks & self._has_a_cause(emptied | (signs == "0"))

    def _adopt(self, signs: Signs) -> bool:
        new = signs != self._signs
        position = replace(self._position, rows=tuple(map("".join, signs)))
        if not new.any() or not position.count(DIGITS[1:] + COVERED) or not fits(position):
            return False
        self._position, self._signs = position, signs
        self._resting[new.ravel()] = self._watcher.tiles[new.ravel()]
        self._flooded_at[new & (signs == "0")] = self._now
        for mask in (self._changed, self._opening, self._marking):
            mask[new] = False
        self._unlearned |= new
        self.revision += 1
        return True

    def _learn_resting_templates(self) -> None:
        """Takes templates again once the fade or highlight that outlasted a tile's reading has
        ended."""
        agrees = self._seen == np.where(self._signs == "0", EMPTY, self._signs)
        glyph_at_rest = (self._now - self._shape_since >= self._rest_needed) & (self._signs != "0")
        ready = agrees & (self._unlearned | self._changed) & (self._still() | glyph_at_rest)
        for index in np.flatnonzero(ready & ~self._marking):
            if self._unlearned.flat[index]:
                self._templates.learn(self._signs.flat[index], self._watcher.tiles[index])
            self._resting[index] = self._watcher.tiles[index]
            self._changed.flat[index] = self._unlearned.flat[index] = False

    def is_celebrating(self) -> bool:
        """Says whether the game has wiped its numbers and left just the mines covered, as some
        do on a win before the last numbers can be read."""
        numbered = among(self._signs, DIGITS)
        if self._changed[numbered].sum() <= numbered.sum() / 2 or self.showing(MINE + BLUNDER):
            return False
        intact = self._covered() & (~self._changed | (self._seen == FLAG))
        needs = self._signs.view(np.uint32)[numbered] - ord("0")
        met = (neighbour_counts(intact)[numbered] == needs).all()
        return bool(
            met and intact.sum() == self._position.mines and not self._opening[intact].any()
        )
