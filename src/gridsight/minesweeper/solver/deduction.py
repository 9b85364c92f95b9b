"""Proofs that a player can follow: from one number, from two, and from the mine total."""

import numpy as np

from gridsight.core.kernels import kernel
from gridsight.minesweeper.solver.board import (
    BY_NUMBER,
    BY_PAIR,
    BY_TOTAL,
    GROUPS,
    MINED,
    NO_CELL,
    OPEN,
    SINGLE_CELL,
    UNDECIDED,
    UNKNOWN_TOTAL,
    Board,
    count_known,
    is_live_number,
    settle,
    touches,
)


@kernel
def deduce(board: Board) -> None:
    """Proves all that the rules can, each cell by the earliest layer that reaches it."""
    layer = SINGLE_CELL
    while True:
        if not _apply_single_numbers(board, layer):
            layer = GROUPS
            if not (_apply_pairs(board) or _apply_total(board)):
                return


@kernel
def broken_number(board: Board) -> int:
    """A number that has too many mines or too little room for them, or NO_CELL."""
    for cell in range(len(board.tiles)):
        if board.known[cell] == OPEN and not 0 <= board.need[cell] <= board.room[cell]:
            return cell
    return NO_CELL


@kernel
def _apply_single_numbers(board: Board, layer: int) -> bool:
    before = board.steps[0]
    for number in range(len(board.tiles)):
        need = board.need[number]
        if is_live_number(board, number) and (need == 0 or need == board.room[number]):
            board.steps[0] += 1
            for cell in board.around[number]:
                if cell != NO_CELL and board.known[cell] == UNDECIDED:
                    settle(board, cell, need > 0, (layer, BY_NUMBER, number, NO_CELL))
    return bool(board.steps[0] > before)


@kernel
def _apply_pairs(board: Board) -> bool:
    before = board.steps[0]
    for richer in range(len(board.tiles)):
        if not is_live_number(board, richer):
            continue
        x, y = richer % board.width, richer // board.width
        for row in range(max(y - 2, 0), min(y + 3, board.height)):
            for column in range(max(x - 2, 0), min(x + 3, board.width)):
                poorer = row * board.width + column
                if poorer != richer and is_live_number(board, poorer):
                    _compare(board, richer, poorer)
    return bool(board.steps[0] > before)


@kernel
def _compare(board: Board, richer: int, poorer: int) -> None:
    """If `richer` is met only by filling its own cells and taking every mine of `poorer`,
    its own cells are mines and those of `poorer` are safe. This is 1-2-1, 1-1 and their kin."""
    shared = 0
    for cell in board.around[richer]:
        if cell != NO_CELL and board.known[cell] == UNDECIDED and touches(board, cell, poorer):
            shared += 1
    own = board.room[richer] - shared
    nothing_to_prove = own == 0 and board.room[poorer] == shared
    if shared == 0 or nothing_to_prove or board.need[richer] - board.need[poorer] != own:
        return
    board.steps[0] += 1
    for number, other in ((richer, poorer), (poorer, richer)):
        for cell in board.around[number]:
            if cell != NO_CELL and board.known[cell] == UNDECIDED:  # noqa: SIM102
                if not touches(board, cell, other):
                    settle(board, cell, number == richer, (GROUPS, BY_PAIR, richer, poorer))


@kernel
def _apply_total(board: Board) -> bool:
    """Takes numbers that share no cell. The mines that they leave may empty or fill the rest."""
    if board.total == UNKNOWN_TOTAL:
        return False
    left, rest = board.total - count_known(board, MINED), count_known(board, UNDECIDED)
    claimed = np.zeros(len(board.tiles), np.int32)
    for number in range(len(board.tiles)):
        if left == 0 or left == rest:
            break
        if is_live_number(board, number) and _claim_neighbours(board, number, claimed):
            left -= board.need[number]
            rest -= board.room[number]
    if rest == 0 or (left != 0 and left != rest):
        return False
    board.steps[0] += 1
    for cell in range(len(board.tiles)):
        if board.known[cell] == OPEN and claimed[cell]:
            board.in_total_proof[cell] = board.steps[0]
        elif board.known[cell] == UNDECIDED and not claimed[cell]:
            settle(board, cell, left > 0, (GROUPS, BY_TOTAL, NO_CELL, NO_CELL))
    return True


@kernel
def _claim_neighbours(board: Board, number: int, claimed: np.ndarray) -> bool:
    for cell in board.around[number]:
        if cell != NO_CELL and board.known[cell] == UNDECIDED and claimed[cell]:
            return False
    for cell in board.around[number]:
        if cell != NO_CELL and board.known[cell] == UNDECIDED:
            claimed[cell] = 1
    claimed[number] = 1
    return True
