"""Whole games inside compiled code. The mines lie in a `Game`, which the solver never reads."""

from typing import Annotated

import numpy as np

from gridsight.core.compiled.dice import Dice, below, seed_dice
from gridsight.core.compiled.kernels import entry_kernel, kernel
from gridsight.core.compiled.signatures import Elements
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.deduction import LAYER, clear_proofs
from gridsight.minesweeper.solver.kernels.guessing import (
    find_chances,
    first_click,
    recall_or_choose_guess,
)
from gridsight.minesweeper.solver.kernels.proving import deduce, prove_by_counting
from gridsight.minesweeper.solver.kernels.state.board import (
    CELLS,
    MINED,
    NEIGHBOUR_BITS,
    OPEN,
    OUTSIDE,
    SAFE,
    UNDECIDED,
    Board,
    cell_at,
    clear_board,
    settle,
    show,
)
from gridsight.minesweeper.solver.kernels.state.cell_list import CellList, pop, push, push_around
from gridsight.minesweeper.solver.kernels.state.workspace import Solver
from gridsight.minesweeper.solver.strategies import FIRST_CLICK, STRATEGIES


class Game(Struct):
    width: int
    height: int
    total: int
    dice: Dice
    mined: Array = array(np.int8, CELLS)
    flood: CellList
    false_proofs: int
    """Cells proved safe that held a mine, or the reverse. Any is a fault in the solver."""
    moves: Array = array(np.int64, len(STRATEGIES))
    """The moves that each layer has made, over all games so far."""


@kernel
def deal(board: Board, game: Game, first: int, opens_a_zero: bool) -> None:
    """Draws cells until enough are allowed, so another first click moves only a few mines."""
    for cell in range(board.end):
        game.mined[cell] = False
    around = 0
    for bit in NEIGHBOUR_BITS:
        around += board.known[first + board.step[bit]] != OUTSIDE
    reach = int(opens_a_zero and game.total + around < board.width * board.height)
    first_x, first_y, wanted = first % board.stride - 1, first // board.stride - 1, game.total
    while wanted:
        x, y = below(game.dice, board.width), below(game.dice, board.height)
        if max(abs(x - first_x), abs(y - first_y)) > reach and not game.mined[cell_at(board, x, y)]:
            game.mined[cell_at(board, x, y)] = True
            wanted -= 1


@kernel
def open_cell(solver: Solver, game: Game, clicked: int, layer: int) -> None:
    """Opens a cell that is no mine, flooding from blanks."""
    board, changed = solver.board, solver.proofs.changed
    game.moves[layer] += 1
    push(game.flood, clicked)
    while game.flood.count:
        cell, number = pop(game.flood), 0
        if board.known[cell] == UNDECIDED:
            settle(board, cell, False)
            push_around(changed, board, cell, board.numbers[cell])
        for bit in NEIGHBOUR_BITS:
            number += game.mined[cell + board.step[bit]]
        show(board, cell, number)
        if number:
            push(changed, cell)
            continue
        for bit in NEIGHBOUR_BITS:
            other = cell + board.step[bit]
            if board.known[other] == UNDECIDED or board.known[other] == SAFE:
                push(game.flood, other)


@kernel
def begin_game(solver: Solver, game: Game, seed: int, number: int) -> None:
    clear_board(solver.board, game.width, game.height, game.total)
    clear_proofs(solver.proofs)
    seed_dice(game.dice, seed, number)
    first = first_click(solver)
    deal(solver.board, game, first, solver.opens_a_zero)
    open_cell(solver, game, first, FIRST_CLICK)


@kernel
def play_until_a_guess(solver: Solver, game: Game) -> bool:
    """Says whether a guess is needed, in which case the chances are ready."""
    board, proofs = solver.board, solver.proofs
    while board.opened + game.total < game.width * game.height:
        deduce(solver, True)
        if not proofs.safe.count:
            prove_by_counting(solver)
        if not proofs.safe.count:
            find_chances(solver)
            return True
        while proofs.safe.count:
            cell = pop(proofs.safe)
            if game.mined[cell]:
                game.false_proofs += 1
                return False
            if board.known[cell] != OPEN:
                open_cell(solver, game, cell, proofs.of_cell[cell, LAYER])
    return False


@kernel
def _check_proved_mines(board: Board, game: Game) -> None:
    for cell in range(board.end):
        game.false_proofs += board.known[cell] == MINED and not game.mined[cell]


@entry_kernel
def play_games(
    solver: Solver, game: Game, seed: int, first: int, won: Annotated[Array, Elements("int8")]
) -> None:
    """Plays games `first` onwards of the series that `seed` fixes, one for each place in `won`."""
    pick = solver.pick
    for index in range(len(won)):
        begin_game(solver, game, seed, first + index)
        won[index] = True
        while won[index] and play_until_a_guess(solver, game):
            recall_or_choose_guess(solver)
            if game.mined[pick.cell]:
                game.moves[pick.layer] += 1
                won[index] = False
            else:
                open_cell(solver, game, pick.cell, pick.layer)
        _check_proved_mines(solver.board, game)


@entry_kernel
def deal_game(
    board: Board, game: Game, seed: int, number: int, x: int, y: int, opens_a_zero: bool
) -> None:
    """Lays the mines that `play_games` would lay after that first click."""
    clear_board(board, game.width, game.height, game.total)
    seed_dice(game.dice, seed, number)
    deal(board, game, cell_at(board, x, y), opens_a_zero)
