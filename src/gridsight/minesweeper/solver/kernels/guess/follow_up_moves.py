"""Picks the few moves worth following after one outcome of a guess."""

import numpy as np

from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.counting.frontier import OFF_FRONTIER
from gridsight.minesweeper.solver.kernels.counting.probability import Counter, undecided_chance
from gridsight.minesweeper.solver.kernels.guess.outcome_features import (
    EVEN_CHANCES,
    GUESS_SAFETY,
    prospects,
)
from gridsight.minesweeper.solver.kernels.guess.shortlist import Shortlist
from gridsight.minesweeper.solver.kernels.state.board import NO_CELL, UNDECIDED, Board, first_of

_MOST_MOVES = 4
_NEARLY_AS_SAFE = 0.04


class NextMoves(Struct):
    """Holds the next moves, and what following them would overwrite of the count."""

    log_layouts: float
    evens: float
    interior: float
    count: int
    cells: Array = array(np.int64, _MOST_MOVES)
    safeties: Array = array(np.float64, _MOST_MOVES)


@kernel
def interior_chance(board: Board, counter: Counter) -> float:
    return float(counter.chances[OFF_FRONTIER] * (board.undecided > counter.frontier.members))


@kernel
def list_next_moves(
    board: Board,
    counter: Counter,
    shortlist: Shortlist,
    opened: int,
    options: Array,
    safe_and_guess: tuple[int, int],
    moves: NextMoves,
) -> None:
    """Lists the moves worth following.

    A safe cell if there is one. Otherwise the likeliest guess on the frontier, one just past the
    cell that was opened, and that cell's rivals.
    """
    moves.log_layouts, moves.evens, moves.count = counter.log_layouts, options[EVEN_CHANCES], 0
    moves.interior = interior_chance(board, counter)
    safe, guess = safe_and_guess
    if safe:
        moves.cells[0], moves.safeties[0], moves.count = safe, 1.0, 1
        return
    least = options[GUESS_SAFETY] - _NEARLY_AS_SAFE
    _add(board, counter, moves, guess, least)
    if 1 - counter.chances[OFF_FRONTIER] > least:
        _add(board, counter, moves, _just_past(board, counter, opened), least)
    for place in range(shortlist.ranking.count):
        _add(board, counter, moves, shortlist.ranking.cells[place], least)


@kernel
def _add(board: Board, counter: Counter, moves: NextMoves, cell: int, least: float) -> None:
    safety = 1 - undecided_chance(counter, cell)
    wanted = board.known[cell] == UNDECIDED and least < safety < 1 and moves.count < _MOST_MOVES
    for place in range(moves.count):
        wanted = wanted and moves.cells[place] != cell
    if wanted:
        moves.cells[moves.count], moves.safeties[moves.count] = cell, safety
        moves.count += 1


@kernel
def _just_past(board: Board, counter: Counter, opened: int) -> int:
    best, clearest, around = NO_CELL, 0.0, board.unknown[opened]
    while around:
        cell = 2 * first_of(board, opened, around) - opened
        if board.known[cell] == UNDECIDED and not board.numbers[cell]:
            _, clear, _ = prospects(board, counter, cell)
            if clear > clearest:
                best, clearest = cell, clear
        around &= around - 1
    return best
