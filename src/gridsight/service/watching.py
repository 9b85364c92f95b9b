"""Follows a person's game, and works out a hint whenever it changes."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Any

from gridsight.core.clues import Clue, Degree
from gridsight.core.control import Control
from gridsight.core.errors import BadInput, GridsightError
from gridsight.core.game import AnyGame
from gridsight.core.options import GameOptions
from gridsight.core.places import Bundled, Place, SavedBoard, ScreenPlace, Simulated
from gridsight.core.screen import Screen
from gridsight.screens.opening import open_screen
from gridsight.screens.overlay.marker import Marker
from gridsight.screens.overlay.opening import open_overlay
from gridsight.screens.overlay.sprites import sprites_for
from gridsight.screens.page import PageScreen
from gridsight.service.games import required
from gridsight.service.keeping import GameKeeper
from gridsight.service.sites import Confirm, SiteApproval
from gridsight.vision.lattice import Lattice

_NOT_ON_SCREEN = "cannot be followed on a screen"

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class WatchRequest:
    game: AnyGame
    place: Place
    options: GameOptions
    degree: Degree = Degree.ANSWER
    """How much each hint says until more is asked for."""
    overlay: bool = False
    """Whether to draw the hints on the game itself."""


@dataclass(frozen=True)
class Hint:
    game: AnyGame
    position: Any
    answer: Any
    degree: Degree = Degree.ANSWER

    @property
    def clue(self) -> Clue | None:
        clues = self.game.clues
        return clues().clue(self.position, self.answer, self.degree) if clues else None

    @property
    def nudge(self) -> str | None:
        """Gives what is said in place of the answer, or None if the answer is to be told."""
        clue, clues = self.clue, self.game.clues
        return clues().in_words(clue.reason) if clues and clue and clue.reason else None


HintListener = Callable[[Hint | GridsightError], None]


class Watch:
    """Tells its listener of each new hint, or why there is none."""

    def __init__(
        self,
        request: WatchRequest,
        screen: Screen,
        control: Control,
        keeper: GameKeeper,
        marker: Marker | None,
        listener: HintListener,
    ) -> None:
        self._request, self._screen, self._control = request, screen, control
        self._keeper, self._marker, self._listener = keeper, marker, listener
        self._lattice: Lattice | None = None
        self.kept: tuple[int, int] | None = None
        """The run and the number of the last game that was stored."""
        self._hint: Hint | None = None
        self._lost_at: float | None = None
        self._telling = threading.Lock()

    def run(self) -> None:
        """Follows the game until the control stops it."""
        request, game = self._request, self._request.game
        on_screen, solver = required(game, game.on_screen, _NOT_ON_SCREEN), game.solver()
        if request.degree is not Degree.ANSWER:
            self._listen_for_the_key()
        place = _screen_place(request)
        # A game that takes no overlay need not know of views.
        on_view = [self._on_view] if self._marker else []
        for seen in on_screen.follow(self._screen, place, request.options, self._control, *on_view):
            if isinstance(seen, GridsightError):
                self._lost_at = self._lost_at or time.monotonic()
            else:
                self._keep(seen)
                seen = Hint(game, seen, solver.analyse(seen, request.options), request.degree)
            with self._telling:
                self._tell(seen)
            if self._marker:
                self._marker.refresh()

    def tell_more(self) -> None:
        """Raises the hint in view by one degree. Any thread may call it."""
        with self._telling:
            if self._hint and self._hint.nudge:
                self._tell(replace(self._hint, degree=self._hint.degree.next))

    def _keep(self, position: object) -> None:
        # A winning click often brings a dialog, and the time spent in that is not the game's.
        at, self._lost_at = self._lost_at, None
        if kept := self._keeper.see(position, at):
            self.kept = kept
            _log.info("Game %d is kept; see `gridsight review --run %d`.", kept[1], kept[0])

    def _tell(self, hint: Hint | GridsightError) -> None:
        self._hint = hint if isinstance(hint, Hint) else None
        if self._marker:
            clue = self._hint.clue if self._hint else None
            self._marker.want(sprites_for(clue, self._lattice) if clue and self._lattice else ())
        self._listener(hint)

    def _on_view(self, lattice: Lattice | None) -> None:
        with self._telling:
            self._lattice, self._hint = lattice, None

    def _listen_for_the_key(self) -> None:
        keys = self._screen.hot_keys
        if isinstance(keys, PageScreen):
            keys.listen_for_the_pause_key()
        if keys.pause_key:
            _log.info("%s tells you more.", keys.pause_key)

        def on_check() -> None:
            if keys.pause_key_pressed():
                self.tell_more()

        self._control.watch(on_check)


@contextmanager
def open_watch(
    request: WatchRequest, control: Control, confirm: Confirm, listener: HintListener
) -> Iterator[Watch]:
    """Checks the request, and opens the place."""
    game, place, approval = request.game, _screen_place(request), SiteApproval(confirm)
    on_screen = required(game, game.on_screen, _NOT_ON_SCREEN)
    if request.overlay or request.degree is not Degree.ANSWER:
        required(game, game.clues, "has only whole answers, in words, for hints")
    with ExitStack() as stack:
        screen = stack.enter_context(
            open_screen(place, on_screen, request.options, approval, False, control)
        )
        marker = None
        if request.overlay:
            marker, screen = stack.enter_context(open_overlay(screen))
        keeper = stack.enter_context(GameKeeper(game, request.options))
        yield Watch(request, screen, control, keeper, marker, listener)


def _screen_place(request: WatchRequest) -> ScreenPlace:
    """A person plays a board from a file in the bundled game."""
    game, place = request.game, request.place
    if isinstance(place, Simulated):
        raise BadInput("only the bot can play in the simulator; choose another place")
    if isinstance(place, SavedBoard):
        required(game, game.board_files, "cannot be played from a file; leave out --board")
        return Bundled(place.seed, board=place.file)
    return place
