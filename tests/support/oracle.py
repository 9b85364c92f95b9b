"""The solver's plain twin: it lists every layout."""

import itertools
import random
from fractions import Fraction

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
    """By cell, or None if no layout fits. With no total, each cell is a mine with `density`."""
    odds = density / (1 - density)
    weighted = [(mines, odds ** len(mines)) for mines in layouts(position)]
    if not weighted:
        return None
    total = sum(weight for _, weight in weighted)
    return {
        cell: sum(weight for mines, weight in weighted if cell in mines) / total
        for cell in position.cells(COVERED)
    }


def random_position(seed, width, height, total, shown):
    """A true position with `shown` safe cells open at random, and its mines."""
    rng = random.Random(seed)
    cells = [(x, y) for y in range(height) for x in range(width)]
    rng.shuffle(cells)
    mines, opened = set(cells[:total]), set(cells[total : total + shown])

    def sign(cell):
        return str(len(mines & {*neighbours(cell, width, height)})) if cell in opened else "."

    rows = ["".join(sign((x, y)) for x in range(width)) for y in range(height)]
    return Position(rows, total), mines
