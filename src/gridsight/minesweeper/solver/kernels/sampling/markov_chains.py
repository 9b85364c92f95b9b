"""Chances for a frontier too tangled to count, from Markov chains over whole layouts.

A step frees a block of cells, counts its fillings exactly and draws one. A component within the
budget is one block, so only those past it are really sampled, and nothing is proved of them.
"""

import math

import numpy as np

from gridsight.core.compiled.dice import Dice, below, seed_dice
from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.counting.components import (
    Components,
    count_alone,
    gather,
    list_components,
)
from gridsight.minesweeper.solver.kernels.counting.fillings import MOST_EDGES
from gridsight.minesweeper.solver.kernels.counting.probability import (
    COUNTED,
    Counter,
    count,
    density,
    mines_left,
    undecided_chance,
)
from gridsight.minesweeper.solver.kernels.counting.random_layouts import draw_frontier
from gridsight.minesweeper.solver.kernels.sampling.annealing import all_fit, anneal
from gridsight.minesweeper.solver.kernels.state.board import (
    CELLS,
    MINED,
    NO_CELL,
    UNDECIDED,
    Board,
    settle,
    unsettle,
)
from gridsight.minesweeper.solver.kernels.state.cell_list import CellList, empty, push, push_around

_CHAINS, _STUDENTS_T = 6, 2.571
_WORK_PER_CHAIN, _FEWEST_SWEEPS, _MOST_SWEEPS = 12_000_000, 2, 300
_BLOCK = 48
_FAR_PART = 8
"""Cells from elsewhere join each block, so that mines can move when the total is tight."""
_LEAST_DOUBT = 0.001


class Sampler(Struct):
    dice: Dice
    error: float
    """The widest 95% half-interval of any cell; 1 if a chain found no layout that fits."""
    parts: Components
    countable: Array = array(np.int8, CELLS)
    block: CellList
    swept: CellList
    drawn: Array = array(np.int8, CELLS)
    latest: Array = array(np.float64, CELLS)
    """Each cell's chance given the rest of the layout. NO_CELL stands for the interior."""
    chain_means: Array = array(np.float64, CELLS, _CHAINS)


@kernel
def sample_chances(board: Board, counter: Counter, sampler: Sampler, chances: Array) -> None:
    """Writes the undecided cells' chances."""
    parts, budget = sampler.parts, counter.budget
    list_components(board, parts)
    for component in range(parts.count):
        sampler.countable[component] = count_alone(board, counter, parts, component) == COUNTED
    seed_dice(sampler.dice, 0, 0)
    sampler.error, counter.budget = 0, MOST_EDGES
    for chain in range(_CHAINS):
        _run_chain(board, counter, sampler, chain)
    counter.budget = budget
    for cell in range(board.end):
        if board.known[cell] == UNDECIDED:
            chances[cell] = _pooled(sampler, cell if parts.members.holds[cell] else NO_CELL)


@kernel
def _run_chain(board: Board, counter: Counter, sampler: Sampler, chain: int) -> None:
    members, prior = sampler.parts.members, density(board, mines_left(board))
    for cell in range(board.end):
        sampler.latest[cell], sampler.chain_means[cell, chain] = prior, 0
    anneal(board, members, sampler.dice, prior)
    before = counter.work
    _sweep(board, counter, sampler)
    sweeps = min(max(_WORK_PER_CHAIN // (counter.work - before + 1), _FEWEST_SWEEPS), _MOST_SWEEPS)
    for sweep in range(-(sweeps // 4), sweeps):
        _sweep(board, counter, sampler)
        for cell in range(board.end if sweep >= 0 else 0):
            sampler.chain_means[cell, chain] += sampler.latest[cell] / sweeps
    if not all_fit(board, members):
        sampler.error = 1
    for index in range(members.count):
        unsettle(board, members.cells[index])


@kernel
def _sweep(board: Board, counter: Counter, sampler: Sampler) -> None:
    parts, block, members = sampler.parts, sampler.block, sampler.parts.members
    empty(sampler.swept)
    for component in range(parts.count):
        first = parts.first_member[component]
        size = parts.first_member[component + 1] - first
        limit, turned = size if sampler.countable[component] else _BLOCK, below(sampler.dice, size)
        for index in range(size):
            seed = members.cells[first + (index + turned) % size]
            if not sampler.swept.holds[seed]:
                empty(block)
                gather(board, parts, block, seed, max(limit, 2))
                for near in range(block.count):
                    push(sampler.swept, block.cells[near])
                far = members.cells[below(sampler.dice, members.count)]
                gather(board, parts, block, far, block.count + _FAR_PART)
                _redraw_block(board, counter, sampler)


@kernel
def _redraw_block(board: Board, counter: Counter, sampler: Sampler) -> None:
    block = sampler.block
    empty(counter.frontier.live)
    for index in range(block.count):
        cell = block.cells[index]
        sampler.drawn[cell] = board.known[cell] == MINED
        unsettle(board, cell)
        push_around(counter.frontier.live, board, cell, board.numbers[cell])
    if count(board, counter, mines_left(board)) == COUNTED:
        draw_frontier(counter, sampler.dice, sampler.drawn)
        sampler.latest[NO_CELL] = undecided_chance(counter, NO_CELL)
        for index in range(block.count):
            sampler.latest[block.cells[index]] = undecided_chance(counter, block.cells[index])
    for index in range(block.count):
        settle(board, block.cells[index], sampler.drawn[block.cells[index]])


@kernel
def _pooled(sampler: Sampler, cell: int) -> float:
    """Gives the mean of the chains. Their spread widens the stated error."""
    mean = squares = 0.0
    for chain in range(_CHAINS):
        mean += sampler.chain_means[cell, chain] / _CHAINS
    for chain in range(_CHAINS):
        squares += (sampler.chain_means[cell, chain] - mean) ** 2
    error = _STUDENTS_T * math.sqrt(squares / (_CHAINS - 1) / _CHAINS) + _LEAST_DOUBT
    sampler.error = min(max(sampler.error, error), 1.0)
    return min(max(mean, _LEAST_DOUBT), 1 - _LEAST_DOUBT)
