"""A game in memory."""

import random
from collections.abc import Callable
from dataclasses import replace

from gridsight.core.errors import BadInput
from gridsight.core.geometry import Cell, cell_name
from gridsight.core.places import SavedBoard
from gridsight.core.player import Move
from gridsight.core.table import Observation, Result
from gridsight.minesweeper.formats import parse_any, with_options
from gridsight.minesweeper.levels import Level
from gridsight.minesweeper.moves import CHORD, OPEN, PLANT
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.position import (
    BLUNDER,
    COVERED,
    DIGITS,
    FLAG,
    HIDDEN,
    FirstClick,
    Position,
)
from gridsight.minesweeper.solver.kernels.dealing import deal_layout


class SimulatedTable:
    """Plays games in memory, each from the position `start`.

    The mines are `layout`, or what `dealer` lays around the first click, or else a random layout.
    """

    def __init__(
        self,
        start: Position,
        seed: int | None,
        layout: frozenset[Cell] | None = None,
        dealer: Callable[[Cell], frozenset[Cell]] | None = None,
    ) -> None:
        if start.state != "playing":
            raise BadInput(f"this game is already {start.state}; give one that is not over")
        for cell in start.cells(DIGITS) if layout else ():
            if layout and int(start[cell]) != len(layout.intersection(start.neighbours(cell))):
                raise BadInput(
                    f"the number at {cell_name(cell)} does not match the mines; correct it"
                )
        self._start, self._layout, self._random = start, layout, random.Random(seed)
        self._dealer = dealer or self._deal_around
        self.restart()

    @classmethod
    def at_level(
        cls, level: Level, seed: int, first_click: FirstClick = "safe"
    ) -> "SimulatedTable":
        return cls(Position((HIDDEN * level.width,) * level.height, level.mines, first_click), seed)

    def restart(self) -> None:
        self._signs = [list(row) for row in self._start.rows]
        self._mines = self._layout
        if self._mines is None and (self._start.count(DIGITS) or self._start.mines is None):
            self._mines = deal_layout(self._start, self._random)

    def observe(self) -> Observation[Position]:
        rows = tuple(map("".join, self._signs))
        position = Position(
            rows, self._start.mines, self._start.first_click, start=self._start.start
        )
        return Observation(
            position, None if position.state == "playing" else Result(position.state)
        )

    def perform(self, move: Move) -> bool:
        x, y = move.cells[0]
        if move.action == OPEN:
            self._open((x, y))
        elif move.action == CHORD:
            around = self._start.neighbours((x, y))
            if self._signs[y][x] == str(sum(self._signs[j][i] == FLAG for i, j in around)):
                for cell in around:
                    self._open(cell)
        elif self._signs[y][x] in COVERED:
            self._signs[y][x] = FLAG if move.action == PLANT else HIDDEN
        return True

    def picture(self) -> None:
        return None

    preview = picture

    def _deal_around(self, first: Cell) -> frozenset[Cell]:
        start, total = self._start, self._start.mines or 0
        cells = list(start.cells(COVERED))
        self._random.shuffle(cells)
        area = {first, *start.neighbours(first)}
        opens = start.first_click == "opening" and len(area) + total <= len(cells)
        return frozenset(
            [cell for cell in cells if cell not in (area if opens else {first})][:total]
        )

    def _open(self, first: Cell) -> None:
        if self._mines is None:
            self._mines = self._dealer(first)
        waiting = [first]
        while waiting:
            x, y = cell = waiting.pop()
            if self._signs[y][x] == HIDDEN:
                around = self._start.neighbours(cell)
                count = len(self._mines.intersection(around))
                self._signs[y][x] = BLUNDER if cell in self._mines else str(count)
                if self._signs[y][x] == "0":
                    waiting += around


def table_from_file(place: SavedBoard, options: Options) -> SimulatedTable:
    """Plays on from a file's position. A stated total is ignored if the file has the mines."""
    board = parse_any(place.file)
    stated = replace(options, mines=None) if board.layout else options
    return SimulatedTable(with_options(board.position, stated), place.seed, board.layout)
