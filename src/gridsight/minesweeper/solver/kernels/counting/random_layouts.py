"""Draws layouts of mines from a finished count, each as likely as any other."""

from gridsight.core.compiled.dice import Dice, below, fraction
from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array
from gridsight.minesweeper.solver.kernels.counting.fillings import MINES, SOURCE, TARGET
from gridsight.minesweeper.solver.kernels.counting.frontier import OFF_FRONTIER, Frontier, box_size
from gridsight.minesweeper.solver.kernels.counting.probability import (
    TIE,
    Counter,
    mines_left,
    placings,
)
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
    fillings, chosen, seen = counter.fillings, 0, 0.0
    for edge in range(fillings.first_edge[box], fillings.first_edge[box + 1]):
        if fillings.edges[edge, SOURCE] == node:
            weight = _weight_of(counter, box, edge, placed)
            seen += weight
            if weight > 0 and fraction(dice) * seen < weight:
                chosen = edge
    return chosen


@kernel
def _weight_of(counter: Counter, box: int, edge: int, placed: int) -> float:
    fillings = counter.fillings
    target, mines = fillings.edges[edge, TARGET], fillings.edges[edge, MINES]
    index = counter.start[target] + placed + mines - fillings.fewest[target]
    return float(
        counter.finishes[index] * placings(counter, box_size(counter.frontier, box), mines)
    )


@kernel
def draw_layout(board: Board, counter: Counter, dice: Dice, mined: Array) -> None:
    for cell in range(board.end):
        mined[cell] = board.known[cell] == MINED
    _fill_interior(board, counter, dice, mined, draw_frontier(counter, dice, mined))


@kernel
def move_layout(board: Board, before: Counter, after: Counter, dice: Dice, mined: Array) -> None:
    """Turns a random layout of one count into a random layout of another with the same boxes.

    Each box keeps its mines as often as the new chances allow, so that games played from the two
    layouts stay alike. This is a maximal coupling.
    """
    frontier = after.frontier
    old_node = old_placed = node = placed = 0
    for box in range(1, frontier.boxes + 1):
        had = 0
        for index in range(frontier.first_cell[box], frontier.first_cell[box + 1]):
            had += mined[frontier.cells[index]]
        old_chance, old_target = _step(before, box, old_node, old_placed, had)
        mines, seen = had, 0.0
        if fraction(dice) * old_chance >= _step(after, box, node, placed, had)[0]:
            for other in range(box_size(frontier, box) + 1):
                chance = _step(after, box, node, placed, other)[0]
                excess = chance - _step(before, box, old_node, old_placed, other)[0]
                excess = max(excess, TIE * chance)
                seen += excess
                if fraction(dice) * seen < excess:
                    mines = other
        _change_box(frontier, box, dice, mined, mines - had)
        node, placed = _step(after, box, node, placed, mines)[1], placed + mines
        old_node, old_placed = old_target, old_placed + had
    _fill_interior(board, after, dice, mined, placed)


@kernel
def _step(counter: Counter, box: int, node: int, placed: int, mines: int) -> tuple[float, int]:
    """Gives the chance that a path through `node` puts that many in the box, and where it leads."""
    edges, first_edge = counter.fillings.edges, counter.fillings.first_edge
    its_weight, every_weight, target = 0.0, 0.0, 0
    for edge in range(first_edge[box], first_edge[box + 1]):
        if edges[edge, SOURCE] == node:
            weight = _weight_of(counter, box, edge, placed)
            every_weight += weight
            if edges[edge, MINES] == mines:
                its_weight, target = weight, edges[edge, TARGET]
    return its_weight / every_weight, target


@kernel
def _change_box(frontier: Frontier, box: int, dice: Dice, mined: Array, more: int) -> None:
    adding, changes = more > 0, abs(more)
    while changes:
        cell = frontier.cells[frontier.first_cell[box] + below(dice, box_size(frontier, box))]
        if mined[cell] != adding:
            mined[cell] = adding
            changes -= 1


@kernel
def _fill_interior(board: Board, counter: Counter, dice: Dice, mined: Array, placed: int) -> None:
    """Changes as few cells as it can. They must already be empty or evenly random."""
    wanted, present = mines_left(board) - placed, 0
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
