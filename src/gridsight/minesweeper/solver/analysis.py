"""Runs the compiled solver on a position, and holds what it found."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsight.core.geometry import Cell, cell_name
from gridsight.core.kernels import announcing_compilation
from gridsight.minesweeper.position import (
    COVERED,
    DIGITS,
    ImpossiblePosition,
    Position,
    neighbours,
)
from gridsight.minesweeper.solver import board as codes
from gridsight.minesweeper.solver import decide as compiled
from gridsight.minesweeper.solver.board import Board, Floats, Ints

EXACT_BUDGET = 4_000_000
"""Edges in the graph of fillings, past which chances are estimated."""

STRATEGIES = {
    codes.NO_MOVE: "none",
    codes.SINGLE_CELL: "single-cell",
    codes.GROUPS: "constraints",
    codes.COUNTING: "probability",
    codes.GUESS: "guess",
    codes.FIRST_CLICK: "first-click",
}

_TILE_CODES = np.full(128, codes.UNREAD_TILE, np.uint8)
_TILE_CODES[list(DIGITS.encode())] = range(len(DIGITS))
_TILE_CODES[list(COVERED.encode())] = codes.HIDDEN_TILE


class Proof(NamedTuple):
    layer: int
    rule: int
    step: int
    first_number: int
    second_number: int


@dataclass(frozen=True, eq=False)
class Analysis:
    position: Position
    board: Board
    chances: Floats
    """By row and column."""
    exact: bool
    layer: int
    best: Cell | None

    @property
    def strategy(self) -> str:
        return STRATEGIES[self.layer]

    @property
    def confidence(self) -> float:
        """The chance that `best` is safe; 0 if there is no move."""
        if self.best is None:
            return 0.0
        if self.layer != codes.GUESS:
            return 1.0
        return min(1 - self.chance(self.best), float(np.nextafter(1, 0)))

    def chance(self, cell: Cell) -> float:
        return float(self.chances[cell[1], cell[0]])

    def index(self, cell: Cell) -> int:
        return cell[1] * self.position.width + cell[0]

    def cell(self, index: int) -> Cell:
        return index % self.position.width, index // self.position.width

    def known(self, cell: Cell) -> int:
        return int(self.board.known[self.index(cell)])

    def proof(self, cell: Cell) -> Proof:
        return Proof(*self.board.proof[self.index(cell)].tolist())

    def covered(self, known: int) -> list[Cell]:
        """The playable cells that are SAFE, MINED or UNDECIDED, in the order of their proofs."""
        board = self.board
        found = np.flatnonzero((board.known == known) & (board.tiles == codes.HIDDEN_TILE))
        found = found[np.argsort(board.proof[found, codes.STEP], kind="stable")]
        return [self.cell(index) for index in found.tolist()]


@lru_cache(maxsize=4)
def analyse(position: Position, budget: int = EXACT_BUDGET) -> Analysis:
    """Raises `ImpossiblePosition` if no layout fits. Sight and the player share the result."""
    load_solver()
    board, chances = board_of(position), np.zeros(position.width * position.height)
    outcome, layer, index = compiled.decide(
        board, position.first_click == "opening", budget, chances
    )
    cell = (index % position.width, index // position.width)
    if outcome > compiled.ESTIMATED:
        raise _conflict(position, outcome, cell)
    by_rows = chances.reshape(position.height, position.width)
    best = None if index == codes.NO_CELL else cell
    return Analysis(position, board, by_rows, outcome == compiled.EXACT, layer, best)


def fits(position: Position) -> bool:
    try:
        analyse(position)
    except ImpossiblePosition:
        return False
    return True


@cache
def load_solver() -> None:
    """Loads the kernels, compiling them if this machine has not yet."""
    with announcing_compilation("the solver"):
        compiled.decide(board_of(Position((".",))), False, 1, np.zeros(1))


def board_of(position: Position) -> Board:
    width, height = position.width, position.height
    tiles: NDArray[np.uint8] = _TILE_CODES[np.frombuffer("".join(position.rows).encode(), np.uint8)]
    for x, y in position.doubtful:
        tiles[y * width + x] = codes.UNREAD_TILE
    known, need, room, in_total_proof = np.zeros((4, width * height), np.int32)
    return Board(
        width=width,
        height=height,
        total=codes.UNKNOWN_TOTAL if position.mines is None else int(position.mines),
        tiles=tiles,
        around=_neighbour_table(width, height),
        known=known,
        need=need,
        room=room,
        proof=np.zeros((width * height, codes.PROOF_COLUMNS), np.int32),
        in_total_proof=in_total_proof,
        steps=np.zeros(1, np.int32),
    )


@lru_cache(maxsize=16)
def _neighbour_table(width: int, height: int) -> Ints:
    table = np.full((width * height, 8), codes.NO_CELL, np.int32)
    for index, row in enumerate(table):
        around = neighbours((index % width, index // width), width, height)
        row[: len(around)] = [y * width + x for x, y in around]
    return table


def _conflict(position: Position, outcome: int, cell: Cell) -> ImpossiblePosition:
    if outcome == compiled.NUMBER_CONFLICT and position.mines is None:
        return ImpossiblePosition(
            cell,
            f"the {position[cell]} at {cell_name(cell)} cannot be met together with the cells "
            "around it; check them for a wrong number or a blank written as hidden",
        )
    if position.mines is not None:
        # Raises if the numbers clash whatever the total, which is the truer cause.
        analyse(replace(position, mines=None))
    if outcome != compiled.NUMBER_CONFLICT:
        cell = next(position.cells(DIGITS[1:]), None) or next(position.cells(DIGITS), (0, 0))
    need = {compiled.TOTAL_TOO_HIGH: "leave no room for"}.get(outcome, "cannot be met with")
    total = f"{position.mines} mine{'' if position.mines == 1 else 's'}"
    return ImpossiblePosition(
        cell,
        f"the {position[cell]} at {cell_name(cell)} and the other numbers {need} "
        f"{total} in all; correct the total or the numbers",
    )
