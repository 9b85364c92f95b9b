"""Draws layouts of mines from a finished count, each as likely as any other."""

from gridsight.core.compiled.dice import Dice, below, fraction
from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array
from gridsight.minesweeper.solver.kernels.counting.fillings import MINES, SOURCE, TARGET
from gridsight.minesweeper.solver.kernels.counting.frontier import OFF_FRONTIER, box_size
from gridsight.minesweeper.solver.kernels.counting.probability import Counter, mines_left, placings
from gridsight.minesweeper.solver.kernels.state.board import MINED, UNDECIDED, Board


@kernel
def draw_frontier(counter: Counter, dice: Dice, mined: Array) -> int:
    """Walks one path through the graph. Writes the frontier's cells, and gives their mines."""
    frontier, edges = counter.frontier, counter.fillings.edges
    node = placed = 0
    for box in range(1, frontier.boxes + 1):
        edge = _draw_edge(counter, dice, box, node, placed)
        node, mines = edges[edge, TARGET], edges[edge, MINES]
        placed += mines
        end = frontier.first_cell[box + 1]
        for index in range(frontier.first_cell[box], end):
            mined[frontier.cells[index]] = below(dice, end - index) < mines
            mines -= mined[frontier.cells[index]]
    return placed


@kernel
def _draw_edge(counter: Counter, dice: Dice, box: int, node: int, placed: int) -> int:
    fillings, size = counter.fillings, box_size(counter.frontier, box)
    chosen, seen = 0, 0.0
    for edge in range(fillings.first_edge[box], fillings.first_edge[box + 1]):
        if fillings.edges[edge, SOURCE] == node:
            target, mines = fillings.edges[edge, TARGET], fillings.edges[edge, MINES]
            index = counter.start[target] + placed + mines - fillings.fewest[target]
            weight = counter.finishes[index] * placings(counter, size, mines)
            seen += weight
            if weight > 0 and fraction(dice) * seen < weight:
                chosen = edge
    return chosen


@kernel
def draw_layout(board: Board, counter: Counter, dice: Dice, mined: Array) -> None:
    for cell in range(board.end):
        mined[cell] = board.known[cell] == MINED
    redraw_layout(board, counter, dice, mined)


@kernel
def redraw_layout(board: Board, counter: Counter, dice: Dice, mined: Array) -> None:
    """Draws every undecided cell. Off the frontier it changes as few as it can, so that games
    played from two layouts stay alike; those cells must already be empty or evenly random."""
    wanted = mines_left(board) - draw_frontier(counter, dice, mined)
    present = 0
    for cell in range(board.end):
        present += _is_interior(board, counter, cell) and mined[cell]
    adding, changes = wanted > present, abs(wanted - present)
    while changes:
        cell = below(dice, board.end)
        if _is_interior(board, counter, cell) and mined[cell] != adding:
            mined[cell] = adding
            changes -= 1


@kernel
def _is_interior(board: Board, counter: Counter, cell: int) -> bool:
    return bool(board.known[cell] == UNDECIDED and counter.frontier.box_of[cell] == OFF_FRONTIER)
