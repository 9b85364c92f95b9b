"""Deals a layout of mines that fits a position, each as likely as any other."""

import random
from typing import Annotated

import numpy as np

from gridsight.core.compiled.dice import BITS, Dice
from gridsight.core.compiled.kernels import entry_kernel
from gridsight.core.compiled.signatures import Elements
from gridsight.core.compiled.structs import Array
from gridsight.core.errors import BadInput
from gridsight.core.geometry import Cell
from gridsight.minesweeper.position import Position
from gridsight.minesweeper.solver.analysis import proved
from gridsight.minesweeper.solver.efforts import SAFEST_CELL
from gridsight.minesweeper.solver.kernels.counting.frontier import list_live_numbers
from gridsight.minesweeper.solver.kernels.counting.probability import count, mines_left
from gridsight.minesweeper.solver.kernels.counting.random_layouts import draw_layout
from gridsight.minesweeper.solver.kernels.state.workspace import Solver


def deal_layout(position: Position, rng: random.Random) -> frozenset[Cell]:
    if position.mines is None:
        raise BadInput("the mine total is needed to deal this position; add --mines")
    solver, dice = proved(position, SAFEST_CELL).solver, Dice.zeroed()
    if not solver.exact:
        raise BadInput("this position has too many layouts to deal from; give a .mbf board")
    dice.state = rng.getrandbits(BITS)
    mined = np.zeros((position.height + 2) * (position.width + 2), np.int8)
    _deal(solver, dice, mined)
    return cells_in(mined, position.width)


def cells_in(marks: Array, width: int) -> frozenset[Cell]:
    """Gives the cells that are marked in an array of the solver's, which has a border."""
    ys, xs = np.divmod(np.flatnonzero(marks), width + 2)
    return frozenset(zip((xs - 1).tolist(), (ys - 1).tolist(), strict=True))


@entry_kernel
def _deal(solver: Solver, dice: Dice, mined: Annotated[Array, Elements("int8")]) -> None:
    list_live_numbers(solver.board, solver.counter.frontier.live)
    count(solver.board, solver.counter, mines_left(solver.board))
    draw_layout(solver.board, solver.counter, dice, mined)
