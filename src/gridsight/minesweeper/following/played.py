"""One game that the bot plays: quickly by its tracker, and carefully when that is stuck."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from gridsight.core.geometry import Cell
from gridsight.core.player import Move
from gridsight.core.screen import Image
from gridsight.core.table import Observation
from gridsight.minesweeper.following.changes import Before, Changes
from gridsight.minesweeper.following.hand import Click, Deaf, Hand
from gridsight.minesweeper.following.memory import (
    Memory,
    holds_a_proved_mine,
    keeps_the_numbers,
    only_mines_are_left,
    require_no_doubt,
    with_total_of,
    without_pressed_tiles,
)
from gridsight.minesweeper.following.outcome import Evidence, result_of
from gridsight.minesweeper.moves import OPEN, PLANT
from gridsight.minesweeper.position import BLUNDER, COVERED, DIGITS, FLAG, HIDDEN, MINE, Position
from gridsight.minesweeper.sight.masks import Mask, mask_of
from gridsight.minesweeper.sight.reader import Candidate
from gridsight.minesweeper.solver.analysis import is_cleared
from gridsight.screens.following.follower import STALE, Scene, Stale, Unreadable
from gridsight.screens.following.gestures import Gestures
from gridsight.screens.following.meanings import Said, speaks_of_lives
from gridsight.vision.features import TILE_SIDE

_STUCK_SECONDS = 0.4
"""A board that is unsettled and has not changed for this long is studied."""
_RESTLESS_SECONDS = 2.0
"""A board that keeps changing is studied after this long."""
_GRACE_SECONDS, _BUSY_FRAMES = 0.25, 3
"""A board that is still obscured and changing after these has pieces flying over it."""
_ENDING_SECONDS = 0.5
"""How long a game may take to show that it is over."""
_CELEBRATION_SECONDS = 4.0
"""How long a cleared board may keep moving before it is judged as it is."""
_COVERED_SECONDS = 5.0
"""A board that a click may have ended is taken to have, once it has been hidden for this long."""

Answer = Observation[Position] | Gestures | None


class PlayedGame:
    def __init__(self, memory: Memory, hand: Hand, scene: Scene[Any], position: Position) -> None:
        self._memory, self._hand, self._lattice = memory, hand, scene.lattice
        memory.learn(scene, position, but=set())
        self._tracker = memory.tracker_for(scene, position)
        self._risked: Cell | None = None
        """The last cell that was opened, if it might have held a mine."""
        self._before_the_risk: Before | None = None
        self._glimpsed_a_mine = self._end_shown = self._flagging = False
        self._celebrated = False
        """Whether the numbers were seen to go, leaving just the mines, before the last was read."""
        self._exploded: set[Cell] = set()
        """The mines that were hit in a game with several lives. They are read as flags."""
        self._avoided: set[Cell] = set()
        """Those of them that the player has asked to open, and is now shown as doubtful."""
        self._cleared_at: float | None = None
        self._hidden_since: float | None = None
        self._studied: Position | None = position
        """The position that the last scene showed, with no sign of an end."""
        self._wait_began: float | None = None
        self._revision = self._busy_frames = 0

    @property
    def position(self) -> Position:
        return self._tracker.accepted

    def gestures_for(self, move: Move) -> Gestures | None:
        if move.cells[0] in self._exploded:
            self._avoided.add(move.cells[0])
            return None
        # One flag is tried first: on a game that is already over, a right click may open a menu.
        if self._flagging and self._hand.clicks and not self._hand.clicker.wants_flags:
            return None
        return self._hand.gestures_for(move, self._lattice)

    def made(self, move: Move, now: float) -> None:
        if move.action == OPEN and (move.guess or not self.position.count(DIGITS)):
            self._risked = move.cells[0]
        self._hand.made(move, self.position, now)
        for cell, click in self._hand.clicks.items():
            self._tracker.clicked(cell, click.opens)
        if move.cells[0] == self._risked:
            before = self._before()
            self._before_the_risk = replace(before, tiles=before.tiles.copy())

    def interrupted(self) -> None:
        self._hand.forget()
        self._tracker.forget_clicks()

    def see(self, frame: Image, now: float) -> Observation[Position] | Stale | None:
        if self._wait_began is None:
            self._wait_began, self._revision, self._busy_frames = now, self._tracker.revision, 0
        answer = self._see(frame, now, now - self._wait_began)
        self._wait_began = self._wait_began if answer is None else None
        return answer

    def _see(self, frame: Image, now: float, waited: float) -> Observation[Position] | Stale | None:
        tracker, hand = self._tracker, self._hand
        if hand.trial:
            return STALE if waited > _STUCK_SECONDS else None
        tracker.update(frame, now)
        self._note_answers(tracker.awaited)
        if tracker.hit_a_mine():
            self._glimpsed_a_mine |= self._risked in hand.clicks
            return STALE
        if not self._flagging and not self._opening() and tracker.cleared:
            return self._wait_for_the_end(now)
        if tracker.settled:
            return self._settled(waited)
        self._celebrated |= tracker.is_celebrating()
        self._busy_frames += tracker.still_for == 0
        if waited > _GRACE_SECONDS and self._busy_frames > _BUSY_FRAMES and tracker.is_obscured():
            self._memory.animated = tracker.animated = True
        if tracker.animated and tracker.revision > self._revision:
            return self._offer(tracker.position, moving=True)
        stuck = min(tracker.still_for, waited) > _STUCK_SECONDS or waited > _RESTLESS_SECONDS
        return STALE if stuck else None

    def _note_answers(self, unanswered: frozenset[Cell] | set[Cell]) -> None:
        answered = {
            cell: click for cell, click in self._hand.clicks.items() if cell not in unanswered
        }
        went_on = any(click.opens and cell != self._risked for cell, click in answered.items())
        if went_on and self._risked not in unanswered:
            self._risked = self._before_the_risk = None
        if self._flagging and answered:
            self._hand.clicker.wants_flags = True
        self._hand.keep_unanswered(unanswered)

    def _wait_for_the_end(self, now: float) -> Stale | None:
        """Gives a cleared game a moment to say so. Most flag its mines; a few wait for us to."""
        self._cleared_at = now if self._cleared_at is None else self._cleared_at
        due = self._hand.clicker.wants_flags or now - self._cleared_at >= _ENDING_SECONDS
        return (
            STALE if due or self._tracker.showing(FLAG) or self._tracker.disturbed.any() else None
        )

    def _settled(self, waited: float) -> Observation[Position] | Stale | None:
        position = self._tracker.position
        if position == self._studied:
            return self._offer(position)
        if self._flagging:
            return self._offer(position) if self._unflagged(position) else STALE
        if position.without_assumption().mines is None and only_mines_are_left(position):
            # With no sure total, only the game can say whether this is a win.
            return STALE if waited >= _ENDING_SECONDS else None
        return STALE if position.doubtful or self._hand.wants_a_trial else self._offer(position)

    def _offer(self, position: Position, moving: bool = False) -> Observation[Position]:
        if self._avoided:
            avoided = {cell for cell in self._avoided if not holds_a_proved_mine(position, [cell])}
            position = replace(position, doubtful=position.doubtful | avoided)
        return Observation(self._hand.with_pretended_flags(position), moving=moving)

    def study(self, scene: Scene[Any]) -> Answer:
        self._lattice, hand = scene.lattice, self._hand
        if scene.dialogs:
            self._end_shown |= self._cleared_at is not None
            raise Unreadable("a dialog of the game's is open; close it")
        if (scene.lattice.columns, scene.lattice.rows) != (
            self.position.width,
            self.position.height,
        ):
            return self._replaced(scene)
        if trial := hand.trial:
            if trial.goes_on(scene, self._memory.network):
                return trial.press(scene, hand.clicker)
            hand.end_the_trial(trial, scene.now)
            if trial.flag is not None:
                self._memory.lessons.learn(trial.flag[None], np.array([FLAG]))
        if self._tracker.cleared and not self._opening() and not self._flagging:
            return self._finish(scene)
        changes = self._memory.changes_since(self._before(), scene)
        if changes.hit_a_mine and not self._flagging and self._risked not in self._exploded:
            if changes.shows_marks or not self._has_lives(scene):
                return self._end(scene, mine_shown=True)
            changes = self._lose_a_life(scene)
        position = changes.position(scene.at_rest) or self._without_the_total(scene)
        if position is None:
            return self._study_afresh(scene, changes)
        self._adopt(scene, position)
        if changes.shows_marks and scene.at_rest and (ending := self._ending_shown(scene, changes)):
            return ending
        return self._go_on(scene)

    @staticmethod
    def _has_lives(scene: Scene[Any]) -> bool:
        return speaks_of_lives(scene.words.captions) and not scene.says_it_has_ended

    def _lose_a_life(self, scene: Scene[Any]) -> Changes:
        """Takes the mine that was hit for a flag, and goes on."""
        assert self._risked
        self._exploded.add(self._risked)
        self._hand.clicks[self._risked] = Click(PLANT, HIDDEN, scene.now)
        changes = self._memory.changes_since(self._before(), scene)
        del self._hand.clicks[self._risked]
        self._glimpsed_a_mine = False
        return changes

    def _without_the_total(self, scene: Scene[Any]) -> Position | None:
        """Explains the board with no total, in case it was the total that was wrong."""
        if self.position.mines is None or not scene.at_rest:
            return None
        before = replace(self._before(), position=replace(self.position, mines=None))
        return self._memory.changes_since(before, scene).position(scene.at_rest)

    def _ending_shown(self, scene: Scene[Any], changes: Changes) -> Observation[Position] | None:
        """Judges a board whose covered cells the game has marked."""
        position, self._end_shown = self.position, True
        all_read = not position.doubtful and not self._opening()
        if all_read and (self._tracker.cleared or changes.is_all_marked):
            return self._end(scene, cleared=only_mines_are_left(position))
        if changes.risk_is_unread and not changes.is_all_marked:
            return self._end(scene, guess_ended_it=True)
        if changes.shows_mines or changes.is_all_marked or scene.says_it_has_ended:
            may_be_won = changes.is_all_marked or only_mines_are_left(position)
            return self._end(scene, mine_shown=changes.shows_mines and not may_be_won)
        self._end_shown = False
        return None

    def _study_afresh(self, scene: Scene[Any], changes: Changes) -> Answer:
        """Reads a board that our clicks cannot explain: it is hidden, recoloured or replaced."""
        at_risk = self._risked in self._hand.clicks or self._risked in self.position.doubtful
        if self._flagging:
            return self._finish(scene, shown=True)
        if self._celebrated and changes.wiped_the_numbers and not self._glimpsed_a_mine:
            return self._end(scene, cleared=True)
        if scene.says_it_has_ended:
            return self._end(scene, mine_shown=self._glimpsed_a_mine, guess_ended_it=at_risk)
        try:
            reading = self._memory.read_afresh(scene)
            if reading.state != "lost":
                require_no_doubt(reading)
        except Unreadable:
            if ending := self._ending_out_of_sight(scene, changes, at_risk):
                return ending
            raise
        if reading.state == "lost":
            return self._end(scene, mine_shown=at_risk or changes.shows_mines)
        if not keeps_the_numbers(self.position, reading):
            return self._replaced(scene, reading)
        reading = without_pressed_tiles(self.position, reading)
        self._adopt(scene, with_total_of(self.position, reading))
        return self._go_on(scene)

    def _ending_out_of_sight(
        self, scene: Scene[Any], changes: Changes, at_risk: bool
    ) -> Observation[Position] | None:
        self._hidden_since = scene.now if self._hidden_since is None else self._hidden_since
        lost = at_risk and (changes.shows_marks or changes.uncovered_everything)
        if self._glimpsed_a_mine or (lost and changes.risk_is_unread and scene.at_rest):
            return self._end(scene, mine_shown=self._glimpsed_a_mine, guess_ended_it=True)
        may_have_ended = at_risk or changes.shows_marks or self._may_be_cleared_by_our_clicks()
        if may_have_ended and scene.now - self._hidden_since > _COVERED_SECONDS:
            return None if scene.said is Said.PAUSED else self._end(scene)
        return None

    def _may_be_cleared_by_our_clicks(self) -> bool:
        position = self.position
        unopened = position.count(COVERED) + len(position.doubtful) - len(self._opening())
        return bool(self._opening()) and position.mines is not None and unopened <= position.mines

    def _replaced(self, scene: Scene[Any], new: Position | None = None) -> Observation[Position]:
        """Ends a game whose board has given way to a fresh one."""
        if (new or scene.board.position).count(DIGITS) and not self._was_interrupted_for(scene):
            raise Unreadable("the board no longer shows the numbers that were read")
        if self._flagging or (self._tracker.cleared and not self._opening()):
            return self._end(scene, cleared=True)
        return self._end(scene, mine_shown=self._glimpsed_a_mine)

    def _was_interrupted_for(self, scene: Scene[Any]) -> bool:
        """Says whether other numbers have stood for so long that they are another game's."""
        self._hidden_since = scene.now if self._hidden_since is None else self._hidden_since
        return scene.now - self._hidden_since > _COVERED_SECONDS

    def _adopt(self, scene: Scene[Any], position: Position) -> None:
        hand, memory = self._hand, self._memory
        opened_zeros = [cell for cell in self._opening() if position[cell] == "0"]
        if scene.at_rest and opened_zeros:
            beside = (by for cell in opened_zeros for by in position.neighbours(cell))
            memory.floods = all(position[cell] != HIDDEN for cell in beside)
        # A cell that is still hidden may be lit or bear the game's mark, so it teaches nothing.
        memory.learn(scene, position, but={*position.cells(HIDDEN), *self._exploded})
        unclicked = self._tracker.resting
        self._celebrated = False
        self._tracker, self._hidden_since = memory.tracker_for(scene, position), None
        unanswered = {cell for cell, click in hand.clicks.items() if position[cell] == click.sign}
        self._note_answers(unanswered)
        for cell, click in hand.clicks.items():
            self._tracker.clicked(cell, click.opens)
            index = cell[1] * position.width + cell[0]
            self._tracker.resting[index] = unclicked[index]
        self._glimpsed_a_mine &= self._risked in position.doubtful or self._risked in unanswered

    def _go_on(self, scene: Scene[Any]) -> Answer:
        """Decides what to do about a board that has just been read."""
        position, hand, opening = self.position, self._hand, self._opening()
        if self._flagging or (self._tracker.cleared and not opening):
            return self._finish(scene)
        if opening and holds_a_proved_mine(position, opening):
            return self._end(scene, mine_shown=self._risked in opening)
        at_risk = self._risked in opening or self._risked in position.doubtful
        if (hand.clicks or at_risk or only_mines_are_left(position)) and scene.says_it_has_ended:
            return self._end(scene, guess_ended_it=at_risk)
        if hand.clicks:
            return self._press_again(scene)
        if hand.wants_a_trial and (
            press := hand.begin_a_trial(scene, position, self._memory.network)
        ):
            return press
        self._studied = position
        return self._offer(position)

    def _press_again(self, scene: Scene[Any]) -> Answer:
        if scene.said is Said.PAUSED:
            raise Unreadable("the game is paused; resume it")
        if not scene.at_rest or not self._hand.is_overdue(self.position, scene.now):
            return None
        try:
            gestures = self._hand.press_again(self._lattice, scene.now)
        except Deaf:
            if self._risked in self.position.doubtful | self._exploded:
                return self._end(scene, guess_ended_it=True)
            if only_mines_are_left(self.position):
                return self._end(scene)
            raise
        if not self._hand.clicks:
            self._tracker.forget_clicks()
        return gestures

    def _finish(self, scene: Scene[Any], shown: bool = False) -> Answer:
        """Decides whether a cleared board is won, or must be flagged first."""
        position, hand = self.position, self._hand
        before = None if self._flagging or self._exploded else self._before_the_risk
        if before and self._memory.changes_since(before, scene).hit_a_mine:
            return self._end(scene, mine_shown=True)
        if not self._flagging and not self._end_shown:
            self._cleared_at = scene.now if self._cleared_at is None else self._cleared_at
            waited = scene.now - self._cleared_at
            changes = self._memory.changes_since(self._before(), scene)
            settled = scene.at_rest or waited > _CELEBRATION_SECONDS
            shown = changes.shows_an_end if settled else changes.wiped_the_numbers
            due = settled and (hand.clicker.wants_flags or waited >= _ENDING_SECONDS)
            if not (shown or due or scene.says_it_has_ended):
                return None
        if shown or self._end_shown or scene.says_it_has_ended:
            return self._end(scene, cleared=True)
        if hand.clicks:
            if not hand.is_overdue(position, scene.now):
                return None
            if (hand.clicker.wants_flags or hand.clicker.loses_clicks) and not hand.attempt:
                return hand.press_again(self._lattice, scene.now)
            # A game that takes no flag is over. In case it only lacks a right button, the next
            # game tries the ways of flagging while it has safe cells.
            hand.clicker.flags_are_in_doubt = True
            return self._end(scene, cleared=True)
        if self._unflagged(position) and hand.can_flag:
            self._flagging, self._studied = True, position
            return Observation(position)
        # An assumed total proves nothing, unless the game flagged the mines by itself.
        proved = not self._flagging or is_cleared(position.without_assumption())
        return self._end(scene, cleared=proved)

    def _end(self, scene: Scene[Any], **evidence: bool) -> Observation[Position]:
        said = scene.said if scene.says_it_has_ended else None
        return Observation(self._last_view(scene), result_of(Evidence(said, **evidence)))

    def _last_view(self, scene: Scene[Any]) -> Position:
        """Gives the board with its mines, if they are shown and can be read."""
        with suppress(Unreadable):
            if not self._tracker.cleared and (reading := self._memory.read_afresh(scene)).is_lost:
                return with_total_of(self.position, reading)
        return self.position

    def seems_won(self, scene: Scene[Any]) -> bool:
        if scene.said in (Said.WON, Said.LOST):
            return scene.said is Said.WON
        tracker, shadow = self._tracker, round(scene.lattice.pitch)
        if scene.frame.shape != tracker.frame_shape:
            return False
        tracker.update(scene.frame, scene.now)

        def in_view(signs: str) -> bool:
            centres = map(scene.lattice.centre, tracker.showing(signs) - tracker.awaited)
            return any(
                not any(box.grown(shadow).holds(at) for box in scene.dialogs) for at in centres
            )

        return not in_view(MINE + BLUNDER) and (
            self._risked not in self._hand.clicks or in_view(FLAG)
        )

    def is_covered_again(self, board: Candidate) -> bool:
        """Says whether a board with no number is fresh, and not one that a first click lost."""
        if self.position.count(DIGITS) or not self._risked:
            return True
        tiles = board.lattice.tiles(board.grid.image, TILE_SIDE)
        tile = tiles[self._risked[1] * board.lattice.columns + self._risked[0]]
        return (
            bool(self._memory.lessons.recall(tile[None])[0] == HIDDEN) or not board.position.start
        )

    def _opening(self) -> list[Cell]:
        return [cell for cell, click in self._hand.clicks.items() if click.opens]

    @staticmethod
    def _unflagged(position: Position) -> int:
        return position.count(COVERED) - position.count(FLAG)

    def _before(self) -> Before:
        def mask(cells: list[Cell]) -> Mask:
            return mask_of(cells, self.position.width, self.position.height)

        marking = [cell for cell, click in self._hand.clicks.items() if not click.opens]
        return Before(
            self.position,
            self._tracker.resting,
            mask(self._opening()),
            mask(marking),
            mask([self._risked] if self._risked else []),
            pressed_again=self._hand.attempt > 0 or not self._memory.floods,
        )
