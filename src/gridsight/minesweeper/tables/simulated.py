"""A game in memory."""

import random

from gridsight.core.geometry import Cell
from gridsight.core.player import Move
from gridsight.core.table import Observation, Result
from gridsight.minesweeper.levels import Level
from gridsight.minesweeper.moves import OPEN, PLANT
from gridsight.minesweeper.position import BLUNDER, FLAG, HIDDEN, FirstClick, Position, neighbours


class SimulatedTable:
    def __init__(self, level: Level, seed: int, first_click: FirstClick = "safe") -> None:
        self._level, self._first_click = level, first_click
        self._random = random.Random(seed)
        self.restart()

    def restart(self) -> None:
        self._signs = [[HIDDEN] * self._level.width for _ in range(self._level.height)]
        self._mines: set[Cell] = set()

    def observe(self) -> Observation[Position]:
        position = Position(tuple(map("".join, self._signs)), self._level.mines, self._first_click)
        return Observation(
            position, None if position.state == "playing" else Result(position.state)
        )

    def perform(self, move: Move) -> bool:
        x, y = move.cells[0]
        if move.action == OPEN:
            self._open((x, y))
        elif self._signs[y][x] in (HIDDEN, FLAG):
            self._signs[y][x] = FLAG if move.action == PLANT else HIDDEN
        return True

    def picture(self) -> None:
        return None

    def _around(self, cell: Cell) -> list[Cell]:
        return neighbours(cell, self._level.width, self._level.height)

    def _deal(self, first: Cell) -> None:
        width, height, total = self._level
        cells = [(x, y) for y in range(height) for x in range(width)]
        self._random.shuffle(cells)
        area = {first, *self._around(first)}
        spared = (
            area if self._first_click == "opening" and len(area) + total <= len(cells) else {first}
        )
        self._mines = set([cell for cell in cells if cell not in spared][:total])

    def _open(self, first: Cell) -> None:
        if not self._mines:
            self._deal(first)
        waiting = [first]
        while waiting:
            x, y = cell = waiting.pop()
            if self._signs[y][x] == HIDDEN:
                count = sum(other in self._mines for other in self._around(cell))
                self._signs[y][x] = BLUNDER if cell in self._mines else str(count)
                if self._signs[y][x] == "0":
                    waiting += self._around(cell)
