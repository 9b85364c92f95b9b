"""The cell to open when none is proved safe."""

from gridsight.core.kernels import kernel
from gridsight.minesweeper.solver.board import HIDDEN_TILE, NO_CELL, UNDECIDED, Board, Floats

TIE = 1e-9
"""Chances closer than this differ only by rounding."""


@kernel
def first_cell(board: Board, opens_a_zero: bool) -> int:
    """A corner is likeliest to open an area. If any cell will, one further in opens more."""
    if not opens_a_zero:
        return 0
    inset = 3 if max(board.width, board.height) > 16 else 2
    return min(inset, board.height // 2) * board.width + min(inset, board.width // 2)


@kernel
def safest_cell(board: Board, chances: Floats) -> int:
    """Ties go to the fewest hidden neighbours: such a cell is likeliest to prove another."""
    best = NO_CELL
    for cell in range(len(chances)):
        if board.known[cell] != UNDECIDED or board.tiles[cell] != HIDDEN_TILE:
            continue
        if best == NO_CELL or _is_better(board, chances, cell, best):
            best = cell
    return best


@kernel
def _is_better(board: Board, chances: Floats, cell: int, other: int) -> bool:
    if abs(chances[cell] - chances[other]) > TIE:
        return bool(chances[cell] < chances[other])
    return _crowding(board, cell) < _crowding(board, other)


@kernel
def _crowding(board: Board, cell: int) -> int:
    """Hidden neighbours that are not proved mines. With none the cell tells nothing: last."""
    return int(board.room[cell]) or 9
