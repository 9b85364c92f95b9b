"""A game in a page, read from its markup and played with real clicks."""

import numpy as np

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Cell, cell_name
from gridsight.core.player import Move
from gridsight.core.screen import Image
from gridsight.core.table import Observation
from gridsight.minesweeper.moves import BUTTONS
from gridsight.minesweeper.position import Position
from gridsight.minesweeper.solver.analysis import fits
from gridsight.minesweeper.tables.adapter import Adapter
from gridsight.screens.guard import Guard
from gridsight.screens.page import PageScreen
from gridsight.vision.lattice import Lattice

_PATIENCE = 5.0


class DomTable:
    def __init__(self, page: PageScreen, guard: Guard, adapter: Adapter, mines: int | None) -> None:
        self._page, self._guard, self._adapter, self._mines = page, guard, adapter, mines
        self._board = adapter.read(page)
        self._awaited: dict[Cell, str] = {}
        guard.trust(page.windows()[0])

    def observe(self) -> Observation[Position]:
        for _ in self._guard.control.polls(_PATIENCE):
            self._board = self._adapter.read(self._page)
            position = Position(self._board.rows, self._mines)
            ignored = [cell for cell, sign in self._awaited.items() if position[cell] == sign]
            if self._board.result or (not ignored and fits(position)):
                self._awaited.clear()
                return Observation(position, self._board.result)
        if ignored:
            raise NoBoard(f"the click on {cell_name(ignored[0])} had no effect; uncover the board")
        raise NoBoard("the page shows a position that no layout of mines fits; check --mines")

    def perform(self, move: Move) -> bool:
        (x, y), rows, box = move.cells[0], self._board.rows, self._board.box
        xs = np.linspace(box.left, box.right, len(rows[0]) + 1)
        ys = np.linspace(box.top, box.bottom, len(rows) + 1)
        point = Lattice(tuple(xs.tolist()), tuple(ys.tolist())).centre((x, y))
        if not self._guard.click(point, BUTTONS[move.action]):
            raise NoBoard(f"{cell_name((x, y))} is outside the window; enlarge it or zoom out")
        self._awaited[x, y] = rows[y][x]
        return True

    def restart(self) -> None:
        self._guard.click(self._board.face.centre)
        for _ in self._guard.control.polls(_PATIENCE):
            if not self._adapter.read(self._page).result:
                return
        raise NoBoard("the face did not start a new game; start one, then run the command again")

    def picture(self) -> Image:
        return self._page.grab(self._page.area())
