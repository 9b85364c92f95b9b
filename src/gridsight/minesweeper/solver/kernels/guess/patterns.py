"""Pairs and squares of cells that no number might ever tell apart.

Such a pattern has two ways to be filled. It is walled in when every cell that would see the two
ways differently is a mine or off the board.
"""

from gridsight.core.compiled.kernels import kernel
from gridsight.minesweeper.solver.kernels.counting.probability import Counter, chance_of
from gridsight.minesweeper.solver.kernels.state.board import NO_CELL, UNDECIDED, Board

Pattern = tuple[int, int, bool]
"""From one of its cells: the step along it, the step across, and whether it is a square."""

PATTERNS_PER_CELL = 8
FROM_THE_TOP_LEFT = (0, 2, 4)


@kernel
def pattern_at(board: Board, index: int) -> Pattern:
    sideways, down = 1 - 2 * (index & 1), board.stride * (1 - (index & 2))
    if index < 2:
        return sideways, board.stride, False
    if index < 4:
        return sideways * board.stride, 1, False
    return sideways, down, True


@kernel
def wall_of(cell: int, pattern: Pattern) -> tuple[int, int, int, int, int, int]:
    """Gives the cells around a pattern. NO_CELL, which is off the board, fills up a square's."""
    along, across, square = pattern
    behind, beyond = cell - along, cell + 2 * along
    if square:
        far = 2 * across
        return behind - across, beyond - across, behind + far, beyond + far, NO_CELL, NO_CELL
    return behind, beyond, behind - across, beyond - across, behind + across, beyond + across


@kernel
def others_are_undecided(board: Board, cell: int, pattern: Pattern) -> bool:
    (along, across, square), known = pattern, board.known
    pair = known[cell + along] == UNDECIDED
    if pair and square:
        return bool(known[cell + across] == known[cell + along + across] == UNDECIDED)
    return bool(pair)


@kernel
def chance_walled_in(board: Board, counter: Counter, cell: int, pattern: Pattern) -> float:
    """Gives the chance of a full wall, taking its cells as independent; 1 only if it is sure."""
    chance = 1.0
    for other in wall_of(cell, pattern):
        chance *= chance_of(board, counter, other)
    return chance


@kernel
def chance_of_a_twin(board: Board, counter: Counter, cell: int, pattern: Pattern) -> float:
    """Gives the chance that the pattern is a 50/50, from a count with a mine on the cell.

    It is 1 only if that is sure.
    """
    along, across, square = pattern
    chance = chance_walled_in(board, counter, cell, pattern)
    chance *= 1 - chance_of(board, counter, cell + along)
    if square:
        chance *= chance_of(board, counter, cell + along + across)
        chance *= 1 - chance_of(board, counter, cell + across)
    return chance
