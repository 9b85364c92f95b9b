"""Searches a list of layouts to the end, for the cell from which best play wins most of them.

A cell is living if it can show more than one number. Any other tells nothing, so is never tried.
"""

import numpy as np

from gridsight.core.compiled.bits import count_bits, lowest_bit, wide
from gridsight.core.compiled.dice import scrambled
from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.endgame.layouts import MOST_CELLS, MOST_LAYOUTS, Layouts

NO_BIT = -1

_MEMO_SIZE, _MEMO_PER_LAYOUT = 1 << 20, 32
_SEARCH, _WINS, _EXACT = 0, 1, 2
_FEW, _BREADTH = 16, 2
"""Among more than a few layouts, a narrow search tries only so many of the safest cells."""
_MINE = 9
"""What a cell shows, beside the numbers."""


class EndGame(Struct):
    layouts: Layouts
    work_left: int
    first_moves: int
    """The bits of the cells that a narrow search starts from; 0 in a full search."""
    best: int
    safest: int
    """The bit of the safest living cell."""
    safest_wins: int
    search: int
    memo_mask: int
    memo_keys: Array = array(np.int64, _MEMO_SIZE)
    memo: Array = array(np.int32, _MEMO_SIZE, 3)
    options: Array = array(np.int64, MOST_CELLS + 1, MOST_CELLS)
    """By depth, best first: the safe layouts, then the numbers it can show, then the bit."""
    group_ends: Array = array(np.int32, MOST_CELLS + 1, _MINE + 1)
    scratch: Array = array(np.int64, MOST_LAYOUTS)


@kernel
def search(end: EndGame, work: int) -> int:
    """Gives the layouts that best play wins; 0 if the work ran out."""
    return search_from(end, 0, work)


@kernel
def search_from(end: EndGame, first_moves: int, work: int) -> int:
    """Searches narrowly from those cells, which gives the wins of good play and not of the best."""
    layouts = end.layouts
    end.first_moves, end.work_left = first_moves, work
    end.best = end.safest = NO_BIT
    end.search += 1
    end.memo_mask = 1
    while end.memo_mask < min(_MEMO_SIZE - 1, _MEMO_PER_LAYOUT * layouts.count):
        end.memo_mask += end.memo_mask + 1
    wins = _wins(end, 0, layouts.count, (1 << layouts.size) - 1, 0, 0)
    return wins if end.work_left > 0 else 0


@kernel
def _survey(layouts: Layouts, first: int, last: int, bit: int) -> tuple[int, int]:
    """Counts the layouts in which the cell is safe, and the numbers that it can show."""
    safe = shown = 0
    around = layouts.around[bit]
    for index in range(first, last):
        mines = layouts.mines[np.uint32(index)]
        clear = ~mines >> bit & 1
        safe += clear
        shown |= clear << count_bits(mines & around)
    return safe, count_bits(shown)


@kernel
def _rank(end: EndGame, first: int, last: int, cells: int, depth: int) -> tuple[int, int]:
    """Lists the living cells, or just one that is free of risk. Gives their count and bits."""
    ever, always, options = 0, -1, 0
    for index in range(first, last):
        ever |= end.layouts.mines[np.uint32(index)]
        always &= end.layouts.mines[np.uint32(index)]
    cells &= ~always
    free, risky = cells & ~ever, cells & ever
    while free or risky:
        bit = lowest_bit(free or risky)
        free, risky = free & ~(1 << bit), risky & ~(1 << bit)
        safe, numbers = _survey(end.layouts, first, last, bit)
        end.work_left -= last - first + 8
        if numbers < 2:
            cells &= ~(1 << bit)
            continue
        option, place = safe << 10 | numbers << 6 | bit, options
        while place and end.options[depth, place - 1] < option:
            end.options[depth, place] = end.options[depth, place - 1]
            place -= 1
        end.options[depth, place] = option
        options += 1
        if safe == last - first:
            break
    return options, cells


@kernel
def _shown(layouts: Layouts, mines: int, bit: int) -> int:
    return _MINE if mines >> bit & 1 else count_bits(mines & layouts.around[bit])


@kernel
def _split(end: EndGame, first: int, last: int, bit: int, depth: int) -> None:
    """Sorts the layouts by what the cell shows."""
    layouts, ends = end.layouts, end.group_ends
    for shown in range(_MINE + 1):
        ends[depth, shown] = 0
    for index in range(first, last):
        end.scratch[index] = layouts.mines[index]
        ends[depth, _shown(layouts, layouts.mines[index], bit)] += 1
    start = first
    for shown in range(_MINE + 1):
        ends[depth, shown], start = start, start + ends[depth, shown]
    for index in range(first, last):
        shown = _shown(layouts, end.scratch[index], bit)
        layouts.mines[ends[depth, shown]] = end.scratch[index]
        ends[depth, shown] += 1
    end.work_left -= 8 * (last - first) + 40


@kernel
def _key(layouts: Layouts, first: int, last: int) -> int:
    key = 0
    for index in range(first, last):
        key ^= scrambled(layouts.mines[np.uint32(index)])
    return key


@kernel
def _recall(end: EndGame, key: int, floor: int) -> int:
    place = key & end.memo_mask
    known = end.memo_keys[place] == key and end.memo[place, _SEARCH] == end.search
    usable = known and (end.memo[place, _EXACT] or end.memo[place, _WINS] <= floor)
    return int(end.memo[place, _WINS]) if usable else 0


@kernel
def _remember(end: EndGame, key: int, wins: int, exact: bool) -> None:
    place = key & end.memo_mask
    end.memo_keys[place], end.memo[place, _SEARCH] = key, end.search
    end.memo[place, _WINS], end.memo[place, _EXACT] = wins, exact


@kernel
def _wins(end: EndGame, first: int, last: int, cells: int, floor: int, depth: int) -> int:
    """Counts the layouts won: exactly if above `floor`, and else as a bound no higher than it."""
    if last - first <= max(floor, 1) or end.work_left <= 0:
        return last - first
    key = _key(end.layouts, first, last)
    recalled = _recall(end, key, floor)
    if recalled:
        return recalled
    options, living = _rank(end, first, last, cells, depth)
    best = 1
    if end.first_moves and depth and last - first > _FEW:
        options = min(options, _BREADTH)
    for option in range(options):
        bound, bit = end.options[depth, option] >> 10, end.options[depth, option] & 63
        if end.first_moves and not (depth or end.first_moves >> bit & 1):
            continue
        opening = depth == 0 and end.safest == NO_BIT
        target, start = 0 if opening else max(best, floor), first
        if bound <= target:
            best = max(best, bound)
            break
        _split(end, first, last, bit, depth)
        for shown in range(_MINE):
            stop = wide(end.group_ends[depth, shown])
            if stop > start + 1 and bound > target:
                others = bound - (stop - start)
                bound = others + _wins(end, start, stop, living, target - others, depth + 1)
            start = stop
        if opening:
            end.safest, end.safest_wins = bit, bound
        if depth == 0 and bound > target:
            end.best = bit
        best = max(best, bound)
    _remember(end, key, best, best > floor)
    return best
