"""How one reading of a board bears on the next, and what it says of the game's end."""

from dataclasses import replace

import numpy as np

from gridsight.core.geometry import Cell, cell_name
from gridsight.minesweeper.following.changes import signs_of
from gridsight.minesweeper.position import COVERED, DIGITS, HIDDEN, Position
from gridsight.minesweeper.sight.counter import with_total
from gridsight.minesweeper.sight.masks import beside, joined_to, neighbour_counts
from gridsight.minesweeper.sight.naming import among
from gridsight.minesweeper.solver.choice import prove
from gridsight.minesweeper.solver.efforts import SAFEST_CELL
from gridsight.minesweeper.solver.kernels.state.board import MINED
from gridsight.screens.following.follower import Unreadable

_FEW_MISREAD = 0.2


def keeps_the_numbers(before: Position, after: Position) -> bool:
    """Says whether `after` can be the same game, later."""
    if (before.width, before.height) != (after.width, after.height):
        return False
    numbers = set(before.cells(DIGITS)) - before.doubtful - after.doubtful
    return all(after[cell] == before[cell] for cell in numbers)


def is_the_same_game(before: Position, after: Position, at_rest: bool) -> bool:
    """Says whether `after` is the same game, though a few numbers were misread as they came."""
    if keeps_the_numbers(before, after):
        return True
    numbers = set(before.cells(DIGITS))
    if not at_rest or any(not after.holds(cell) or after[cell] in COVERED for cell in numbers):
        return False
    return sum(after[cell] != before[cell] for cell in numbers) <= _FEW_MISREAD * len(numbers)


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
