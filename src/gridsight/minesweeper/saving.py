"""Writes the files that players exchange: .mine positions and .mbf boards."""

from collections.abc import Sequence

from gridsight.core.errors import BadInput
from gridsight.core.geometry import Cell
from gridsight.minesweeper.position import DIGITS, FLAG, Position
from gridsight.minesweeper.solver.choice import prove
from gridsight.minesweeper.solver.efforts import SAFEST_CELL
from gridsight.minesweeper.solver.kernels.state.board import MINED
from gridsight.minesweeper.solver.losses import covered_again

_LONGEST_SIDE = 255


def position_file(position: Position, suffix: str) -> bytes:
    """Other programs trust a flag in a .mine file, so only those on proved mines are kept."""
    if suffix != ".mine":
        raise BadInput("a position is saved as .mine; give a name that ends so")
    if position.mines is None:
        raise BadInput("a .mine file needs the mine total; give it")
    if position.doubtful:
        raise BadInput("a .mine file cannot mark cells that are in doubt; correct them first")
    proofs = prove(covered_again(position), SAFEST_CELL, chances_wanted=False)

    def sign_at(cell: Cell) -> str:
        is_kept = position[cell] in DIGITS or (
            position[cell] == FLAG and proofs.known(cell) == MINED
        )
        return position[cell] if is_kept else "H"

    rows = ("".join(sign_at((x, y)) for x in range(position.width)) for y in range(position.height))
    return "\n".join([f"{position.width}x{position.height}x{position.mines}", *rows, ""]).encode()


def layout_file(width: int, height: int, mines: Sequence[Cell]) -> bytes:
    if max(width, height) > _LONGEST_SIDE:
        raise BadInput(f"an .mbf file holds at most {_LONGEST_SIDE} cells a side; save it as .json")
    return bytes(
        [width, height, *len(mines).to_bytes(2), *(part for cell in mines for part in cell)]
    )
