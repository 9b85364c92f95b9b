"""A game on a screen, known only by its pixels."""

import logging
import time
from contextlib import suppress
from dataclasses import replace

import cv2

from gridsight.core.errors import GridsightError, NoBoard
from gridsight.core.geometry import Cell, Point
from gridsight.core.player import Move
from gridsight.core.screen import Frame, Image
from gridsight.core.table import Observation, Result
from gridsight.match3.answer import legal_swaps, load_search
from gridsight.match3.position import CUBE, LETTERS, UNKNOWN, Position, Swap
from gridsight.match3.rules import PLAIN, Rules, rules_for
from gridsight.match3.rules.speed import SpeedMeter
from gridsight.match3.sight.reader import boards_in, has_specials, why_not_a_board
from gridsight.match3.sight.score import Number, grown_score, numbers_beside
from gridsight.match3.sight.tracker import Tracker
from gridsight.match3.tables.forecast import Forecast
from gridsight.match3.tables.swapper import Swapper
from gridsight.screens.guard import Guard
from gridsight.screens.locator import Locator
from gridsight.screens.restart import CARD, RestartLadder
from gridsight.screens.targets import Target
from gridsight.vision.buttons import find_card_button

_FRAME_SECONDS = 0.02
_RESTLESS_SECONDS = 4.0
"""After this long, a board that never comes wholly to rest is played where it is still."""
_CAUTIOUS_SECONDS = 0.3
"""How long it passes over swaps that a blast may spoil."""
_WARY_SECONDS = 0.4
"""How long all must be still for a try at a game that has stopped taking swaps."""
_CARD_SHARE, _CARD_SECONDS = 0.12, 3.0
"""That much of the board, covered for that long, is the end of the game."""
_IDLE_SECONDS = 12.0
"""The game is taken to be over after this long without a swap that takes."""

_log = logging.getLogger(__name__)


class PixelTable:
    def __init__(self, guard: Guard, target: Target, rules: Rules | None, title: str = "") -> None:
        """Finds the board. With no `rules`, it chooses them by the title and the gems."""
        self._guard, self._control = guard, guard.control
        self._locator, self._ladder = Locator(guard, target, boards_in), RestartLadder(guard)
        self._view = self._locator.find()
        load_search(max(self._view.lattice.columns, self._view.lattice.rows))
        # From here the work is small, and OpenCV's idle threads would spin on the game's core.
        cv2.setNumThreads(1)
        self._stated, self._title = rules, title or guard.window.title
        self._rules = rules or rules_for(self._title, has_specials(self._view.board.position))
        _log.info("Playing by the %s rules; --rules chooses others.", self._rules.name)
        self._swapper = Swapper(guard, self._rules.swaps_while_falling)
        self._begin()

    def _begin(self) -> None:
        self._tracker = self._new_tracker()
        self._speed = SpeedMeter(self._rules)
        self._forecast = Forecast(self._speed)
        self._offered: Position | None = None
        self._refused_cells: set[Cell] = set()
        self._taken = self._missed = 0
        self._over = self._blocked = False
        self._first_numbers = self._numbers()
        self._held_back = self._frame_seconds = 0.0
        self._taken_at = self._clear_at = self._frame_at = time.monotonic()

    def observe(self) -> Observation[Position]:
        # A stream waits for the next frame by itself.
        streams = self._guard.screen.frames.streams and self._rules.swaps_while_falling
        for _ in self._control.polls(float("inf"), 0 if streams else _FRAME_SECONDS):
            self._over = self._over or self._take_frame()
            if self._over:
                break
            if position := self._playable():
                self._offered = position
                return Observation(position)
        return Observation(replace(self._tracker.position, rules=self._rules.name), Result.FINISHED)

    def perform(self, move: Move) -> bool:
        assert self._offered
        swap = (move.cells[0], move.cells[1])
        if made := self._swapper.swap(self._view.on_screen, swap):
            self._forecast.add(self._offered, swap, time.monotonic())
        self._blocked, self._held_back = not made, 0.0
        return made

    def restart(self) -> None:
        old = self._tracker.position
        self._ladder.climb(self._button, lambda: self._is_new_game(old))
        self._begin()

    def picture(self) -> Image:
        return self._guard.screen.frames.grab(self._guard.window_box())

    def preview(self) -> Frame | None:
        return self._guard.preview()

    def score(self) -> int | None:
        with suppress(GridsightError):
            return grown_score(self._first_numbers, self._numbers())
        return None

    def _new_tracker(self) -> Tracker:
        view = self._view
        return Tracker(
            view.lattice,
            view.board.kinds,
            self._guard.screen.frames.grab(view.box),
            time.monotonic(),
        )

    def _take_frame(self) -> bool:
        """Takes in a frame, and says whether the game is over."""
        guard, screen = self._guard, self._guard.screen
        if guard.sit_out_a_pause() or self._blocked or not guard.in_place():
            return self._find_again()
        frame = screen.frames.latest(self._view.box)
        now = time.monotonic()
        self._frame_seconds, self._frame_at = now - self._frame_at, now
        self._tracker.update(frame, now)
        self._follow_swaps(now)
        position = self._tracker.position
        if len(self._tracker.covered()) < _CARD_SHARE * position.width * position.height:
            self._clear_at = now
        elif guard.dialogs() or self._locator.has_lost(self._view):
            return self._find_again()
        if now - self._clear_at > _CARD_SECONDS:
            return True
        if now - self._taken_at > _IDLE_SECONDS and self._missed and not self._taken:
            raise NoBoard("the game takes no swap; is it paused, or over?")
        return now - self._taken_at > _IDLE_SECONDS

    def _find_again(self) -> bool:
        """Finds the board after the window was moved or covered, and says whether the game is
        over."""
        if self._guard.dialogs():
            return True
        if view := self._locator.find_again(self._view):
            self._view = view
            self._tracker = self._new_tracker()
        self._tracker.update(self._guard.screen.frames.grab(self._view.box), time.monotonic())
        self._forecast, self._blocked = Forecast(self._speed), False
        self._taken_at = self._clear_at = time.monotonic()
        return False

    def _follow_swaps(self, now: float) -> None:
        for swap, taken in self._forecast.outcomes(self._tracker.position, now):
            self._swapper.learn(taken)
            if taken:
                self._taken, self._taken_at, self._refused_cells = self._taken + 1, now, set()
            else:
                self._missed += 1
                self._refused_cells |= set(swap)
                self._clear_selection(swap)

    def _clear_selection(self, missed: Swap) -> None:
        position, (left, top) = self._tracker.position, missed[0]
        gems = position.cells(LETTERS) - self._tracker.moving(0)
        if gems and self._clear_at >= time.monotonic() - 1:
            spare = max(sorted(gems), key=lambda cell: abs(cell[0] - left) + abs(cell[1] - top))
            self._swapper.clear_selection(self._view.on_screen, spare)

    def _playable(self) -> Position | None:
        """Gives the position to offer, or None unless some swap may be made now."""
        tracker, rules, now = self._tracker, self._rules, time.monotonic()
        seen, moving = tracker.position, tracker.moving(self._swapper.rest)
        if not moving and not self._stated and rules.name == PLAIN and self._shows_blitz(seen):
            self._rules = rules = rules_for(self._title, has_specials=True)
            _log.info("I see special gems, so I now play by the %s rules.", rules.name)
        position = self._forecast.outlook(replace(seen, rules=rules.name), moving, now)
        restless = now - self._taken_at > _RESTLESS_SECONDS and not self._forecast.awaiting
        if (moving or position.landing) and not (rules.swaps_while_falling or restless):
            return None
        if self._forecast.awaiting and self._swapper.is_unproven:
            return None
        if self._clear_at < self._frame_at:
            return None
        if self._swapper.is_locked_out and tracker.moving(_WARY_SECONDS):
            return None
        # Gems whose swap did not take are used only if no other swap is left.
        options = (
            [position.hiding(self._refused_cells), position] if self._refused_cells else [position]
        )
        if not (option := next(filter(legal_swaps, options), None)):
            return None
        safer = self._forecast.clear_of_blasts(option, now)
        if safer is option or legal_swaps(safer):
            return safer
        self._held_back += self._frame_seconds
        return option if self._held_back > _CAUTIOUS_SECONDS else None

    @staticmethod
    def _shows_blitz(position: Position) -> bool:
        """Says whether several special gems show. One alone may be a sparkle on a plain gem."""
        return len(position.specials) + len(position.cells(CUBE)) > 1

    def _numbers(self) -> list[Number]:
        window = self._guard.window_box()
        return numbers_beside(
            self.picture(), self._view.on_screen.box.moved(-window.left, -window.top)
        )

    def _button(self, kind: str) -> Point | None:
        window = self._guard.window_box()
        board = self._view.on_screen.moved(-window.left, -window.top)
        found = find_card_button(self.picture(), board) if kind == CARD else None
        return found and Point(found.x + window.left, found.y + window.top)

    def _is_new_game(self, old: Position) -> bool:
        new = self._new_tracker().position
        kept = sum(new[cell] == old[cell] for cell in old.cells(LETTERS))
        whole = len(new.cells(UNKNOWN)) < 3 and not why_not_a_board(new)
        return whole and kept <= len(old.cells(LETTERS)) / 2 + 1
