"""A desktop in memory, which draws a simulated game and takes clicks on it, on a fake clock."""

from gridsight.core.clock import FakeClock
from gridsight.core.control import Control
from gridsight.core.geometry import Box, Point
from gridsight.core.loop import play_games
from gridsight.core.player import Move
from gridsight.core.screen import Button, Frames, Screen, Window
from gridsight.minesweeper.following.follower import MinesweeperFollower
from gridsight.minesweeper.levels import Level
from gridsight.minesweeper.player import SolverPlayer
from gridsight.minesweeper.tables.simulated import SimulatedTable
from gridsight.screens.following.table import ScreenTable
from gridsight.screens.guard import Guard
from gridsight.screens.targets import Target
from harness.boards import draw_board, on_desktop

LEVEL = Level(12, 10, 12)
SIDE = 30


class FakeScreen(Frames):
    """One window, on a monitor to the left of the main one. F2 starts a new game."""

    stop_key = pause_key = None
    origin = Point(-900, 0)
    title = program = "game"
    glyphs = None
    """Painters for the signs that this game draws in its own way."""

    def __init__(self, game):
        self.game, self.clock = game, FakeClock()
        self.clicked, self.keys = [], []
        self._desktop, self._board = on_desktop(draw_board(game.observe().position.rows))
        self._drawn = self._at = self._pressed_at = None

    def rows(self):
        return self.game.observe().position.rows

    def area(self):
        return Box(0, 0, 900, 700).moved(*self.origin)

    def draw(self):
        """Gives the whole window."""
        if self._drawn != (rows := self.rows()):
            left, top, right, bottom = self._board
            self._desktop[top:bottom, left:right] = draw_board(rows, SIDE, self.glyphs)
            self._drawn = rows
        return self._desktop

    def grab(self, box):
        left, top, right, bottom = box.moved(-self.origin.x, -self.origin.y)
        return self.draw()[top:bottom, left:right].copy()

    def click(self, point, button, seconds=0):
        board = self._board.moved(*self.origin)
        if not board.holds(point):
            self.click_beside(Point(point.x - self.origin.x, point.y - self.origin.y))
            return
        cell = ((point.x - board.left) // SIDE, (point.y - board.top) // SIDE)
        self.clicked.append(cell)
        self.held_for = seconds
        self.take(cell, button)

    def click_beside(self, point):
        raise AssertionError(f"{point} is not on the board")

    def hold(self, down, button=Button.PRIMARY):
        if down:
            self._pressed_at = self.clock.now()
        else:
            self.click(self._at, button, self.clock.now() - self._pressed_at)

    def take(self, cell, button):
        flagged = self.game.observe().position[cell] == "F"
        action = "open" if button is Button.PRIMARY else "unmark" if flagged else "flag"
        self.game.perform(Move(action, (cell,)))

    def press(self, chord):
        self.keys.append(chord)
        if chord == "F2":
            self.game.restart()

    def list_windows(self):
        return [Window(1, self.title, self.area(), self.program)]

    def box_of(self, window):
        return self.area()

    def window_at(self, point):
        return 1

    def focused(self):
        return 1

    def pointer(self):
        return None

    def move(self, point):
        self._at = point

    def stop_key_pressed(self):
        return False

    def pause_key_pressed(self):
        return False


def table_on(screen, mines=LEVEL.mines, **storage):
    """Gives the table and its control. `storage` is a trace or a habit book."""
    control = Control(clock=screen.clock)
    guard = Guard(Screen.of_desktop(screen), control)
    return ScreenTable(guard, Target(), MinesweeperFollower(mines), **storage), control


def play_many(screen, games, mines=LEVEL.mines, player=None, **storage):
    table, control = table_on(screen, mines, **storage)
    return play_games(table, player or SolverPlayer(), games, control)


def play(screen, mines=LEVEL.mines, player=None, **storage):
    return play_many(screen, 1, mines, player, **storage)[0]


def new_game(seed=1):
    return SimulatedTable.at_level(LEVEL, seed, "opening")
