"""A game on a screen, known only by its pixels."""

import time
from dataclasses import replace

import cv2

from gridsight.core.errors import BadInput, NoBoard
from gridsight.core.geometry import Cell, Point, cell_name
from gridsight.core.player import Move
from gridsight.core.screen import Frame, Image
from gridsight.core.table import Observation, Result
from gridsight.minesweeper.levels import Level
from gridsight.minesweeper.moves import BUTTONS, OPEN, PLANT
from gridsight.minesweeper.position import BLUNDER, COVERED, DIGITS, FLAG, MINE, Position
from gridsight.minesweeper.sight.counter import Display, with_total
from gridsight.minesweeper.sight.reader import boards_in, reread
from gridsight.minesweeper.sight.templates import Templates
from gridsight.minesweeper.sight.tracker import Tracker
from gridsight.screens.guard import Guard
from gridsight.screens.locator import Locator
from gridsight.screens.restart import FACE, RestartLadder, dismiss_dialogs
from gridsight.screens.targets import Target
from gridsight.vision.buttons import find_card_button, find_face
from gridsight.vision.images import cropped
from gridsight.vision.lattice import Lattice

_FRAME_SECONDS = 0.002
_STUCK_SECONDS = 0.4
"""A board that is unsettled and has not changed for this long is read afresh."""
_RESTLESS_SECONDS = 2.0
"""A board that keeps changing is read afresh after this long."""
_CLICK_SECONDS = 4.0
_PATIENCE = 10.0
_ENDING_SECONDS = 0.5
"""How long a game may take to show that it is over."""
_GRACE_SECONDS = 0.25
_FRESH_SECONDS = 0.05
_LEAST_GAP = 3
_SAME_TILE = 4
"""The mean difference, in levels of 255, under which a tile has not changed."""


class PixelTable:
    def __init__(
        self,
        guard: Guard,
        target: Target,
        mines: int | None,
        level: Level | None = None,
        patient: bool = False,
    ) -> None:
        """Finds the board. A `patient` table, the benchmarks' baseline, waits out animations."""
        self._patient, self._animated = patient, False
        self._guard, self._control = guard, guard.control
        self._mines, self._level = mines, level
        self._total: int | None = None
        self._total_is_assumed = False
        self._locator = Locator(guard, target, lambda image: boards_in(image, mines))
        self._ladder = RestartLadder(guard)
        self._templates = Templates()
        self._view = self._locator.find()
        # From here the work is small, and OpenCV's idle threads would spin on the game's core.
        cv2.setNumThreads(1)
        self._tracker: Tracker | None = None
        self._ended: Observation[Position] | None = None
        self._awaited: dict[Cell, tuple[Move, str, float]] = {}
        self._blocked = False
        self._wants_flags = False
        self._cleared = False
        self._frame()

    def observe(self) -> Observation[Position]:
        if self._ended:
            return self._ended
        seen = self._watch()
        if seen.result is None and not seen.moving and self._tracker and self._tracker.cleared:
            seen = self._see_whether_flags_are_wanted(self._tracker, seen.position)
        if seen.result:
            self._ended = seen
            self._see_the_game_out(seen.result)
        return seen

    def perform(self, move: Move) -> bool:
        assert self._tracker
        cell = move.cells[0]
        if self._cleared and self._awaited and not self._wants_flags:
            # Try one flag first: on a game that is already over, a right click may open a menu.
            return False
        if not self._is_as_seen(cell):
            return False
        if not self._guard.click(self._view.on_screen.centre(cell), BUTTONS[move.action]):
            self._blocked = True
            return False
        self._awaited[cell] = (move, self._tracker.sign(cell), time.monotonic())
        self._tracker.clicked(cell, move.action == OPEN)
        return True

    def restart(self) -> None:
        assert self._ended
        old = self._ended.position
        self._ladder.climb(self._button, lambda: self._is_new_game(old))
        self._tracker = self._ended = self._total = None
        self._awaited.clear()
        self._cleared = False

    def picture(self) -> Image:
        return self._guard.screen.frames.grab(self._guard.window_box())

    def preview(self) -> Frame | None:
        return self._guard.preview()

    def _frame(self) -> Image:
        return self._remembered(self._guard.screen.frames.grab(self._view.box))

    def _remembered(self, frame: Image) -> Image:
        self._seen, self._seen_at = frame, time.monotonic()
        return frame

    def _is_as_seen(self, cell: Cell) -> bool:
        """Says whether a cell still looks as it did when it was read.

        A game may pause, or draw itself anew, among the clicks of one decision. A page is too slow
        to ask, and nothing lies over it.
        """
        screen, box = self._guard.screen, self._view.lattice.cell_box(cell)
        first = not self._awaited and time.monotonic() - self._seen_at < _FRESH_SECONDS
        if first or screen.frames.streams:
            return True
        box = box.overlap(self._view.box.moved(-self._view.box.left, -self._view.box.top))
        now = screen.frames.grab(box.moved(self._view.box.left, self._view.box.top))
        return cv2.norm(now, cropped(self._seen, box), cv2.NORM_L1) < _SAME_TILE * now.size

    def _latest_frame(self) -> Image:
        frames = self._guard.screen.frames
        return frames.latest(self._view.box) if self._animated and frames.streams else self._frame()

    def _watch(self) -> Observation[Position]:
        """Follows the board until there is something to play, and reads it afresh if stuck."""
        trouble: NoBoard = NoBoard("the board will not come to rest; pause whatever moves over it")
        for _ in self._control.polls(_PATIENCE, 0):
            if self._tracker and not self._blocked and (seen := self._follow(self._tracker)):
                return seen
            if self._guard.sit_out_a_pause():
                self._awaited, self._blocked = {}, True
                return self._watch()
            try:
                if seen := self._read_afresh():
                    return seen
            except _Unreadable as problem:
                trouble, self._blocked = problem, True
                self._control.sleep(0.1)
        raise trouble

    def _follow(self, tracker: Tracker) -> Observation[Position] | None:
        """Follows frames to the next observation, or gives None if the tracker cannot explain
        them."""
        revision, busy_frames = tracker.revision, 0
        for waited in self._control.polls(_RESTLESS_SECONDS, _FRAME_SECONDS):
            tracker.update(self._latest_frame(), time.monotonic())
            awaited = tracker.awaited
            self._awaited = {
                cell: click for cell, click in self._awaited.items() if cell in awaited
            }
            busy_frames += tracker.still_for == 0
            if tracker.hit_a_mine():
                return Observation(tracker.position, Result.LOST)
            if not self._cleared and (position := tracker.cleared):
                return Observation(position)
            if tracker.settled:
                return Observation(tracker.position)
            if tracker.is_celebrating():
                return Observation(tracker.position, Result.WON)
            busy = waited > _GRACE_SECONDS and busy_frames > 3 and not self._animated
            if busy and tracker.is_obscured() and not self._guard.dialogs():
                self._animated = tracker.animated = not self._patient
            if self._animated and tracker.revision > revision:
                return Observation(tracker.position, moving=True)
            if min(tracker.still_for, waited) > _STUCK_SECONDS:
                break
        return None

    def _read_afresh(self) -> Observation[Position] | None:
        """Clears the view and reads it with no memory. Gives None while a click is unanswered."""
        if self._guard.dialogs():
            dismiss_dialogs(self._guard, accept=self._looks_won())
            self._control.sleep(0.1)
        if view := self._locator.find_again(self._view):
            # A click made as the window moved may have missed it, and says nothing of the game.
            self._view, self._tracker, self._awaited = view, None, {}
        self._blocked = False
        self._park_pointer()
        frame = self._frame()
        position = self._read(frame)
        if position.state == "lost":
            position = replace(position, won=Display(*self._whole_window()).result == "won")
            return Observation(position, Result(position.state))
        if position.doubtful:
            raise _Unreadable(f"the tile at {cell_name(min(position.doubtful))} cannot be read")
        if self._tracker:
            position = self._tracker.without_unopened_blanks(position)
        if self._total is None:
            position = self._with_total(position)
            self._total, self._total_is_assumed = position.mines, position.mines_assumed
        now = time.monotonic()
        self._tracker = Tracker(
            position, self._view.lattice, frame, now, self._view.board.namer, self._templates
        )
        self._tracker.animated = self._animated
        self._awaited = {
            cell: click
            for cell, click in self._awaited.items()
            if position.holds(cell) and position[cell] == click[1]
        }
        for cell, (move, _, clicked_at) in self._awaited.items():
            if move.action == PLANT and self._cleared:
                return Observation(position, Result.WON)
            if now - clicked_at > _CLICK_SECONDS:
                raise NoBoard(f"the click on {cell_name(cell)} had no effect; is the game paused?")
            self._tracker.clicked(cell, move.action == OPEN)
        return None if self._awaited else Observation(position)

    def _with_total(self, position: Position) -> Position:
        if self._mines:
            return with_total(position, self._mines)
        return Display(*self._whole_window()).with_total(position)

    def _read(self, frame: Image) -> Position:
        lattice, namer = self._view.lattice, self._view.board.namer
        try:
            position = reread(frame, lattice, namer, self._total, self._total_is_assumed)
        except NoBoard as problem:
            raise _Unreadable(str(problem)) from None
        if self._level and self._level[:2] != (position.width, position.height):
            raise BadInput(
                f"the board on screen is {position.width}×{position.height}, which is not the "
                "level asked for; change the level in the game, or leave out --level"
            )
        return position

    def _park_pointer(self) -> None:
        """Moves the pointer well off the board, since a tile may light up for one just outside
        it."""
        board, pointer = self._view.on_screen.box, self._guard.pointer
        if pointer and board.holds(pointer):
            beside = [
                spot
                for gap in (round(self._view.lattice.pitch / 2), _LEAST_GAP)
                for spot in (Point(board.left - gap, pointer.y), Point(pointer.x, board.top - gap))
            ]
            if spot := next(filter(self._guard.reaches, beside), None):
                self._guard.move(spot)
                self._control.sleep(0.25)

    def _looks_won(self) -> bool:
        """Judges a game that a dialog has covered, from the cells left in view."""
        if not (tracker := self._tracker):
            return False
        tracker.update(self._frame(), time.monotonic())

        def in_view(signs: str) -> bool:
            cells = tracker.showing(signs) - tracker.awaited
            return any(self._guard.reaches(self._view.on_screen.centre(cell)) for cell in cells)

        guessed = any(move.guess for move, _, _ in self._awaited.values())
        return not in_view(MINE + BLUNDER) and (not guessed or in_view(FLAG))

    def _see_whether_flags_are_wanted(
        self, tracker: Tracker, position: Position
    ) -> Observation[Position]:
        """Decides whether a cleared board is won, or must be flagged first.

        Most games end a cleared board by flagging it; a few wait for the player to.
        """
        unflagged = position.count(COVERED) - position.count(FLAG)
        if self._cleared:
            self._wants_flags = True
        elif unflagged and not self._wants_flags:
            for _ in self._control.polls(_ENDING_SECONDS):
                tracker.update(self._frame(), time.monotonic())
                if tracker.showing(FLAG) or tracker.disturbed.any() or self._guard.dialogs():
                    return Observation(position, Result.WON)
        self._cleared = True
        return Observation(position, None if unflagged else Result.WON)

    def _see_the_game_out(self, result: Result) -> None:
        for _ in self._control.polls(_ENDING_SECONDS, 0.05):
            if dismiss_dialogs(self._guard, accept=result is Result.WON):
                self._control.sleep(_ENDING_SECONDS)
                return

    def _whole_window(self) -> tuple[Image, Lattice]:
        window = self._guard.window_box()
        return self.picture(), self._view.on_screen.moved(-window.left, -window.top)

    def _button(self, kind: str) -> Point | None:
        window = self._guard.window_box()
        found = (find_face if kind == FACE else find_card_button)(*self._whole_window())
        return found and Point(found.x + window.left, found.y + window.top)

    def _is_new_game(self, old: Position) -> bool:
        try:
            new = self._read(self._frame())
        except _Unreadable:
            return False
        # Some games open an area by themselves.
        recovered = any(new[cell] in COVERED for cell in old.cells(DIGITS))
        fresh = recovered or not new.count(DIGITS)
        return new.state == "playing" and not new.count(FLAG) and not new.doubtful and fresh


class _Unreadable(NoBoard):
    """The board cannot be read for now, but a banner or an animation may pass."""
