"""What a run has learned of a game's look, and how one reading of a board bears on the next."""

from dataclasses import replace
from typing import Any

import numpy as np

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Cell, cell_name
from gridsight.minesweeper.following.changes import Before, Changes, signs_of
from gridsight.minesweeper.following.fresh import fresh_position
from gridsight.minesweeper.following.lessons import Lessons
from gridsight.minesweeper.position import COVERED, DIGITS, HIDDEN, Position
from gridsight.minesweeper.sight.counter import with_total
from gridsight.minesweeper.sight.masks import beside, joined_to, mask_of, neighbour_counts
from gridsight.minesweeper.sight.naming import Namer, among
from gridsight.minesweeper.sight.reader import reread
from gridsight.minesweeper.sight.templates import Templates
from gridsight.minesweeper.sight.tracker import Tracker
from gridsight.minesweeper.solver.choice import prove
from gridsight.minesweeper.solver.efforts import SAFEST_CELL
from gridsight.minesweeper.solver.kernels.state.board import MINED
from gridsight.screens.following.follower import Scene, Unreadable
from gridsight.vision.features import TILE_SIDE


class Memory:
    """What a run has learned of how its game looks and behaves."""

    def __init__(self) -> None:
        self.lessons, self.templates, self.network = Lessons(), Templates(), Namer()
        self.animated, self.floods = False, True

    def read_afresh(self, scene: Scene[Any], just_found: bool = False) -> Position:
        """Reads a scene with no memory of this game. The position has no total."""
        frame, lattice = scene.frame, scene.lattice_in_frame
        if position := fresh_position(frame, lattice):
            recalled = self.lessons.recall(lattice.tiles(frame, TILE_SIDE))
            # Later on, a sameness of other tiles may be a card or a blank screen.
            if just_found or (recalled == HIDDEN).mean() > 0.5:
                return position
        try:
            return reread(frame, lattice, Namer(self.network.profile, self.lessons.profile), None)
        except NoBoard as problem:
            raise Unreadable(*problem.args) from None

    def learn(self, scene: Scene[Any], position: Position, but: set[Cell]) -> None:
        """Learns the tiles of a position that was read at rest."""
        if scene.at_rest:
            tiles = scene.lattice_in_frame.tiles(scene.frame, TILE_SIDE)
            read = ~mask_of(position.doubtful | but, position.width, position.height).ravel()
            self.lessons.learn(tiles[read], signs_of(position).ravel()[read])

    def tracker_for(self, scene: Scene[Any], position: Position) -> Tracker:
        namer, lattice = self.lessons.namer(self.network), scene.lattice_in_frame
        tracker = Tracker(position, lattice, scene.frame, scene.now, namer, self.templates)
        tracker.animated, tracker.floods = self.animated, self.floods
        return tracker

    def changes_since(self, before: Before, scene: Scene[Any]) -> Changes:
        return Changes(before, scene.frame, scene.lattice_in_frame, self.network, self.lessons)


def keeps_the_numbers(before: Position, after: Position) -> bool:
    """Says whether `after` can be the same game, later."""
    if (before.width, before.height) != (after.width, after.height):
        return False
    numbers = set(before.cells(DIGITS)) - before.doubtful - after.doubtful
    return all(after[cell] == before[cell] for cell in numbers)


def without_pressed_tiles(before: Position, reading: Position) -> Position:
    """Mends a fresh reading of a game, in which a pressed or lit tile may pass for a zero.

    A run of zeros has no hidden cell beside it, and brings new numbers with it.
    """
    signs, old = signs_of(reading), signs_of(before)
    blanks = (signs == "0") & among(old, COVERED)
    pressed = joined_to(beside(signs == HIDDEN, diagonal=False), blanks)
    alone = blanks & ~joined_to(beside(among(signs, DIGITS[1:]) & among(old, COVERED)), blanks)
    signs[pressed & alone] = HIDDEN
    unsure = {(x, y) for y, x in np.argwhere(alone & ~pressed).tolist()}
    return replace(reading, rows=tuple(map("".join, signs)), doubtful=reading.doubtful | unsure)


def with_total_of(before: Position, reading: Position) -> Position:
    return with_total(replace(reading, start=before.start), before.mines, before.mines_assumed)


def require_no_doubt(position: Position) -> None:
    if position.doubtful:
        raise Unreadable(f"the tile at {cell_name(min(position.doubtful))} cannot be read")


def only_mines_are_left(position: Position) -> bool:
    """Says whether every covered cell beside a number must be a mine, as when a game is won."""
    signs = signs_of(position)
    numbered, covered = among(signs, DIGITS), among(signs, COVERED)
    room = neighbour_counts(covered)[numbered]
    return bool(numbered.any() and (room == signs[numbered].astype(int)).all())


def holds_a_proved_mine(position: Position, cells: list[Cell]) -> bool:
    known = prove(position, SAFEST_CELL, chances_wanted=False).known
    return any(position[cell] in COVERED and known(cell) == MINED for cell in cells)
