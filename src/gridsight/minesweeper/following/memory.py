"""What a run has learned of how its game looks and behaves."""

from typing import Any

import numpy as np

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Cell
from gridsight.core.screen import Image
from gridsight.minesweeper.following.changes import Before, Changes, signs_of
from gridsight.minesweeper.following.fresh import fresh_position
from gridsight.minesweeper.following.lessons import Lessons
from gridsight.minesweeper.position import DIGITS, HIDDEN, Position
from gridsight.minesweeper.sight.masks import beside, mask_of
from gridsight.minesweeper.sight.naming import Namer
from gridsight.minesweeper.sight.reader import Candidate, reread
from gridsight.minesweeper.sight.templates import Templates
from gridsight.minesweeper.sight.tile_classes import START, TILE_CLASSES
from gridsight.minesweeper.sight.tracker import Tracker
from gridsight.screens.following.follower import Scene, Unreadable
from gridsight.vision.features import TILE_SIDE

_SAME_COLOUR, _LEAST_CONTRAST = 12, 0.5


def _is_as_found(tiles: Image, board: Candidate) -> bool:
    """Says whether tiles are still those of a board that had no number when it was found."""
    found = board.lattice.tiles(board.grid.image, TILE_SIDE)
    if board.position.count(DIGITS) or found.shape != tiles.shape:
        return False
    colours = np.abs(tiles.mean(axis=(1, 2)) - found.mean(axis=(1, 2))).max(axis=1)
    now, then = (np.median(each.std(axis=(1, 2))) for each in (tiles, found))
    return bool(np.median(colours) < _SAME_COLOUR and now >= _LEAST_CONTRAST * then)


class Memory:
    def __init__(self) -> None:
        self.lessons, self.templates, self.network = Lessons(), Templates(), Namer()
        self.animated, self.floods = False, True
        self._board: object = None
        """The board that was last read, as it was found."""

    def read_afresh(self, scene: Scene[Any]) -> Position:
        """Reads a scene with no memory of this game. The position has no total."""
        frame, lattice = scene.frame, scene.lattice_in_frame
        # Unless it has just been found as a board, a sameness of unknown tiles may be a card.
        tiles = lattice.tiles(frame, TILE_SIDE)
        recalled = self.lessons.recall(tiles).reshape(lattice.rows, lattice.columns)
        is_pressed = self.floods and ((recalled == "0") & beside(recalled == HIDDEN)).any()
        learned = self.lessons.profile_without_zeros if is_pressed else self.lessons.profile
        may_be_fresh = (recalled == HIDDEN).mean() > 0.5 or (
            scene.board is not self._board and _is_as_found(tiles, scene.board)
        )
        if may_be_fresh and (position := fresh_position(frame, lattice)):
            return position
        try:
            position = reread(frame, lattice, Namer(self.network.profile, learned), None)
        except NoBoard as problem:
            raise Unreadable(*problem.args) from None
        if not (may_be_fresh or position.count(DIGITS) or position.is_lost):
            raise Unreadable("something lies over the board; uncover it")
        return position

    def learn(self, scene: Scene[Any], position: Position, but: set[Cell]) -> None:
        """Learns the tiles of a position that was read at rest."""
        self._board = scene.board
        if scene.at_rest:
            tiles = scene.lattice_in_frame.tiles(scene.frame, TILE_SIDE)
            read = ~mask_of(position.doubtful | but, position.width, position.height).ravel()
            # A start mark that was learned as a hidden tile would be missed in the next game.
            read &= self.network.chances(tiles)[:, TILE_CLASSES.index(START)] < 0.5
            self.lessons.learn(tiles[read], signs_of(position).ravel()[read])

    def tracker_for(self, scene: Scene[Any], position: Position) -> Tracker:
        namer, lattice = self.lessons.namer(self.network), scene.lattice_in_frame
        tracker = Tracker(position, lattice, scene.frame, scene.now, namer, self.templates)
        tracker.animated, tracker.floods = self.animated, self.floods
        return tracker

    def changes_since(self, before: Before, scene: Scene[Any]) -> Changes:
        return Changes(before, scene.frame, scene.lattice_in_frame, self.network, self.lessons)
