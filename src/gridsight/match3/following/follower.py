"""Match-3's follower: which swaps may be made now, whether they took, and when the game is over."""

import logging
from dataclasses import replace

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Cell
from gridsight.core.player import Move
from gridsight.core.screen import Image
from gridsight.core.table import Observation, Result
from gridsight.match3.answer import legal_swaps, load_search
from gridsight.match3.following.forecast import Forecast
from gridsight.match3.following.score import Scoreboard
from gridsight.match3.following.swapper import Swapper
from gridsight.match3.position import CUBE, LETTERS, UNKNOWN, Position, Swap
from gridsight.match3.rules import PLAIN, Rules
from gridsight.match3.rules.speed import SpeedMeter
from gridsight.match3.sight.reader import Candidate, boards_in, likely_rules, why_not_a_board
from gridsight.match3.sight.tracker import Tracker
from gridsight.screens.following.follower import STALE, Habits, Scene, Stale, Unreadable
from gridsight.screens.following.gestures import Gestures
from gridsight.screens.following.meanings import Said

_RESTLESS_SECONDS = 4.0
"""After this long, a board that never comes wholly to rest is played where it is still."""
_CAUTIOUS_SECONDS = 0.3
"""How long it passes over swaps that a blast may spoil."""
_WARY_SECONDS = 0.4
"""How long all must be still for a try at a game that has stopped taking swaps."""
_CARD_SHARE, _LARGE_CARD_SHARE = 0.12, 0.3
_FEW_UNREAD = 3
_PARTS_OF_A_CARD = ([(x, y) for x in range(3) for y in range(2)], [(x, 0) for x in range(5)])
_COVERED_SECONDS, _CARD_SECONDS, _WORDLESS_CARD_SECONDS = 1.0, 3.0, 8.0
"""With that share of the board covered, it is studied after the first of these. The game is over
after the second if it says so, and is given up after the third."""
_STUDY_SECONDS, _IDLE_SECONDS = 4.0, 15.0
"""With no swap that takes, the window is studied this often, and the game given up at last."""

_log = logging.getLogger(__name__)


class Match3Follower:
    is_still = False

    def __init__(self, rules: Rules | None = None, watching: bool = False) -> None:
        """With no `rules`, it chooses them by the title and the gems."""
        self._stated, self._watching = rules, watching
        self._rules: Rules | None = rules
        self._swapper: Swapper | None = None
        self.habits: Habits = {}

    @property
    def rules(self) -> Rules:
        assert self._rules
        return self._rules

    @property
    def swapper(self) -> Swapper:
        self._swapper = self._swapper or Swapper(self.habits, self.rules.swaps_while_falling)
        return self._swapper

    @property
    def is_hurried(self) -> bool:
        return True

    def find(self, picture: Image, title: str) -> list[Candidate]:
        return boards_in(picture)

    def begin(self, scene: Scene[Candidate]) -> None:
        load_search(max(scene.lattice.columns, scene.lattice.rows))
        self._title = scene.title
        if self._swapper is None:
            self._rules = self._stated or likely_rules(scene.title, scene.board.position)
            if not self._watching:
                _log.info("Playing by the %s rules; --rules chooses others.", self.rules.name)
            if self.rules.sweets:
                _log.info("I go for points, blockers and locks, and do not read a level's goals.")
        self._speed, self._taken, self._missed = SpeedMeter(self.rules), 0, 0
        self._scoreboard = None if self._watching else Scoreboard(scene)
        self._offered: Position | None = None
        self._held_back = self._frame_seconds = 0.0
        self._take_board(scene)

    def _take_board(self, scene: Scene[Candidate]) -> None:
        self._board, self._lattice = scene.board, scene.lattice
        self._tracker = Tracker(
            scene.lattice_in_frame, scene.board.kinds, scene.frame, scene.now, self.rules.specials
        )
        self._refused_cells: set[Cell] = set()
        self._frame_shape, self._swapped_at = scene.frame.shape, scene.now
        self._taken_at = self._clear_at = self._frame_at = self._studied_at = scene.now
        self.interrupted()

    def interrupted(self) -> None:
        self._forecast, self._resumed = Forecast(self._speed), True

    def see(self, frame: Image, now: float) -> Observation[Position] | Gestures | Stale | None:
        if frame.shape != self._frame_shape:
            return STALE
        self._update(frame, now)
        if now - self._clear_at > _COVERED_SECONDS:
            return STALE
        if self._watching:
            return self._at_rest()
        if gestures := self._follow_swaps(now):
            return gestures
        if now - max(self._taken_at, self._studied_at) > _STUDY_SECONDS:
            return STALE
        self._offered = self._playable(now)
        return Observation(self._offered) if self._offered else None

    def _update(self, frame: Image, now: float) -> None:
        self._frame_seconds, self._frame_at = now - self._frame_at, now
        self._tracker.update(frame, now)
        if self._resumed:
            self._resumed, self._taken_at = False, now
        if self._share_under_a_card() < _CARD_SHARE:
            self._clear_at = now

    def _share_under_a_card(self) -> float:
        """Gives the share of cells that are covered, unless they lie about as hard gems do."""
        covered, position = self._tracker.covered(), self._tracker.position
        is_solid = any(
            {(x + across, y + down) for across, down in shape} <= covered
            for x, y in covered
            for shape in _PARTS_OF_A_CARD
        )
        return len(covered) / (position.width * position.height) if is_solid else 0

    def study(self, scene: Scene[Candidate]) -> Observation[Position] | None:
        if scene.dialogs:
            return self._end(Result.FINISHED)
        # A board that is found again under its end card must not start the wait for it anew.
        is_whole = len(scene.board.position.cells(UNKNOWN)) < _FEW_UNREAD
        if (scene.board is not self._board and is_whole) or scene.frame.shape != self._frame_shape:
            self._take_board(scene)
        self._lattice = scene.lattice
        self._update(scene.frame, scene.now)
        covered, idle = scene.now - self._clear_at, scene.now - self._taken_at
        if self._watching:
            if covered:
                raise Unreadable("something lies over the board")
            return self._at_rest()
        if not covered and idle < _STUDY_SECONDS:
            return None
        if scene.said is Said.PAUSED:
            self._clear_at = scene.now - min(covered, _COVERED_SECONDS)
            raise Unreadable("the game is paused; resume it")
        if covered:
            if covered > (_CARD_SECONDS if scene.said else _WORDLESS_CARD_SECONDS):
                plain = scene.said or self._share_under_a_card() >= _LARGE_CARD_SHARE
                return self._end(Result.FINISHED if plain else Result.UNKNOWN)
            raise Unreadable("something lies over the board")
        self._studied_at = scene.now
        return self._end_of_an_idle_game(scene, idle)

    def _end_of_an_idle_game(
        self, scene: Scene[Candidate], idle: float
    ) -> Observation[Position] | None:
        if scene.says_it_has_ended and (self._taken or self._missed):
            return self._end(Result.FINISHED)
        still_trying = scene.now - self._swapped_at < _IDLE_SECONDS and not self.swapper.is_spent
        if idle <= _IDLE_SECONDS or still_trying:
            return None
        if self._missed and not self._taken:
            raise NoBoard("the game takes no swap; is it paused, or over?")
        return self._end(Result.UNKNOWN)

    def _end(self, result: Result) -> Observation[Position]:
        return Observation(replace(self._tracker.position, rules=self.rules.name), result)

    def _at_rest(self) -> Observation[Position] | None:
        """Gives the position for a person's hint, once nothing moves."""
        position = self._tracker.position
        if why_not_a_board(position) or self._tracker.moving(0):
            return None
        if not self._stated and _shows_more(position, self.rules):
            self._rules = likely_rules(self._title, position)
        return Observation(replace(position, rules=self.rules.name))

    def gestures_for(self, move: Move) -> Gestures:
        self._held_back = 0.0
        return self.swapper.swap(self._lattice, (move.cells[0], move.cells[1]))

    def made(self, move: Move, now: float) -> None:
        self._swapped_at = now
        if self._offered:
            self._forecast.add(self._offered, (move.cells[0], move.cells[1]), now)

    def _follow_swaps(self, now: float) -> Gestures:
        """Learns which swaps took, and gives the gestures that drop what a miss left selected."""
        gestures: Gestures = []
        for swap, taken in self._forecast.outcomes(self._tracker.position, now):
            self.swapper.learn(taken)
            if taken:
                self._taken, self._taken_at, self._refused_cells = self._taken + 1, now, set()
            else:
                self._missed += 1
                self._refused_cells |= set(swap)
                gestures = self._clear_selection(swap, now)
        return gestures

    def _clear_selection(self, missed: Swap, now: float) -> Gestures:
        position, (left, top) = self._tracker.position, missed[0]
        gems = position.cells(LETTERS) - self._tracker.moving(0)
        if not gems or self._clear_at < now:
            return []
        spare = max(sorted(gems), key=lambda cell: abs(cell[0] - left) + abs(cell[1] - top))
        return self.swapper.clear_selection(self._lattice, spare)

    def _playable(self, now: float) -> Position | None:
        """Gives the position to offer, or None unless some swap may be made now."""
        tracker, rules, swapper = self._tracker, self.rules, self.swapper
        seen, moving = tracker.position, tracker.moving(swapper.rest)
        if not moving and not self._stated and rules.name == PLAIN and _shows_specials(seen):
            self._rules = rules = likely_rules(self._title, seen)
            _log.info("I see special gems, so I now play by the %s rules.", rules.name)
        if not (rules.specials or rules.sweets):
            # These rules have no hypercube, so it is a gem that is still coming into view.
            seen = seen.hiding(seen.cells(CUBE))
        position = self._forecast.outlook(replace(seen, rules=rules.name), moving, now)
        restless = now - self._taken_at > _RESTLESS_SECONDS and not self._forecast.awaiting
        if (moving or position.landing) and not (rules.swaps_while_falling or restless):
            return None
        if (self._forecast.awaiting and swapper.is_unproven) or self._clear_at < now:
            return None
        if swapper.is_locked_out and tracker.moving(_WARY_SECONDS):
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

    def score(self, scene: Scene[Candidate]) -> int | None:
        return self._scoreboard.read(scene) if self._scoreboard else None

    def seems_won(self, scene: Scene[Candidate]) -> bool:
        return False

    def is_new_game(self, board: Candidate) -> bool:
        new, old = board.position, self._tracker.position
        if len(new.cells(UNKNOWN)) >= _FEW_UNREAD:
            return False
        if (new.width, new.height) != (old.width, old.height):
            return True
        kept = sum(new[cell] == old[cell] for cell in old.cells(LETTERS))
        return kept <= len(old.cells(LETTERS)) / 2 + 1


def _shows_more(position: Position, rules: Rules) -> bool:
    """Says whether the board tells of other rules. A cube alone does only under plain ones."""
    return bool(position.specials or (position.cells(CUBE) and rules.name == PLAIN))


def _shows_specials(position: Position) -> bool:
    """Says whether several special gems show. One alone may be a sparkle on a plain gem."""
    return len(position.specials) + len(position.cells(CUBE)) > 1
