"""Any game on a screen. The table does all the looking, waiting and clicking for its follower.

It is in one of five states:

    locating ──▶ stale ◀──▶ following ──▶ ended ──▶ restarting ──▶ stale
"""

import logging
from contextlib import suppress
from enum import Enum, auto
from typing import Generic, TypeVar

import cv2

from gridsight.core.errors import GridsightError, NoBoard
from gridsight.core.geometry import Cell
from gridsight.core.player import Move
from gridsight.core.screen import Frame, Image
from gridsight.core.table import Observation, Result
from gridsight.screens.following.captions import markup_of
from gridsight.screens.following.follower import STALE, Follower, Scene, ScoreReader, Unreadable
from gridsight.screens.following.gestures import Gestures
from gridsight.screens.following.habits import HabitBook
from gridsight.screens.following.meanings import Said
from gridsight.screens.following.restart import RestartLadder, dismiss_dialogs
from gridsight.screens.following.stage import Stage
from gridsight.screens.following.trace import Trace
from gridsight.screens.following.words import Listener
from gridsight.screens.guard import Guard
from gridsight.screens.locator import Locator
from gridsight.screens.targets import Target
from gridsight.vision.candidates import Board
from gridsight.vision.shifts import are_alike, has_new_edges

Position = TypeVar("Position")

_EAGER_POLL, _CALM_POLL, _EAGER_SECONDS = 0.002, 0.02, 0.3
_STALE_POLL = 0.1
_PATIENCE = 15.0
"""Seconds for which a board may stay unreadable, unless it says that it is paused."""
_UNATTENDED_PAUSE = 60.0
_SEARCH_SECONDS = 1.0
"""A board is looked for anew once it has been unreadable for this long, and as often."""
_ENDING_SECONDS = 0.5
"""How long a game may take to open a dialog about its end."""
_UNLISTED_ENDING_SECONDS = 3.0
_FRESH_SECONDS = 0.05
_SAME_TILE, _SAME_RESTLESS_TILE = 4, 45
"""The mean difference, in levels of 255, under which a cell is the one that was read."""

_log = logging.getLogger(__name__)


class State(Enum):
    LOCATING = auto()
    FOLLOWING = auto()
    """Frames of the board go to the follower."""
    STALE = auto()
    """The view is cleared of dialogs and the pointer, and the follower studies the whole window."""
    ENDED = auto()
    RESTARTING = auto()


class ScreenTable(Generic[Position, Board]):
    def __init__(
        self,
        guard: Guard,
        target: Target,
        follower: Follower[Position, Board],
        trace: Trace | None = None,
        habits: HabitBook | None = None,
    ) -> None:
        """Finds the board. Without a `trace` and `habits`, nothing is stored."""
        self.state = State.LOCATING
        self._guard, self._control, self._follower = guard, guard.control, follower
        self._trace, self._habits = trace or Trace(), habits
        self._trace.clock = self._clock = guard.control.clock
        self._markup = markup = self._trace.listening_to(markup_of(guard.screen))
        self._attended = markup is None or markup.attended
        self._listener = Listener(markup, guard.screen.mixes_programs)
        locator = Locator(guard, target, follower.find, self._attended)
        self._stage = Stage(guard, locator, self._trace)
        self._ladder = RestartLadder(guard, self._stage, self._listener, self._attended)
        # From here the work is small, and OpenCV's idle threads would spin on the game's core.
        cv2.setNumThreads(1)
        if habits:
            follower.habits.update(habits.open(guard.window, markup.address if markup else None))
        self._title = markup.title if markup else guard.window.title
        self._trace.habits, self._trace.title = dict(follower.habits), self._title
        self._ended: Observation[Position] | None = None
        self._examined: Image | None = None
        self._begin()

    def observe(self) -> Observation[Position]:
        if self._ended:
            return self._ended
        self._trace.begin("observe")
        seen = None
        while seen is None:
            seen = self._follow() if self.state is State.FOLLOWING else self._recover()
        self._trace.observed(seen)
        if seen.result:
            self._end(seen)
        else:
            self._listener.forget()
        if self._habits:
            self._habits.keep(self._follower.habits)
        self._seen_at = self._clock.now()
        return seen

    def perform(self, move: Move) -> bool:
        gestures = self._follower.gestures_for(move)
        if gestures is None or self.state is not State.FOLLOWING:
            return False
        if self._listener.hears_an_alert():
            self.state = State.STALE
            return False
        if not self._is_as_seen(move) or not self._make(gestures):
            return False
        self._follower.made(move, self._clock.now())
        self._trace.moved(move)
        self._played.append(move.cells[0])
        self._seen_at = float("-inf")
        return True

    def restart(self) -> None:
        self.state, self._examined = State.RESTARTING, None
        self._trace.begin("restart")
        self._ladder.climb(self._shows_a_new_game, self._played, self._may_be_under_another())
        self._begin()

    def _may_be_under_another(self) -> bool:
        """Says whether what ended the game may be a window that no list of windows shows."""
        if not self._guard.screen.mixes_programs:
            return False
        is_unexplained = self._ended is None or self._ended.result is Result.UNKNOWN
        return is_unexplained or (self._follower.is_still and not self._stage.shows_any_tile())

    def picture(self) -> Image:
        return self._guard.screen.frames.grab(self._guard.window_box())

    def preview(self) -> Frame | None:
        return self._guard.preview()

    def score(self) -> int | None:
        if isinstance(self._follower, ScoreReader):
            with suppress(GridsightError):
                return self._follower.score(self._scene(self._stage.picture()))
        return None

    def keep_trace(self, failure: str) -> None:
        self._trace.keep(failure)

    def _begin(self) -> None:
        scene = self._clear_scene()
        self._played: list[Cell] = []
        self._listener.begin(scene.words)
        self._follower.begin(scene)
        self._stage.has_new_edges(scene.picture)
        self._opening: Scene[Board] | None = scene
        self._studied, self._seen_at = scene, scene.now
        self.state, self._ended = State.STALE, None

    def _follow(self) -> Observation[Position] | None:
        """Gives frames to the follower until it has an observation, or the view is stale."""
        follower, studied, started = self._follower, self._studied, self._clock.now()
        while not self._person_had_a_turn() and self._guard.in_place():
            frame = self._stage.frame(follower.is_hurried)
            # A board that has shifted by whole cells would be read as another, possible one.
            if follower.is_still and has_new_edges(studied.frame, frame, studied.lattice_in_frame):
                break
            answer = follower.see(frame, self._clock.now())
            if isinstance(answer, Observation):
                return answer
            if answer is STALE or self._listener.hears_an_alert():
                break
            if answer and not self._make(answer):
                break
            eager = follower.is_still and self._clock.now() - started < _EAGER_SECONDS
            # A stream waits for the next frame by itself.
            if not (follower.is_hurried and self._guard.screen.frames.streams):
                self._control.sleep(_EAGER_POLL if eager else _CALM_POLL)
        self.state = State.STALE
        return None

    def _recover(self) -> Observation[Position] | None:
        """Has the follower study the window until it can go on. A pause is waited out."""
        started = searched = patient_from = self._clock.now()
        paused = False
        while True:
            scene = self._scene_to_study()
            try:
                answer = self._follower.study(scene)
            except Unreadable as trouble:
                if scene.dialogs:
                    dismiss_dialogs(self._guard, accept=self._follower.seems_won(scene))
                elif self._is_paused(scene, scene.now - started):
                    self._say_paused(told_before=paused)
                    patient_from, paused = scene.now, True
                elif scene.now - searched > _SEARCH_SECONDS:
                    self._search_again(scene)
                    searched = self._clock.now()
                if scene.now - patient_from > _PATIENCE:
                    raise NoBoard(*trouble.args) from None
                self._control.sleep(_STALE_POLL if scene.now - started < 1 else _SEARCH_SECONDS / 2)
                continue
            self.state, self._studied = State.FOLLOWING, scene
            if isinstance(answer, Observation):
                return answer
            self._make(answer or [])
            return None

    def _scene_to_study(self) -> Scene[Board]:
        """Gives the window once it is in view, with the board where it now is."""
        opening, self._opening = self._opening, None
        if self._person_had_a_turn() | self._stage.wait_for_the_window():
            self._follower.interrupted()
        elif opening:
            return opening
        scene = self._clear_scene()
        if scene.dialogs or not self._stage.has_new_edges(scene.picture):
            return scene
        if not self._stage.follow_a_shift(scene.picture):
            self._search_again(scene)
        self._stage.has_new_edges((scene := self._clear_scene()).picture)
        return scene

    def _clear_scene(self) -> Scene[Board]:
        if not self._follower.is_still or self._guard.dialogs():
            return self._scene(self._stage.picture())
        self._stage.park_pointer()
        return self._scene(*self._stage.picture_at_rest())

    def _scene(self, picture: Image, at_rest: bool = False) -> Scene[Board]:
        stage, listener, dialogs = self._stage, self._listener, self._guard.dialogs()
        listener.hears_an_alert()
        listener.note_dialogs([dialog.title for dialog in dialogs])
        return Scene(
            picture,
            stage.lattice,
            stage.board,
            self._clock.now(),
            listener.read(picture, stage.lattice.box),
            listener.meaning_of,
            self._title,
            at_rest,
            tuple(stage.within(dialog.box) for dialog in dialogs),
        )

    def _is_paused(self, scene: Scene[Board], waited: float) -> bool:
        return scene.said is Said.PAUSED and (self._attended or waited < _UNATTENDED_PAUSE)

    def _say_paused(self, told_before: bool) -> None:
        self._guard.release_mouse()
        self._follower.interrupted()
        if not told_before:
            _log.info("The game is paused. I will go on when it does.")

    def _search_again(self, scene: Scene[Board]) -> None:
        """Looks for a board that has changed its size or level. Part of a board is not taken."""
        if self._examined is not None and are_alike(self._examined, scene.frame):
            return
        self._examined, view = scene.frame, self._stage.look_for_a_board()
        if view and (self._stage.has_the_size_of(view) or self._follower.is_new_game(view.board)):
            self._stage.take(view)

    def _shows_a_new_game(self) -> bool:
        still = self._follower.is_still
        picture, at_rest = self._stage.picture_at_rest() if still else (self._stage.picture(), True)
        if self._examined is not None and are_alike(self._examined, picture):
            return False
        self._examined = picture if at_rest else None
        view = self._stage.look_for_a_board()
        if view is None or not self._follower.is_new_game(view.board):
            return False
        self._stage.take(view)
        return True

    def _person_had_a_turn(self) -> bool:
        if paused := self._guard.sit_out_a_pause():
            self._follower.interrupted()
        return paused

    def _is_as_seen(self, move: Move) -> bool:
        """Says whether a move's cells still look as they did when they were read.

        A game may pause, or draw itself anew, among the clicks of one decision. A page is too slow
        to ask, and nothing lies over it.
        """
        if self._clock.now() - self._seen_at < _FRESH_SECONDS or self._markup:
            return True
        tolerance = _SAME_TILE if self._follower.is_still else _SAME_RESTLESS_TILE
        return self._stage.looks_as_seen(move.cells[0], tolerance)

    def _make(self, gestures: Gestures) -> bool:
        if not (made := not self._waited_out_a_cover(gestures) and self._stage.make(gestures)):
            self.state = State.STALE
        return made

    def _waited_out_a_cover(self, gestures: Gestures) -> bool:
        if not self._follower.is_still or self._stage.shows_tiles_for(gestures):
            return False
        _log.info("Something covers the board: bring the game to the front.")
        self._guard.release_mouse()
        self._follower.interrupted()
        waits = self._control.polls(_PATIENCE, _STALE_POLL)
        if not any(self._stage.shows_tiles_for(gestures) for _ in waits):
            raise NoBoard("another window covers the board; bring the game to the front")
        return True

    def _end(self, seen: Observation[Position]) -> None:
        self.state, self._ended = State.ENDED, seen
        # The dialog of a game for points may ask for a name, so it is left for the person.
        if seen.result is Result.WON and self._guard.screen.mixes_programs:
            self._accept_congratulations()
        elif seen.result is not Result.FINISHED and not self._markup:
            for _ in self._control.polls(_ENDING_SECONDS, 0.05):
                if dismiss_dialogs(self._guard, accept=seen.result is Result.WON):
                    self._control.sleep(_ENDING_SECONDS)
                    return

    def _accept_congratulations(self) -> None:
        """Presses Enter for a dialog that no list of windows shows, once its words are seen."""
        for _ in self._control.polls(_UNLISTED_ENDING_SECONDS, _STALE_POLL):
            if self._scene(self._stage.picture()).said is Said.WON:
                self._guard.press("Enter")
                self._control.sleep(_ENDING_SECONDS)
                return
