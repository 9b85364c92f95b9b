"""Finds the board to play on a screen, and makes sure that all of it is in view."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Box
from gridsight.core.screen import Image, Window
from gridsight.screens.guard import Guard
from gridsight.screens.targets import Target
from gridsight.vision.candidates import Board
from gridsight.vision.lattice import Lattice
from gridsight.vision.shifts import are_alike

WAIT_SECONDS = 15.0

_LOAD_SECONDS, _REDRAW_SECONDS = 4.0, 0.3
_BEYOND_REGION = 150
"""Pixels looked at around a region, to notice a board that the region cuts."""

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class View(Generic[Board]):
    """A board, and where its cells are on the screen."""

    lattice: Lattice
    board: Board
    """The board as it was read when it was found."""


class Locator(Generic[Board]):
    def __init__(
        self,
        guard: Guard,
        target: Target,
        boards_in: Callable[[Image, str], list[Board]],
        attended: bool = True,
    ) -> None:
        """Takes `boards_in`, which gives the boards in a picture of the window with that title, or
        raises `NoBoard`. Unless the screen is `attended`, no person is asked or waited for."""
        self._guard, self._screen, self._target = guard, guard.screen, target
        self._search, self._attended = boards_in, attended
        self._refused: dict[str, tuple[Image, NoBoard] | None] = {}
        self._raised: set[int] = set()
        self._game: int | None = None

    def find(self) -> View[Board]:
        """Waits for a board. Once one has been found, only its window is ever taken again."""
        asked, deadline = not self._attended, WAIT_SECONDS if self._attended else _LOAD_SECONDS
        for _ in self._guard.control.polls(deadline, _REDRAW_SECONDS):
            try:
                view = self.look()
            except NoBoard as problem:
                cause = problem
                if not asked:
                    _log.info(
                        "No board in view: bring the game to the front. Waiting %d s.", deadline
                    )
                    self._guard.release_mouse()
                asked = True
            else:
                if view:
                    return view
                cause = NoBoard("the game will not come to the front; click on its title bar")
        raise cause

    def has_lost(self, view: View[Board]) -> bool:
        board = view.lattice
        return not self._guard.in_place() or self._guard.covered(board.box, round(board.pitch))

    def find_again(self, view: View[Board]) -> View[Board] | None:
        """Waits until the game can be played again. None if the old view still holds."""
        if not self.has_lost(view):
            self._wait_for_the_focus()
        if self._guard.dialogs() or not self.has_lost(view):
            return None
        # A window that has just been moved or resized may have yet to draw itself.
        self._guard.control.sleep(_REDRAW_SECONDS)
        return self.find()

    def _wait_for_the_focus(self) -> None:
        """Waits for the focus.

        It is not taken back, since the person may be typing somewhere else.
        """
        asked = False
        for waited in self._guard.control.polls(WAIT_SECONDS, 0.05):
            if not self._guard.in_place() or self._guard.has_focus() or self._guard.dialogs():
                return
            self._guard.release_mouse()
            if waited > _REDRAW_SECONDS and not asked:
                _log.info("The game has lost the focus: click on it. Waiting %d s.", WAIT_SECONDS)
                asked = True
        raise NoBoard("the game lost the focus; click on its title bar, and run this again")

    def look(self) -> View[Board] | None:
        """Looks once. Gives None if a window has just been raised, so that it must look again."""
        area, problems = self._target.area(self._screen), []
        if self._game is not None:
            self._guard.in_place()
            windows = [
                window for window in self._screen.windows.list_windows() if window.id == self._game
            ]
        else:
            windows = self._target.named_windows(self._screen)
        for window in windows:
            if self._raise_once(window):
                return None
            try:
                return self._take(self._boards_in(window.box, window.title), window)
            except NoBoard as problem:
                problems.append(problem)
        if problems:
            raise problems[0]
        try:
            return self._take(self._boards_in(area), None)
        except NoBoard:
            if view := self._look_in_the_front_window(area):
                return view
            raise

    def _look_in_the_front_window(self, area: Box) -> View[Board] | None:
        """Looks again with the window's title, which may say that a plain grid is the game."""
        focused = self._screen.windows.focused()
        for window in self._screen.windows.list_windows():
            if window.id == focused and window.title:
                with suppress(NoBoard):
                    boards = self._boards_in(window.box.overlap(area), window.title)
                    return self._take(boards, window)
        return None

    def _raise_once(self, window: Window) -> bool:
        """Raises a window, but only once, so as not to fight a person for the focus."""
        if window.id in self._raised:
            return False
        self._raised.add(window.id)
        in_front = self._screen.windows.focused() == window.id and not self._guard.under_another(
            window
        )
        if not in_front:
            self._screen.windows.bring_to_front(window)
        return not in_front

    def _boards_in(self, area: Box, title: str = "") -> list[tuple[Lattice, Board]]:
        region = self._target.region
        seen = (area.grown(_BEYOND_REGION) if region else area).overlap(self._screen.frames.area())
        if seen.empty:
            raise NoBoard("the game's window is hidden; bring the game to the front")
        found = self._search_unless_refused(self._screen.frames.grab(seen), title)
        boards = [(board.lattice.moved(seen.left, seen.top), board) for board in found]
        return [board for board in boards if area.holds(board[0].box.centre)]

    def _search_unless_refused(self, picture: Image, title: str) -> list[Board]:
        """Searches a picture, unless it was just refused. A still screen then costs no work."""
        if (last := self._refused.get(title)) and are_alike(last[0], picture):
            raise last[1]
        try:
            return self._search(picture, title)
        except NoBoard as problem:
            self._refused = {"": self._refused.get(""), title: (picture, problem)}
            raise

    def _take(
        self, boards: list[tuple[Lattice, Board]], wanted: Window | None
    ) -> View[Board] | None:
        windows = {window.id: window for window in self._screen.windows.list_windows()}
        owners = [self._screen.windows.window_at(lattice.box.centre) for lattice, _ in boards]
        found = [
            (board, windows[owner])
            for board, owner in zip(boards, owners, strict=True)
            if owner in windows and (wanted is None or owner == wanted.id)
        ]
        found = [pair for pair in found if pair[1].id == self._screen.windows.focused()] or found
        if not found:
            raise NoBoard("no board is in view; bring the game to the front")
        if len(found) > 1:
            raise NoBoard(f"{len(found)} boards are in view; choose one with --window or --region")
        (lattice, board), window = found[0]
        if self._raise_once(window):
            return None
        self._guard.trust(window)
        self._require_whole(lattice, window)
        self._game = window.id
        return View(lattice, board)

    def _require_whole(self, lattice: Lattice, window: Window) -> None:
        """Requires the space around the board to show, since part of a board looks like a small
        one."""
        pitch, region = round(lattice.pitch), self._target.region
        surround = lattice.box.grown(pitch).overlap(window.box)
        if self._guard.covered(surround, pitch):
            raise NoBoard("another window covers part of the board; bring the game to the front")
        if surround.overlap(self._screen.frames.area()) != surround:
            raise NoBoard("the board runs off the screen; move the game fully into view")
        if region and region.grown(pitch // 2).overlap(lattice.box) != lattice.box:
            box = ",".join(map(str, lattice.box))
            raise NoBoard(f"the board reaches outside the region; use --region {box}")
