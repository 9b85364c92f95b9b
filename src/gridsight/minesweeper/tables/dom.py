"""A game in a page, read from its markup and played with real clicks."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Cell, Point, cell_name
from gridsight.core.player import Move
from gridsight.core.screen import Button, Frame, Image
from gridsight.core.table import Observation
from gridsight.minesweeper.levels import standard_total
from gridsight.minesweeper.moves import BUTTONS, CHORD
from gridsight.minesweeper.position import FLAG, Position
from gridsight.minesweeper.solver.analysis import fits
from gridsight.minesweeper.tables.adapter import Adapter, PageBoard
from gridsight.screens.guard import Guard
from gridsight.screens.page import PageScreen
from gridsight.vision.lattice import Lattice

_PATIENCE, _PERSON_SECONDS = 5.0, 30.0
_COUNTER_LIMITS = (-99, 999)


class DomTable:
    def __init__(self, page: PageScreen, guard: Guard, adapter: Adapter, mines: int | None) -> None:
        self._page, self._guard, self._adapter, self._mines = page, guard, adapter, mines
        self._board = self._read()
        self._stated_for = self._level()
        self._awaited: dict[Cell, str] = {}
        self._scrolls = 0
        self._chords, self._chorded = True, False
        guard.trust(guard.screen.windows.list_windows()[0])

    def _read(self) -> PageBoard:
        """Waits for a board, since the person may be reloading the page or changing its level."""
        seconds = _PERSON_SECONDS if self._page.attended else _PATIENCE
        for _ in self._guard.control.polls(seconds, 0.05):
            board = self._adapter.find(self._page)
            # A page that is still arriving may end in the middle of a row.
            if board and len(set(map(len, board.rows))) == 1:
                return board
        raise NoBoard("the page no longer shows a board; open a game in it")

    def _level(self) -> tuple[str, int, int]:
        """Gives what changes with the level, after which a stated total no longer holds."""
        return urlsplit(self._page.url).query, len(self._board.rows[0]), len(self._board.rows)

    def observe(self) -> Observation[Position]:
        for _ in self._guard.control.polls(_PATIENCE):
            before, self._board = self._board, self._read()
            if not self._board.follows(before):
                self._awaited.clear()
            position = self._position()
            awaited = self._awaited.items()
            ignored = [
                cell for cell, sign in awaited if position.holds(cell) and position[cell] == sign
            ]
            if self._board.result or (not ignored and fits(position.without_assumption())):
                self._awaited.clear()
                return Observation(position, self._board.result)
        if ignored and self._chorded:
            # This page does not chord. The move will come again, and be made cell by cell.
            self._chords, self._awaited = False, {}
            return self.observe()
        if ignored:
            raise NoBoard(f"the click on {cell_name(ignored[0])} had no effect; uncover the board")
        raise NoBoard("the page shows a position that no layout of mines fits; check --mines")

    def _position(self) -> Position:
        rows, total, start = self._board.rows, self._total(), self._board.start
        if total is None:
            usual = standard_total(len(rows[0]), len(rows))
            return Position(rows, usual, mines_assumed=True, start=start)
        return Position(rows, total, start=start)

    def _total(self) -> int | None:
        rows, left = self._board.rows, self._board.mines_left
        if self._mines is not None and self._level() == self._stated_for:
            return self._mines
        if left is not None and left not in _COUNTER_LIMITS:
            total = left + "".join(rows).count(FLAG)
            if 0 < total < len(rows) * len(rows[0]):
                return total
        return None

    def perform(self, move: Move) -> bool:
        self._chorded = move.action == CHORD and self._chords
        if move.action != CHORD:
            return self._press(move.cells[0], BUTTONS[move.action], move.cells[:1])
        if self._chords:
            return self._press(move.cells[0], Button.PRIMARY, move.cells[1:])
        return all(self._press(cell, Button.PRIMARY, [cell]) for cell in move.cells[1:])

    def _press(self, cell: Cell, button: Button, changed: Sequence[Cell]) -> bool:
        (x, y), rows = cell, self._board.rows
        point = Lattice.even(self._board.box, len(rows[0]), len(rows)).centre((x, y))
        if not self._click(point, self._board.selector_of((x, y)), button):
            return False
        self._awaited |= {(x, y): rows[y][x] for x, y in changed}
        return True

    def _click(self, point: Point, selector: str, button: Button) -> bool:
        """Clicks on that very element. Gives False after a pause, a scroll or a new game, any of
        which makes the reading stale."""
        document = self._board.document
        if self._page.shows(document, f"{self._board.same_game} :is({selector})", point):
            self._scrolls = 0
            return self._guard.click(point, button)
        now = self._read()
        if not now.follows(self._board) or now.box != self._board.box:
            return False
        self._scrolls += 1
        if self._scrolls > 2:
            raise NoBoard("something on the page covers the game; close it, then try again")
        self._page.centre_on(document, selector)
        return False

    def restart(self) -> None:
        while not self._click(self._board.face.centre, self._adapter.face, Button.PRIMARY):
            self._board = self._read()
        for _ in self._guard.control.polls(_PATIENCE):
            if (board := self._adapter.find(self._page)) and not board.result:
                return
        raise NoBoard("the face did not start a new game; start one, then run the command again")

    def picture(self) -> Image:
        return self._page.grab(self._page.area())

    def preview(self) -> Frame | None:
        return self._guard.preview()
