"""Runs the compiled solver on a position, and holds what it found."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from gridsight.core.compiled.structs import Array
from gridsight.core.geometry import Cell, cell_name
from gridsight.minesweeper.position import COVERED, DIGITS, ImpossiblePosition, Position
from gridsight.minesweeper.solver.efforts import EFFORTS, SAFEST_CELL, Effort
from gridsight.minesweeper.solver.kernels.counting.fillings import UNFILLABLE
from gridsight.minesweeper.solver.kernels.counting.probability import COUNTED, TOO_MANY_MINES
from gridsight.minesweeper.solver.kernels.deduction import STEP
from gridsight.minesweeper.solver.kernels.guessing import choose
from gridsight.minesweeper.solver.kernels.proving import prove_position
from gridsight.minesweeper.solver.kernels.state.board import (
    HIDDEN_TILE,
    SAFE,
    UNKNOWN_TOTAL,
    UNREAD_TILE,
)
from gridsight.minesweeper.solver.kernels.state.workspace import Pick, Workspace, workspace_at
from gridsight.minesweeper.solver.strategies import GUESS, STRATEGIES

_TILE_CODES = bytes(
    DIGITS.index(sign) if sign in DIGITS else HIDDEN_TILE if sign in COVERED else UNREAD_TILE
    for sign in map(chr, range(256))
)
_NEARLY_ONE = float(np.nextafter(1, 0))


class Proof(NamedTuple):
    layer: int
    rule: int
    step: int
    first_number: int
    second_number: int


@dataclass(frozen=True, eq=False)
class Analysis:
    """Holds what the kernels found. Its arrays are indexed on a grid with a border."""

    position: Position
    effort: Effort
    tiles: Array
    knowledge: Array
    need: Array
    proofs: Array
    in_total_proof: Array
    chances: Array
    error: float
    """The error of the chances, which is 0 if they are exact."""
    has_chances: bool
    """False if they were not wanted, and would have had to be sampled."""
    pick: Pick

    @property
    def exact(self) -> bool:
        return not self.error

    @property
    def layer(self) -> int:
        return self.pick.layer

    @property
    def best(self) -> Cell | None:
        return self.cell(self.pick.cell) if self.pick.cell else None

    @property
    def strategy(self) -> str:
        return STRATEGIES[self.layer]

    @property
    def confidence(self) -> float:
        """Gives the chance that `best` is safe; 0 if there is no move."""
        if self.best is None:
            return 0.0
        return min(1 - self.chance(self.best), _NEARLY_ONE) if self.layer >= GUESS else 1.0

    @property
    def stride(self) -> int:
        return self.position.width + 2

    def chance(self, cell: Cell) -> float:
        return float(self.chances[self.index(cell)])

    def index(self, cell: Cell) -> int:
        return (cell[1] + 1) * self.stride + cell[0] + 1

    def cell(self, index: int) -> Cell:
        y, x = divmod(index, self.stride)
        return x - 1, y - 1

    def known(self, cell: Cell) -> int:
        return int(self.knowledge[self.index(cell)])

    def proof(self, cell: Cell) -> Proof:
        return Proof(*self.proofs[self.index(cell)].tolist())

    def covered(self, known: int) -> list[Cell]:
        """Gives the playable cells that are SAFE, MINED or UNDECIDED, in the order of their
        proofs."""
        found = np.flatnonzero((self.knowledge == known) & (self.tiles == HIDDEN_TILE))
        ys, xs = np.divmod(found[np.argsort(self.proofs[found, STEP], kind="stable")], self.stride)
        return list(zip((xs - 1).tolist(), (ys - 1).tolist(), strict=True))


def analyse(
    position: Position, effort: Effort = EFFORTS["normal"], chances_wanted: bool = True
) -> Analysis:
    """Finds the proofs, the chances and the best move, or raises `ImpossiblePosition`."""
    space = proved(position, effort)
    end = (position.width + 2) * (position.height + 2)
    has_chances = choose(space.solver, position.first_click == "opening", True, chances_wanted)
    return Analysis(
        position,
        effort,
        tiles=space.tiles[:end].copy(),
        knowledge=space.known[:end].copy(),
        need=space.need[:end].copy(),
        proofs=space.proofs[:end].copy(),
        in_total_proof=space.in_total_proof[:end].copy(),
        chances=space.chances[:end].copy(),
        error=float(space.error[0]) if has_chances else 1.0,
        has_chances=has_chances,
        pick=space.pick(),
    )


@lru_cache(maxsize=1)
def without_total(analysis: Analysis) -> Analysis:
    """Gives what the numbers alone prove."""
    if analysis.position.mines is None:
        return analysis
    return analyse(replace(analysis.position, mines=None), analysis.effort, chances_wanted=False)


def chances_in(position: Position) -> Array:
    """Gives each cell's chance of a mine, by row and column, with no move chosen."""
    space, stride = proved(position, SAFEST_CELL), position.width + 2
    choose(space.solver, False, False, True)
    return space.chances[: stride * (position.height + 2)].reshape(-1, stride)[1:-1, 1:-1].copy()


def proved(position: Position, effort: Effort) -> Workspace:
    """Proves all that can be, in this thread's workspace, or raises if no layout fits."""
    space = workspace_at(effort)
    if (outcome := _prove(space, position)) != COUNTED:
        y, x = divmod(space.solver.culprit, position.width + 2)
        raise _conflict(position, outcome, (x - 1, y - 1))
    return space


@lru_cache(maxsize=8)
def fits(position: Position) -> bool:
    return _prove(workspace_at(SAFEST_CELL), position) == COUNTED


@lru_cache(maxsize=2)
def is_cleared(position: Position) -> bool:
    """Says whether every covered cell must be a mine."""
    space = proved(position, SAFEST_CELL)
    end = (position.width + 2) * (position.height + 2)
    return not space.solver.board.undecided and SAFE not in space.known[:end]


@cache
def load_solver() -> None:
    """Loads the kernels now, so that a game's first move does not wait for them."""
    chances_in(Position((".",)))


def _prove(space: Workspace, position: Position) -> int:
    codes = bytearray("".join(position.rows).encode().translate(_TILE_CODES))
    tiles = np.frombuffer(codes, np.uint8).reshape(position.height, position.width)
    for x, y in position.doubtful:
        tiles[y, x] = UNREAD_TILE
    total = UNKNOWN_TOTAL if position.mines is None else int(position.mines)
    return prove_position(space.solver, tiles, total)


def _conflict(position: Position, outcome: int, cell: Cell) -> ImpossiblePosition:
    if outcome == UNFILLABLE and position.mines is None:
        return ImpossiblePosition(
            cell,
            f"the {position[cell]} at {cell_name(cell)} cannot be met together with the cells "
            "around it; check them for a wrong number or a blank written as hidden",
        )
    if position.mines is not None:
        # Raises if the numbers clash whatever the total, which is the truer cause.
        proved(replace(position, mines=None), SAFEST_CELL)
    if outcome != UNFILLABLE:
        cell = next(position.cells(DIGITS[1:]), None) or next(position.cells(DIGITS), (0, 0))
    need = "leave no room for" if outcome == TOO_MANY_MINES else "cannot be met with"
    total = f"{position.mines} mine{'' if position.mines == 1 else 's'}"
    return ImpossiblePosition(
        cell,
        f"the {position[cell]} at {cell_name(cell)} and the other numbers {need} "
        f"{total} in all; correct the total or the numbers",
    )
