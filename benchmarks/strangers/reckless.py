"""A `--player` that loses on purpose, to show whether a loss is ever taken for a win."""

import itertools
import math

from gridsight.minesweeper import Position, solve

_CELLS_LEFT = itertools.cycle((math.inf, 3, math.inf, 10))
"""For each game in turn: with how many cells still in play it opens a mine."""


class Reckless:
    def __init__(self) -> None:
        self._cells_left = math.inf

    def choose(self, position: Position) -> list[tuple[int, int]]:
        answer = solve(position, effort="fast")
        if not position.count("012345678"):
            self._cells_left = next(_CELLS_LEFT)
            return [answer.best]
        chances = {(x, y): answer.p[y][x] for x, y in position.cells(".")}
        in_play = sum(chance < 1 for chance in chances.values())
        if in_play <= self._cells_left:
            return [max(chances, key=chances.__getitem__)]
        # Only half of the way at a time, since a flood could win the game by accident.
        stride = max(1, int(in_play - self._cells_left) // 2)
        safe = [cell for cell, chance in chances.items() if chance == 0]
        return safe[:stride] or [min(chances, key=chances.__getitem__)]
