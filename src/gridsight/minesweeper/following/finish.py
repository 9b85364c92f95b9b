"""Sees a cleared board to its end. Most games then flag their mines; a few wait for us to."""

from typing import Any

from gridsight.core.table import Observation
from gridsight.minesweeper.following.board import Board
from gridsight.minesweeper.position import FLAG, HIDDEN, QUESTION, Position
from gridsight.minesweeper.solver.analysis import is_cleared
from gridsight.screens.following.follower import STALE, Scene, Stale
from gridsight.screens.following.gestures import Gestures

ENDING_SECONDS = 0.5
"""How long a game may take to show that it is over."""
_CELEBRATION_SECONDS = 4.0
"""How long a cleared board may keep moving before it is judged as it is."""

Answer = Observation[Position] | Gestures | None


class Finish:
    def __init__(self, board: Board, now: float) -> None:
        self._board, self._clicker, self._cleared_at = board, board.hand.clicker, now
        self._flags_at_first: int | None = None
        self.end_is_shown = False

    @property
    def is_flagging(self) -> bool:
        return self._flags_at_first is not None

    @property
    def awaits_a_first_flag(self) -> bool:
        """One flag is tried alone, since a right click on a game that is over may open a menu."""
        return self.is_flagging and bool(self._board.hand.clicks) and not self._clicker.wants_flags

    def see(self, now: float) -> Stale | None:
        """Gives a cleared game a moment to say that it is over."""
        tracker = self._board.tracker
        due = self._clicker.wants_flags or now - self._cleared_at >= ENDING_SECONDS
        return STALE if due or tracker.showing(FLAG) or tracker.disturbed.any() else None

    def note_the_flags(self) -> None:
        if self._flags_at_first is not None:
            self._clicker.wants_flags |= self._board.position.count(FLAG) > self._flags_at_first

    def study(self, scene: Scene[Any]) -> Answer:
        board, position = self._board, self._board.position
        self.note_the_flags()
        if not self.is_flagging and board.risk_hit_a_mine(scene):
            return board.end(scene, mine_shown=True)
        if not self.is_flagging and not self.end_is_shown and not self._has_had_its_moment(scene):
            return None
        if self.end_is_shown or scene.says_it_has_ended:
            return board.end(scene, cleared=True)
        if board.hand.clicks:
            return self._wait_for_the_flags(scene)
        if position.count(HIDDEN + QUESTION) and board.hand.can_flag:
            self._flags_at_first = self._flags_at_first or position.count(FLAG)
            return Observation(position)
        # An assumed total proves nothing, unless the game flagged the mines by itself.
        proved = not self.is_flagging or is_cleared(position.without_assumption())
        return board.end(scene, cleared=proved)

    def _has_had_its_moment(self, scene: Scene[Any]) -> bool:
        """Looks for signs of the end. Pieces that still fly over the board are none."""
        waited, changes = scene.now - self._cleared_at, self._board.changes_in(scene)
        settled = scene.at_rest or waited > _CELEBRATION_SECONDS
        self.end_is_shown = changes.shows_an_end if settled else changes.wiped_the_numbers
        due = settled and (self._clicker.wants_flags or waited >= ENDING_SECONDS)
        return self.end_is_shown or due or scene.says_it_has_ended

    def _wait_for_the_flags(self, scene: Scene[Any]) -> Answer:
        board, hand, clicker = self._board, self._board.hand, self._clicker
        if not hand.is_overdue(board.position, scene.now):
            return None
        if (clicker.wants_flags or clicker.loses_clicks) and not hand.attempt:
            return hand.press_again(scene.lattice, scene.now)
        # A game that takes no flag is over. In case it only lacks a right button, the next game
        # tries the ways of flagging while it has safe cells.
        clicker.flags_are_in_doubt = True
        return board.end(scene, cleared=True)
