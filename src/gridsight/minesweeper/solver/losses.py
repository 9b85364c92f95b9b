"""Works back from a lost board to the position in which its last click was made."""

from dataclasses import replace

from gridsight.core.geometry import Cell
from gridsight.minesweeper.position import BLUNDER, FLAG, HIDDEN, MINE, Position


def covered_again(lost: Position) -> Position:
    """Hides the mines that losing has shown."""
    hide = str.maketrans(MINE + BLUNDER, HIDDEN * 2)
    return replace(lost, rows=tuple(row.translate(hide) for row in lost.rows))


def fatal_cells(lost: Position) -> list[Cell]:
    """Gives the cells that may be the mine that was hit. A wrong flag has the same sign."""
    marked = [cell for cell in lost.cells(BLUNDER) if cell not in lost.doubtful]
    if not marked:
        shown = [cell for cell in lost.cells(MINE) if cell not in lost.doubtful]
        return shown if len(shown) == 1 else []
    if len(marked) == 1:
        return marked

    def lacking(number: Cell) -> int:
        return int(lost[number]) - sum(lost[c] in MINE + FLAG for c in lost.neighbours(number))

    def numbers_beside(cell: Cell) -> list[Cell]:
        return [other for other in lost.neighbours(cell) if lost[other].isdigit()]

    possible = [cell for cell in marked if all(lacking(n) > 0 for n in numbers_beside(cell))]
    certain = [
        cell
        for cell in possible
        for number in numbers_beside(cell)
        if lacking(number) == sum(other in possible for other in lost.neighbours(number))
    ]
    return list(dict.fromkeys(certain)) or possible
