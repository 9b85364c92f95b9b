"""Runs the layers that choose a guess, in order. The first that answers wins."""

from gridsight.core.compiled.bits import count_bits
from gridsight.core.compiled.kernels import entry_kernel, kernel
from gridsight.core.compiled.structs import Array
from gridsight.minesweeper.solver.kernels.counting.frontier import list_live_numbers
from gridsight.minesweeper.solver.kernels.counting.probability import TIE, chance_of
from gridsight.minesweeper.solver.kernels.deduction import LAYER
from gridsight.minesweeper.solver.kernels.endgame.regions import (
    find_the_chance_to_win,
    search_an_enclosure,
    search_the_board,
)
from gridsight.minesweeper.solver.kernels.guess.book import look_up
from gridsight.minesweeper.solver.kernels.guess.fifty_fifty import find_fifty_fifty
from gridsight.minesweeper.solver.kernels.guess.rounds import (
    choose_from_a_shortlist,
    compare_with_the_safest,
)
from gridsight.minesweeper.solver.kernels.sampling.markov_chains import sample_chances
from gridsight.minesweeper.solver.kernels.state import past_guesses as past
from gridsight.minesweeper.solver.kernels.state.board import (
    HIDDEN_TILE,
    NO_CELL,
    UNDECIDED,
    UNKNOWN_TOTAL,
    Board,
    cell_at,
)
from gridsight.minesweeper.solver.kernels.state.workspace import Solver
from gridsight.minesweeper.solver.strategies import (
    BOOK,
    END_GAME,
    FIFTY_FIFTY,
    FIRST_CLICK,
    GUESS,
    LOOK_AHEAD,
    NO_MOVE,
)


@kernel
def find_chances(solver: Solver) -> None:
    board = solver.board
    for cell in range(board.end):
        solver.chances[cell] = chance_of(board, solver.counter, cell)
    solver.error[0] = 0
    if not solver.exact:
        sample_chances(board, solver.counter, solver.sampler, solver.chances)
        solver.error[0] = solver.sampler.error


@kernel
def first_click(solver: Solver) -> int:
    board = solver.board
    cell = look_up(board, solver.book, solver.opens_a_zero)
    if cell:
        return cell
    inset = (3 if max(board.width, board.height) > 16 else 2) * solver.opens_a_zero
    return cell_at(board, min(inset, (board.width - 1) // 2), min(inset, (board.height - 1) // 2))


@kernel
def choose_guess(solver: Solver) -> None:
    """Needs the chances of a position with no safe cell left to open."""
    board, pick, limits = solver.board, solver.pick, solver.limits
    pick.cell = pick.safest = _safest_cell(board, solver.chances)
    pick.layer, pick.rival, pick.win = GUESS if pick.cell else NO_MOVE, NO_CELL, 0
    if not (pick.cell and solver.exact) or board.total == UNKNOWN_TOTAL or board.unread:
        return
    if limits.end_game_layouts and (search_an_enclosure(solver) or search_the_board(solver)):
        return
    list_live_numbers(board, solver.probe.frontier.live)
    if limits.fifty_fifty:
        cell, twin = find_fifty_fifty(board, solver.counter, solver.probe, solver.chances)
        if cell:
            pick.layer, pick.cell, pick.rival = FIFTY_FIFTY, cell, twin
            return
    cell = look_up(board, solver.book, False)
    if cell and limits.book:
        pick.layer, pick.cell = BOOK, cell
    elif limits.shortlist:
        choose_from_a_shortlist(solver)


@kernel
def recall_or_choose_guess(solver: Solver) -> None:
    """Gives the cell and the layer that `choose_guess` would, for games that need no reasons."""
    pick, entries = solver.pick, solver.past.entries
    if solver.board.opened > past.MOST_OPENED or solver.limits.shortlist < 2:
        choose_guess(solver)
        return
    key = past.key_of(solver.board, solver.past)
    place = key % past.PLACES
    if entries[place, past.KEY] == key:
        pick.cell, pick.layer, pick.win = entries[place, past.CELL], entries[place, past.LAYER], 0
        return
    choose_guess(solver)
    if solver.exact and not pick.win:
        entries[place, past.KEY], entries[place, past.CELL] = key, pick.cell
        entries[place, past.LAYER] = pick.layer


@kernel
def _safest_cell(board: Board, chances: Array) -> int:
    """Gives the cell with the lowest chance of a mine.

    Ties go to the fewest undecided neighbours, but a cell with none can tell nothing.
    """
    best, lowest, fewest = NO_CELL, 2.0, 0
    for cell in range(board.end):
        if board.known[cell] == UNDECIDED and board.tiles[cell] == HIDDEN_TILE:
            around = count_bits(board.unknown[cell]) or 9
            if chances[cell] < lowest - TIE or (chances[cell] < lowest + TIE and around < fewest):
                best, lowest, fewest = cell, chances[cell], around
    return best


@kernel
def _first_proved_safe(solver: Solver) -> int:
    safe, best = solver.proofs.safe, NO_CELL
    for index in range(safe.count):
        if not best and solver.board.tiles[safe.cells[index]] == HIDDEN_TILE:
            best = safe.cells[index]
    return best


@entry_kernel
def choose(solver: Solver, opens_a_zero: bool, move_wanted: bool, chances_wanted: bool) -> bool:
    """Follows `prove_position`. Finds the pick if it is wanted, and usually the chances.

    Chances that nobody wants are not sampled for a proved move. Says whether they were found.
    """
    board, pick = solver.board, solver.pick
    pick.cell, pick.win, solver.opens_a_zero = _first_proved_safe(solver), 0, opens_a_zero
    has_chances = chances_wanted or solver.exact or pick.cell == NO_CELL
    if has_chances:
        find_chances(solver)
    if pick.cell or not move_wanted:
        pick.layer = solver.proofs.of_cell[pick.cell, LAYER]
    elif board.opened == board.unread == 0 and board.undecided:
        pick.layer, pick.cell = FIRST_CLICK, first_click(solver)
    else:
        choose_guess(solver)
        # Figures that an answer quotes, but that choosing did not need.
        if pick.layer == END_GAME and pick.enclosed:
            find_the_chance_to_win(solver)
        elif pick.cell != pick.safest and pick.layer in (GUESS, LOOK_AHEAD):
            compare_with_the_safest(solver)
    return has_chances
