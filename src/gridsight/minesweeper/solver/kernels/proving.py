"""Runs the layers that prove cells, in order."""

from typing import Annotated

from gridsight.core.compiled.bits import count_bits
from gridsight.core.compiled.kernels import entry_kernel, kernel
from gridsight.core.compiled.signatures import Elements
from gridsight.core.compiled.structs import Array
from gridsight.minesweeper.solver.kernels.counting.components import count_alone, list_components
from gridsight.minesweeper.solver.kernels.counting.fillings import TOO_WIDE, UNFILLABLE
from gridsight.minesweeper.solver.kernels.counting.frontier import OFF_FRONTIER, list_live_numbers
from gridsight.minesweeper.solver.kernels.counting.probability import (
    COUNTED,
    count,
    mines_left,
    undecided_chance,
)
from gridsight.minesweeper.solver.kernels.deduction import (
    apply_a_pair,
    apply_single_numbers,
    apply_total,
    begin_step,
    clear_proofs,
    conclude,
)
from gridsight.minesweeper.solver.kernels.state.board import (
    HIDDEN_TILE,
    NO_CELL,
    OPEN,
    UNDECIDED,
    UNREAD_TILE,
    Board,
    cell_at,
    clear_board,
    settle,
    show,
)
from gridsight.minesweeper.solver.kernels.state.cell_list import push
from gridsight.minesweeper.solver.kernels.state.workspace import Solver
from gridsight.minesweeper.solver.strategies import BY_COUNTING, COUNTING, GROUPS, SINGLE_CELL

Tiles = Annotated[Array, Elements("uint8", 2)]


@kernel
def load_tiles(solver: Solver, tiles: Array, total: int) -> None:
    board, (height, width) = solver.board, tiles.shape
    clear_board(board, width, height, total)
    clear_proofs(solver.proofs)
    for y in range(height):
        for x in range(width):
            cell = cell_at(board, x, y)
            if tiles[y, x] < HIDDEN_TILE:
                settle(board, cell, False)
                show(board, cell, tiles[y, x])
            elif tiles[y, x] == UNREAD_TILE:
                board.tiles[cell] = UNREAD_TILE
                board.unread += 1
    # The list is taken from its end, and people read from the top.
    for cell in range(board.end - 1, 0, -1):
        solver.proofs.in_total_proof[cell] = 0
        if board.known[cell] == OPEN and board.unknown[cell]:
            push(solver.proofs.changed, cell)


@kernel
def deduce(solver: Solver, hasty: bool) -> None:
    """Proves what it can without counting. With `hasty`, it stops at the first safe cells."""
    board, proofs, live = solver.board, solver.proofs, solver.counter.frontier.live
    layer = SINGLE_CELL
    while True:
        apply_single_numbers(board, proofs, layer)
        if hasty and proofs.safe.count:
            return
        layer = GROUPS
        if not apply_a_pair(board, proofs):
            list_live_numbers(board, live)
            if not apply_total(board, proofs, live):
                return


@kernel
def prove_by_counting(solver: Solver) -> int:
    """Follows a `deduce` that ran to its end. COUNTED means that no conflict was found."""
    board, counter = solver.board, solver.counter
    outcome = count(board, counter, mines_left(board))
    solver.exact = outcome != TOO_WIDE
    if not solver.exact:
        outcome = _prove_by_components(solver)
    elif outcome == COUNTED and _conclude_certain(solver) and not solver.proofs.safe.count:
        # A guess comes next. Counted afresh, it depends on the position and not on its history.
        list_live_numbers(board, counter.frontier.live)
        outcome = count(board, counter, mines_left(board))
    solver.culprit = counter.fillings.culprit
    return outcome


@kernel
def _prove_by_components(solver: Solver) -> int:
    parts = solver.sampler.parts
    list_components(solver.board, parts)
    for component in range(parts.count):
        outcome = count_alone(solver.board, solver.counter, parts, component)
        if outcome == UNFILLABLE:
            return outcome
        if outcome == COUNTED:
            _conclude_certain(solver)
    return COUNTED


@kernel
def _conclude_certain(solver: Solver) -> bool:
    board, counter, before = solver.board, solver.counter, solver.board.undecided
    begin_step(solver.proofs, COUNTING, BY_COUNTING, NO_CELL, NO_CELL)
    interior = counter.chances[OFF_FRONTIER]
    whole_board = interior == 0 or interior == 1
    for index in range(board.end if whole_board else counter.frontier.members):
        cell = index if whole_board else counter.frontier.cells[index]
        chance = undecided_chance(counter, cell)
        if (chance == 0 or chance == 1) and board.known[cell] == UNDECIDED:
            conclude(board, solver.proofs, cell, chance == 1)
    return board.undecided < before


@kernel
def _broken_number(board: Board) -> int:
    for cell in range(board.end):
        if board.known[cell] == OPEN and not 0 <= board.need[cell] <= count_bits(
            board.unknown[cell]
        ):
            return cell
    return NO_CELL


@entry_kernel
def prove_position(solver: Solver, tiles: Tiles, total: int) -> int:
    """Loads a position and runs every layer, since only counting shows that some layout fits."""
    load_tiles(solver, tiles, total)
    # Look before deducing too: a number that is wrong by itself is the best one to name.
    solver.culprit = _broken_number(solver.board)
    if solver.culprit == NO_CELL:
        deduce(solver, False)
        solver.culprit = _broken_number(solver.board)
    return prove_by_counting(solver) if solver.culprit == NO_CELL else UNFILLABLE
