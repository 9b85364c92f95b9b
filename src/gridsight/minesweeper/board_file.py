"""What a file holds: a position, and perhaps the mines that lie under it."""

from collections.abc import Sequence
from dataclasses import dataclass

from gridsight.core.errors import BadInput
from gridsight.core.geometry import Cell, cell_name
from gridsight.minesweeper.position import DIGITS, HIDDEN, MINE, Position


@dataclass(frozen=True)
class BoardFile:
    position: Position
    """What a player may see. This is all that the solver is given."""
    layout: frozenset[Cell] | None = None
    """Where the mines are, if the file says."""


def covered_over(rows: Sequence[str]) -> BoardFile:
    """Gives a fresh game, from rows that show every mine and number."""
    shown = Position(tuple(rows))
    if cell := miscounted(shown):
        raise BadInput(
            f"the {shown[cell]} at {cell_name(cell)} does not match the mines around it; correct it"
        )
    mines = frozenset(shown.cells(MINE))
    return BoardFile(Position((HIDDEN * shown.width,) * shown.height, len(mines)), mines)


def miscounted(shown: Position) -> Cell | None:
    """Gives the first number that differs from the count of the mines shown around it."""
    for cell in shown.cells(DIGITS):
        if int(shown[cell]) != sum(shown[other] == MINE for other in shown.neighbours(cell)):
            return cell
    return None
