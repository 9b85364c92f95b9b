"""Describes the position after a guess has shown one of its numbers."""

import math

from gridsight.core.compiled.bits import count_bits, lowest_bit
from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array
from gridsight.minesweeper.solver.kernels.counting.frontier import OFF_FRONTIER, box_size
from gridsight.minesweeper.solver.kernels.counting.probability import Counter, undecided_chance
from gridsight.minesweeper.solver.kernels.guess.cell_features import CELL_FEATURES, unexplained
from gridsight.minesweeper.solver.kernels.state.board import NO_CELL, UNDECIDED, Board, first_of

_FIRST = CELL_FEATURES
SHARE, NEW_MINES_SHOWN, IS_BLANK, NEW_LAYOUTS, INTERIOR_CHANGE = range(_FIRST, _FIRST + 5)
SAFE_CELLS, TELLING_CELLS, PROGRESS, SOME_BLANK, SOME_CLEAR, NEWS = range(_FIRST + 5, _FIRST + 11)
NEXT_SAFETY, SECOND_SAFETY, GUESS_SAFETY, GUESS_CLEAR, GUESS_WORTH = range(_FIRST + 11, _FIRST + 16)
MINES_PROVED, EVEN_CHANCES, DOUBT_CHANGE, SAFEST_NEAR, RISKIEST_NEAR = range(
    _FIRST + 16, _FIRST + 21
)
NEW_COMPONENTS, OWED_INSIDE, OWED_IN_THE_WALL, GAIN_IF_MINED = range(_FIRST + 21, _FIRST + 25)
OUTCOME_FEATURES = _FIRST + 25

_MOST_SAFE_CELLS = 12
"""More than these are not looked at one by one."""
_NEARLY_AS_SAFE, _WORTH_OF_CLEARING = 0.06, 0.1


@kernel
def describe_change(board: Board, before: Counter, after: Counter, cell: int, out: Array) -> None:
    """Follows `describe_options`. `cell` is open, and `after` holds the count that includes it."""
    out[SHARE] = math.exp((after.log_layouts - before.log_layouts) / 2)
    out[NEW_MINES_SHOWN], out[IS_BLANK] = board.need[cell], board.need[cell] == 0
    out[NEW_LAYOUTS] = math.log1p(min(after.log_layouts, 300.0))
    has_interior = board.undecided > after.frontier.members
    change = after.chances[OFF_FRONTIER] - before.chances[OFF_FRONTIER]
    out[INTERIOR_CHANGE] = change if has_interior else 0
    doubt, evens, mines = _doubt(after, board.undecided)
    doubt_before, evens_before, _ = _doubt(before, board.undecided + 1)
    out[DOUBT_CHANGE], out[MINES_PROVED] = max(doubt - doubt_before, -4.0), math.log1p(mines)
    out[EVEN_CHANCES] = min(max(evens - evens_before, -6), 6)
    out[NEW_COMPONENTS] = after.frontier.components - before.frontier.components
    safest, riskiest, around = 1.0, 0.0, board.unknown[cell]
    while around:
        chance = undecided_chance(after, first_of(board, cell, around))
        safest, riskiest = min(safest, chance), max(riskiest, chance)
        around &= around - 1
    out[SAFEST_NEAR], out[RISKIEST_NEAR] = safest, riskiest


@kernel
def describe_options(board: Board, counter: Counter, out: Array) -> tuple[int, int]:
    """Gives the most telling safe cell and the likeliest guess on the frontier, or NO_CELL."""
    out[EVEN_CHANCES] = _doubt(counter, board.undecided)[1]
    guess = _describe_next_guess(board, counter, out)
    return _describe_safe_cells(board, counter, out), guess


@kernel
def _doubt(counter: Counter, undecided: int) -> tuple[float, int, int]:
    """Gives the sum of the cells' variances; how many are at even odds; how many are surely
    mines."""
    doubt, evens, mines = 0.0, 0, 0
    for box in range(counter.frontier.boxes + 1):
        chance = counter.chances[box]
        size = box_size(counter.frontier, box) if box else undecided - counter.frontier.members
        doubt += size * chance * (1 - chance)
        evens += size * (abs(chance - 0.5) < 1e-6)
        mines += size * (chance == 1)
    return doubt, evens, mines


@kernel
def prospects(board: Board, counter: Counter, cell: int) -> tuple[float, float, float]:
    """Estimates three things of a safe cell.

    They are the chance that it is blank, the chance that it clears the neighbours that no number
    counts, and the variance of its number (0 if it is dead).
    """
    around, free = board.unknown[cell], unexplained(board, cell)
    blank, clear, spread = 1.0 * (free == around), 1.0, 0.0
    while around:
        chance = undecided_chance(counter, first_of(board, cell, around))
        blank *= 1 - chance
        if free >> lowest_bit(around) & 1 and 0 < chance < 1:
            clear, spread = clear * (1 - chance), spread + chance * (1 - chance)
        around &= around - 1
    return (blank, clear, spread) if spread else (0.0, 0.0, 0.0)


@kernel
def _describe_next_guess(board: Board, counter: Counter, out: Array) -> int:
    frontier, interior = counter.frontier, counter.chances[OFF_FRONTIER]
    first = second = worth = its_clear = any_safety = frontier_worth = 0.0
    guess = NO_CELL
    if board.undecided > frontier.members and 0 < interior < 1:
        first = second = 1 - interior
        its_clear = first**5
        worth = first * (1 + _WORTH_OF_CLEARING * its_clear)
    for box in range(1, frontier.boxes + 1):
        safety = 1 - counter.chances[box]
        if safety == 1 or safety <= min(second, first - _NEARLY_AS_SAFE):
            continue
        any_safety = max(any_safety, safety)
        for index in range(frontier.first_cell[box], frontier.first_cell[box + 1]):
            _, clear, spread = prospects(board, counter, frontier.cells[index])
            if spread:
                first, second = max(first, safety), max(second, min(first, safety))
                its_worth = safety * (1 + _WORTH_OF_CLEARING * clear)
                if its_worth > frontier_worth:
                    frontier_worth, guess = its_worth, frontier.cells[index]
                if its_worth > worth:
                    worth, its_clear = its_worth, clear
    first = first or any_safety or 1.0
    out[GUESS_SAFETY], out[SECOND_SAFETY] = first, second or first
    out[GUESS_CLEAR], out[GUESS_WORTH] = its_clear, worth or first
    return guess


@kernel
def _describe_safe_cells(board: Board, counter: Counter, out: Array) -> int:
    frontier = counter.frontier
    safe = telling = 0
    none_blank = none_clear = 1.0
    news = clearest = 0.0
    best = NO_CELL
    whole_board = counter.chances[OFF_FRONTIER] == 0
    for index in range(board.end if whole_board else frontier.members):
        cell = index if whole_board else frontier.cells[index]
        if board.known[cell] == UNDECIDED and undecided_chance(counter, cell) == 0:
            safe += 1
            if telling < _MOST_SAFE_CELLS:
                blank, clear, spread = prospects(board, counter, cell)
                telling += spread > 0
                if clear > clearest:
                    best, clearest = cell, clear
                none_blank, none_clear = none_blank * (1 - blank), none_clear * (1 - clear)
                news += spread / math.sqrt(count_bits(board.unknown[cell]) + 1)
    out[SAFE_CELLS], out[TELLING_CELLS] = math.log1p(safe), math.log1p(telling)
    out[SOME_BLANK], out[SOME_CLEAR], out[NEWS] = 1 - none_blank, 1 - none_clear, math.sqrt(news)
    out[PROGRESS], out[NEXT_SAFETY] = telling > 0, 1.0 if telling else out[GUESS_SAFETY]
    if telling:
        out[SECOND_SAFETY] = 1.0 if telling > 1 else out[GUESS_SAFETY]
    return best
