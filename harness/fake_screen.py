"""A desktop in memory, which draws a simulated game and takes clicks on it."""

from gridsight.core.control import Control
from gridsight.core.events import GameEnded
from gridsight.core.geometry import Box, Point
from gridsight.core.loop import Loop
from gridsight.core.player import Move
from gridsight.core.screen import Button, Frames, Screen, Window
from gridsight.minesweeper.levels import Level
from gridsight.minesweeper.player import SolverPlayer
from gridsight.minesweeper.tables.pixels import PixelTable
from gridsight.minesweeper.tables.simulated import SimulatedTable
from gridsight.screens.guard import Guard
from gridsight.screens.targets import Target
from harness.boards import draw_board, on_desktop

LEVEL = Level(12, 10, 12)
SIDE = 30


class FakeScreen(Frames):
    """One window, on a monitor to the left of the main one."""

    stop_key = pause_key = None
    origin = Point(-900, 0)

    def __init__(self, game):
        self.game, self.clicked = game, []
        self._desktop, self._board = on_desktop(draw_board(game.observe().position.rows))

    def rows(self):
        return self.game.observe().position.rows

    def area(self):
        return Box(0, 0, 900, 700).moved(*self.origin)

    def grab(self, box):
        left, top, right, bottom = self._board
        self._desktop[top:bottom, left:right] = draw_board(self.rows())
        left, top, right, bottom = box.moved(-self.origin.x, -self.origin.y)
        return self._desktop[top:bottom, left:right].copy()

    def click(self, point, button):
        board = self._board.moved(*self.origin)
        assert board.holds(point)
        cell = ((point.x - board.left) // SIDE, (point.y - board.top) // SIDE)
        self.clicked.append(cell)
        self.take(cell, button)

    def take(self, cell, button):
        flagged = self.game.observe().position[cell] == "F"
        action = "open" if button is Button.PRIMARY else "unmark" if flagged else "flag"
        self.game.perform(Move(action, (cell,)))

    def list_windows(self):
        return [Window(1, "game", self.area())]

    def box_of(self, window):
        return self.area()

    def window_at(self, point):
        return 1

    def focused(self):
        return 1

    def pointer(self):
        return None

    def move(self, point):
        pass

    def stop_key_pressed(self):
        return False

    def pause_key_pressed(self):
        return False


def play(screen, mines=LEVEL.mines):
    events, control = [], Control()
    table = PixelTable(Guard(Screen.of_desktop(screen), control), Target(), mines)
    Loop(table, SolverPlayer(), [events.append], control).run()
    return next(event for event in events if isinstance(event, GameEnded))


def new_game(seed=1):
    return SimulatedTable.at_level(LEVEL, seed, "opening")
