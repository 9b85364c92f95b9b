"""One game that the bot plays: quickly by its tracker, and carefully when that is stuck."""

from typing import Any

import numpy as np

from gridsight.core.player import Move
from gridsight.core.screen import Image
from gridsight.core.table import Observation, Result
from gridsight.minesweeper.following.board import Board
from gridsight.minesweeper.following.changes import Changes
from gridsight.minesweeper.following.finish import ENDING_SECONDS, Answer, Finish
from gridsight.minesweeper.following.hand import Deaf
from gridsight.minesweeper.following.readings import (
    holds_a_proved_mine,
    is_the_same_game,
    only_mines_are_left,
    require_no_doubt,
    with_total_of,
    without_pressed_tiles,
)
from gridsight.minesweeper.position import COVERED, DIGITS, FLAG, HIDDEN, QUESTION, Position
from gridsight.screens.following.follower import STALE, Scene, Stale, Unreadable
from gridsight.screens.following.gestures import Gestures
from gridsight.screens.following.meanings import Said, speaks_of_lives
from gridsight.vision.lattice import Lattice

_STUCK_SECONDS = 0.4
"""A board that is unsettled and has not changed for this long is studied."""
_RESTLESS_SECONDS = 2.0
"""A board that keeps changing is studied after this long."""
_GRACE_SECONDS, _BUSY_FRAMES = 0.25, 3
"""A board that is still obscured and changing after these has pieces flying over it."""
_FADE_SECONDS = 1.5
_COVERED_SECONDS = 5.0
"""A board that a click may have ended is taken to have, once it has been hidden for this long."""


class PlayedGame:
    def __init__(self, board: Board, lattice: Lattice) -> None:
        self.board, self._hand, self._lattice = board, board.hand, lattice
        self._finish: Finish | None = None
        self._glimpsed_a_mine = False
        self._celebrated = False
        """Whether the numbers were seen to go, leaving just the mines, before the last was read."""
        self._hidden_since: float | None = None
        self._unclear_since: float | None = None
        self._studied = board.position
        """The position that the last scene showed, with no sign of an end."""
        self._wait_began: float | None = None
        self._revision = self._busy_frames = 0

    def gestures_for(self, move: Move) -> Gestures | None:
        if move.cells[0] in self.board.exploded:
            self.board.avoided.add(move.cells[0])
            return None
        if self._finish and self._finish.awaits_a_first_flag:
            return None
        return self._hand.gestures_for(move, self._lattice)

    @property
    def _is_flagging(self) -> bool:
        return self._finish is not None and self._finish.is_flagging

    def _finishing(self, now: float) -> Finish:
        self._finish = self._finish or Finish(self.board, now)
        return self._finish

    def see(self, frame: Image, now: float) -> Observation[Position] | Stale | None:
        if self._wait_began is None:
            self._wait_began, self._busy_frames = now, 0
            self._revision = self.board.tracker.revision
        answer = self._see(frame, now, now - self._wait_began)
        self._wait_began = self._wait_began if answer is None else None
        return answer

    def _see(self, frame: Image, now: float, waited: float) -> Observation[Position] | Stale | None:
        board, tracker = self.board, self.board.tracker
        if self._hand.trial:
            return STALE if waited > _STUCK_SECONDS else None
        tracker.update(frame, now)
        board.note_answers(tracker.awaited)
        if tracker.hit_a_mine():
            self._glimpsed_a_mine |= board.is_at_risk
            return STALE
        if board.is_cleared and not self._is_flagging:
            return self._finishing(now).see(now)
        if tracker.settled:
            return self._settled(tracker.position, waited)
        self._celebrated |= tracker.is_celebrating()
        self._busy_frames += tracker.still_for == 0
        if waited > _GRACE_SECONDS and self._busy_frames > _BUSY_FRAMES and tracker.is_obscured():
            board.memory.animated = tracker.animated = True
        if tracker.animated and tracker.revision > self._revision and not self._is_flagging:
            return board.offer(tracker.position, moving=True)
        stuck = min(tracker.still_for, waited) > _STUCK_SECONDS or waited > _RESTLESS_SECONDS
        return STALE if stuck else None

    def _settled(self, position: Position, waited: float) -> Observation[Position] | Stale | None:
        if self._finish and self._finish.is_flagging:
            self._finish.note_the_flags()
            return Observation(position) if position.count(HIDDEN + QUESTION) else STALE
        if position == self._studied:
            return self.board.offer(position)
        if position.without_assumption().mines is None and only_mines_are_left(position):
            # With no sure total, only the game can say whether this is a win.
            return STALE if waited >= ENDING_SECONDS else None
        if position.doubtful or self._hand.wants_a_trial:
            return STALE
        return self.board.offer(position)

    def study(self, scene: Scene[Any]) -> Answer:
        """Takes in a scene. An end that is unclear is given a moment, since a card may fade in."""
        answer = self._study(scene)
        if not isinstance(answer, Observation) or answer.result is not Result.UNKNOWN:
            return answer
        self._unclear_since = scene.now if self._unclear_since is None else self._unclear_since
        if scene.now - self._unclear_since < _FADE_SECONDS:
            raise Unreadable("the game has ended, and it is not clear how")
        return answer

    def _study(self, scene: Scene[Any]) -> Answer:
        board, self._lattice = self.board, scene.lattice
        if scene.dialogs:
            if self._finish:
                self._finish.end_is_shown = True
            raise Unreadable("a dialog of the game's is open; close it")
        size = board.position.width, board.position.height
        if (scene.lattice.columns, scene.lattice.rows) != size:
            return self._replaced(scene, scene.board.position)
        if press := self._go_on_with_the_trial(scene):
            return press
        if board.is_cleared and not self._is_flagging:
            return self._finishing(scene.now).study(scene)
        changes = board.changes_in(scene)
        may_be_new = not self._is_flagging and board.risked not in board.exploded
        if may_be_new and board.hit_a_mine(changes, scene):
            if changes.shows_marks or not (board.risked and _has_lives(scene)):
                return board.end(scene, mine_shown=True)
            changes, self._glimpsed_a_mine = board.lose_a_life(scene), False
        position = changes.position(scene.at_rest)
        if position is None and scene.at_rest and board.position.mines is not None:
            # It may be the total that is wrong.
            position = board.changes_in(scene, with_total=False).position(scene.at_rest)
        if position is None:
            return self._study_afresh(scene, changes)
        self._adopt(scene, position)
        marked = changes.shows_marks and scene.at_rest
        return (marked and self._ending_shown(scene, changes)) or self._go_on(scene)

    def _go_on_with_the_trial(self, scene: Scene[Any]) -> Gestures:
        if trial := self._hand.trial:
            if trial.goes_on(scene, self.board.memory.network):
                return trial.press(scene, self._hand.clicker)
            self._hand.end_the_trial(trial, scene.now)
            if trial.flag is not None:
                self.board.memory.lessons.learn(trial.flag[None], np.array([FLAG]))
        return []

    def _adopt(self, scene: Scene[Any], position: Position) -> None:
        self.board.adopt(scene, position)
        self._celebrated, self._hidden_since = False, None
        self._glimpsed_a_mine &= self.board.is_at_risk

    def _ending_shown(self, scene: Scene[Any], changes: Changes) -> Observation[Position] | None:
        """Judges a board whose covered cells the game has marked."""
        board, position = self.board, self.board.position
        all_read = not position.doubtful and not board.opening
        if board.is_cleared or (all_read and changes.is_all_marked):
            return board.end(scene, cleared=only_mines_are_left(position))
        if changes.risk_is_unread and not changes.is_all_marked:
            return board.end(scene, guess_ended_it=True)
        if changes.shows_mines or changes.is_all_marked or scene.says_it_has_ended:
            may_be_won = changes.is_all_marked or only_mines_are_left(position)
            return board.end(scene, mine_shown=changes.shows_mines and not may_be_won)
        return None

    def _study_afresh(self, scene: Scene[Any], changes: Changes) -> Answer:
        """Reads a board that our clicks cannot explain: it is hidden, recoloured or replaced."""
        board, glimpsed = self.board, self._glimpsed_a_mine
        if self._is_flagging or (self._celebrated and changes.wiped_the_numbers and not glimpsed):
            return board.end(scene, cleared=True)
        if scene.says_it_has_ended:
            return board.end(scene, mine_shown=glimpsed, guess_ended_it=board.is_at_risk)
        try:
            if not (reading := board.memory.read_afresh(scene)).is_lost:
                require_no_doubt(reading)
        except Unreadable:
            if ending := self._ending_out_of_sight(scene, changes):
                return ending
            raise
        if reading.is_lost:
            hit = board.is_at_risk and (
                not board.risk_opened_numbers or changes.uncovered_everything
            )
            return board.end(scene, mine_shown=hit or changes.shows_mines)
        if not is_the_same_game(board.position, reading, scene.at_rest):
            return self._replaced(scene, reading)
        reading = without_pressed_tiles(board.position, reading)
        self._adopt(scene, with_total_of(board.position, reading))
        return self._go_on(scene)

    def _ending_out_of_sight(
        self, scene: Scene[Any], changes: Changes
    ) -> Observation[Position] | None:
        board, position = self.board, self.board.position
        marked = changes.shows_marks and not board.risk_opened_numbers
        shows_a_loss = scene.at_rest and (marked or changes.uncovered_everything)
        if self._glimpsed_a_mine or (board.is_at_risk and changes.risk_is_unread and shows_a_loss):
            return board.end(scene, mine_shown=self._glimpsed_a_mine, guess_ended_it=True)
        unopened = position.count(COVERED) + len(position.doubtful) - len(board.opening)
        may_be_cleared = bool(board.opening) and unopened <= (position.mines or 0)
        may_have_ended = board.is_at_risk or changes.shows_marks or may_be_cleared
        if self._has_long_been_hidden(scene) and may_have_ended and scene.said is not Said.PAUSED:
            return board.end(scene)
        return None

    def _replaced(self, scene: Scene[Any], new: Position) -> Observation[Position]:
        """Ends a game whose board has given way to another."""
        if new.count(DIGITS) and not self._has_long_been_hidden(scene):
            raise Unreadable("the board no longer shows the numbers that were read")
        return self.board.end(
            scene, cleared=self.board.is_cleared, mine_shown=self._glimpsed_a_mine
        )

    def _has_long_been_hidden(self, scene: Scene[Any]) -> bool:
        self._hidden_since = scene.now if self._hidden_since is None else self._hidden_since
        return scene.now - self._hidden_since > _COVERED_SECONDS

    def _go_on(self, scene: Scene[Any]) -> Answer:
        """Decides what to do about a board that has just been read."""
        board, hand, position = self.board, self._hand, self.board.position
        if self._is_flagging or board.is_cleared:
            return self._finishing(scene.now).study(scene)
        if board.opening and holds_a_proved_mine(position, board.opening):
            return board.end(scene, mine_shown=board.is_at_risk)
        may_have_ended = hand.clicks or board.is_at_risk or only_mines_are_left(position)
        if may_have_ended and scene.says_it_has_ended:
            return board.end(scene, guess_ended_it=board.is_at_risk)
        if hand.clicks:
            return self._press_again(scene)
        if press := hand.begin_a_trial(scene, position, board.memory.network):
            return press
        self._studied = position
        return board.offer(position)

    def _press_again(self, scene: Scene[Any]) -> Answer:
        board = self.board
        if scene.said is Said.PAUSED:
            raise Unreadable("the game is paused; resume it")
        # A board that is still moving may yet be answering.
        as_if = scene.now if scene.at_rest else scene.now - _COVERED_SECONDS
        if not self._hand.is_overdue(board.position, as_if):
            return None
        try:
            gestures = self._hand.press_again(self._lattice, scene.now)
        except Deaf:
            if board.risked in board.position.doubtful | board.exploded:
                return board.end(scene, guess_ended_it=True)
            if only_mines_are_left(board.position):
                return board.end(scene)
            raise
        if not self._hand.clicks:
            board.forget_clicks()
        return gestures


def _has_lives(scene: Scene[Any]) -> bool:
    return speaks_of_lives(scene.words.captions) and not scene.says_it_has_ended
