"""The game's window as the table works with it: where the board is, its pictures, and gestures."""

from contextlib import suppress
from dataclasses import replace
from typing import Generic

import cv2

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Box, Cell, Point
from gridsight.core.screen import Button, Image
from gridsight.screens.following.follower import frame_box
from gridsight.screens.following.gestures import Drag, Gestures, Tap, Wait
from gridsight.screens.following.outlines import Outlines
from gridsight.screens.following.trace import Trace
from gridsight.screens.guard import Guard
from gridsight.screens.locator import Locator, View
from gridsight.screens.targets import is_a_browser
from gridsight.vision.candidates import Board, missing_part
from gridsight.vision.finder import find_grids
from gridsight.vision.images import cropped
from gridsight.vision.lattice import Lattice
from gridsight.vision.shifts import are_alike, has_new_edges

_REST_SECONDS, _REST_POLL_SECONDS = 0.6, 0.06
_HOVER_SECONDS = 0.25
_LEAST_GAP = 3
_MENU_SECONDS = 0.6
_CORNERS = [(x, y) for x in (-24, 24) for y in (-24, 24)]
"""Where around the pointer a menu may lie."""
_SAME_PLACE = 0.15
"""The share of a tile within which a board that is found again is where it was."""


class Stage(Generic[Board]):
    """Everything that it takes and gives is placed within the window."""

    def __init__(self, guard: Guard, locator: Locator[Board], trace: Trace) -> None:
        self._guard, self._frames = guard, guard.screen.frames
        self._locator, self._trace = locator, trace
        self._place(locator.find())
        on_a_desktop = guard.screen.input.pointer() is not None
        self._may_open_menus = on_a_desktop and is_a_browser(guard.window.program)
        self._opens_menus: bool | None = None
        self._right_clicked = False

    def _place(self, view: View[Board]) -> None:
        self._view, self._window = view, self._guard.window_box()
        self._frame_box = frame_box(view.lattice, self._window)
        self._last_frame: Image | None = None
        self._surround: Image | None = None
        self.lattice = view.lattice.moved(-self._window.left, -self._window.top)
        is_unnamed = self._guard.screen.mixes_programs
        self._outlines = Outlines(self._frames, view.lattice) if is_unnamed else None

    @property
    def board(self) -> Board:
        return self._view.board

    def within(self, box: Box) -> Box:
        """Gives the place in the window of a box on the screen."""
        return box.moved(-self._window.left, -self._window.top)

    def _on_screen(self, point: Point) -> Point:
        return Point(point.x + self._window.left, point.y + self._window.top)

    def frame(self, hurried: bool = False) -> Image:
        take = self._frames.latest if hurried else self._frames.grab
        self._last_frame = take(self._frame_box)
        self._trace.saw(self._last_frame, self.within(self._frame_box))
        return self._last_frame

    def picture(self) -> Image:
        picture = self._frames.grab(self._guard.window_box())
        self._trace.saw_window(picture)
        return picture

    def picture_at_rest(self) -> tuple[Image, bool]:
        """Waits a moment for the board to hold still, and says whether it did."""
        box, before = self.within(self._frame_box), self._last_frame
        for _ in self._guard.control.polls(_REST_SECONDS, _REST_POLL_SECONDS):
            picture = self.picture()
            if at_rest := before is not None and are_alike(before, cropped(picture, box)):
                break
            before = cropped(picture, box)
        self._last_frame = cropped(picture, box)
        return picture, at_rest

    def looks_as_seen(self, cell: Cell, tolerance: float) -> bool:
        """Says whether a cell differs from the last frame by less than so many levels of 255."""
        box = self._view.lattice.cell_box(cell).overlap(self._frame_box)
        if self._last_frame is None:
            return False
        seen = cropped(self._last_frame, box.moved(-self._frame_box.left, -self._frame_box.top))
        return cv2.norm(self._frames.grab(box), seen, cv2.NORM_L1) < tolerance * seen.size

    def shows_tiles_for(self, gestures: Gestures) -> bool:
        """Says whether the taps would land on tiles, where no list of windows can say so."""
        taps = (self._on_screen(each.point) for each in gestures if isinstance(each, Tap))
        return self._outlines is None or all(map(self._outlines.show_at, taps))

    def shows_any_tile(self) -> bool:
        return self._outlines is None or self._outlines.show_anywhere()

    def make(self, gestures: Gestures) -> bool:
        """Makes the gestures in turn. Gives False as soon as the guard refuses one."""
        for gesture in gestures:
            match gesture:
                case Wait(seconds):
                    self._guard.control.sleep(seconds)
                case Tap(point, button, seconds):
                    if not self._guard.click(self._on_screen(point), button, seconds):
                        return False
                    if button is Button.SECONDARY and self._may_open_menus:
                        self._close_the_menu()
                case Drag(start, end):
                    if not self._guard.drag(self._on_screen(start), self._on_screen(end)):
                        return False
        return True

    def _close_the_menu(self) -> None:
        """Closes the menu that a browser opens at a right click, unless the page prevents it."""
        seconds = 0 if self._opens_menus is False else _MENU_SECONDS
        opened = any(self._has_a_menu() for _ in self._guard.control.polls(seconds))
        self._opens_menus, self._right_clicked = opened or bool(self._opens_menus), not opened
        if opened:
            self._guard.press("Escape")
            any(not self._has_a_menu() for _ in self._guard.control.polls(_MENU_SECONDS))

    def _has_a_menu(self) -> bool:
        pointer = self._guard.pointer
        beside = [Point(pointer.x + x, pointer.y + y) for x, y in _CORNERS] if pointer else []
        return not all(self._guard.reaches(at) for at in beside if self._window.holds(at))

    def park_pointer(self) -> None:
        """Moves the pointer well off the board, since a tile may light up for one just outside."""
        board, pointer = self._view.lattice.box, self._guard.pointer
        if pointer and board.holds(pointer):
            beside = [
                spot
                for gap in (round(self.lattice.pitch / 2), _LEAST_GAP)
                for spot in (Point(board.left - gap, pointer.y), Point(pointer.x, board.top - gap))
            ]
            if spot := next(filter(self._guard.reaches, beside), None):
                self._guard.move(spot)
                self._guard.control.sleep(_HOVER_SECONDS)

    def wait_for_the_window(self) -> bool:
        """Waits until the game is uncovered and has the focus. Says whether it was found anew."""
        if self._right_clicked:
            self._close_the_menu()
            self._right_clicked = False
        if view := self._locator.find_again(self._view):
            self._place(view)
        return view is not None

    def has_new_edges(self, picture: Image) -> bool:
        """Says whether what lies along the board has changed since this was last asked."""
        before, self._surround = self._surround, picture
        return before is not None and has_new_edges(before, picture, self.lattice)

    def follow_a_shift(self, picture: Image) -> bool:
        """Moves to a grid of the board's size, whatever it shows, and says whether there is one."""
        size = self.lattice.columns, self.lattice.rows
        for grid in find_grids(picture):
            if (grid.lattice.columns, grid.lattice.rows) == size and not missing_part(grid):
                lattice = grid.lattice.moved(self._window.left, self._window.top)
                self.take(replace(self._view, lattice=lattice))
                return True
        return False

    def look_for_a_board(self) -> View[Board] | None:
        with suppress(NoBoard):
            return self._locator.look()
        self._guard.in_place()  # Raises again if the window has closed.
        return None

    def take(self, view: View[Board]) -> None:
        """Takes a board that was just found. If it has not moved, its tiles are cut as before."""
        known = self._view.lattice
        near = _SAME_PLACE * known.pitch
        self._place(
            replace(view, lattice=known) if _lie_within(near, known, view.lattice) else view
        )

    def has_the_size_of(self, view: View[Board]) -> bool:
        return (self.lattice.columns, self.lattice.rows) == (
            view.lattice.columns,
            view.lattice.rows,
        )


def _lie_within(pixels: float, first: Lattice, second: Lattice) -> bool:
    if (first.columns, first.rows) != (second.columns, second.rows):
        return False
    pairs = zip(first.xs + first.ys, second.xs + second.ys, strict=True)
    return all(abs(one - other) < pixels for one, other in pairs)
