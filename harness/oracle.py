"""The solver's plain twin: it lists every layout."""

import itertools
import random
from collections import defaultdict
from fractions import Fraction
from functools import cache

from gridsight.minesweeper.position import COVERED, DIGITS, Position, neighbours


def layouts(position):
    hidden = sorted({*position.cells(COVERED), *position.doubtful})
    numbers = [
        (int(position[cell]), set(position.neighbours(cell)))
        for cell in position.cells(DIGITS)
        if cell not in position.doubtful
    ]
    totals = range(len(hidden) + 1) if position.mines is None else [position.mines]
    for total in totals:
        for mines in map(set, itertools.combinations(hidden, total)):
            if all(len(around & mines) == number for number, around in numbers):
                yield mines


def chances(position, density=Fraction(18, 100)):
    """Gives each cell's chance, or None if no layout fits. With no total, it uses `density`."""
    odds = density / (1 - density)
    weighted = [(mines, odds ** len(mines)) for mines in layouts(position)]
    if not weighted:
        return None
    total = sum(weight for _, weight in weighted)
    return {
        cell: sum(weight for mines, weight in weighted if cell in mines) / total
        for cell in position.cells(COVERED)
    }


def chances_to_win(position):
    """Gives, for each cell opened next, the chance of winning with best play after it."""
    around = {cell: set(position.neighbours(cell)) for cell in position.cells(COVERED)}

    def groups(possible, cell):
        by_number = defaultdict(set)
        for mines in possible:
            if cell not in mines:
                by_number[len(mines & around[cell])].add(mines)
        return list(map(frozenset, by_number.values()))

    @cache
    def wins(possible):
        splits = [groups(possible, cell) for cell in around]
        return (
            max((sum(map(wins, split)) for split in splits if split != [possible]), default=1) or 1
        )

    every = frozenset(map(frozenset, layouts(position)))
    return {cell: sum(map(wins, groups(every, cell))) / len(every) for cell in around}


def random_position(seed, width, height, total, shown):
    """Gives a true position with `shown` safe cells open at random, and its mines."""
    rng = random.Random(seed)
    cells = [(x, y) for y in range(height) for x in range(width)]
    rng.shuffle(cells)
    mines, opened = set(cells[:total]), set(cells[total : total + shown])

    def sign(cell):
        return str(len(mines & {*neighbours(cell, width, height)})) if cell in opened else "."

    rows = ["".join(sign((x, y)) for x in range(width)) for y in range(height)]
    return Position(rows, total), mines
