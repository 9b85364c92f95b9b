"""The seam between the screen table and a game.

A follower is pure: frames, times and our own moves go in, and observations and wishes come out.
It never waits, takes a picture or clicks.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Generic, Protocol, TypeVar, runtime_checkable

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Box
from gridsight.core.player import Move
from gridsight.core.screen import Image
from gridsight.core.table import Observation
from gridsight.screens.following.gestures import Gestures
from gridsight.screens.following.meanings import Said
from gridsight.screens.following.words import Words
from gridsight.vision.candidates import Board
from gridsight.vision.images import cropped, whole
from gridsight.vision.lattice import Lattice

Position_co = TypeVar("Position_co", covariant=True)

Habits = dict[str, str]
"""What has been found to work with one game, such as how it takes a swap."""

_RIM = 2


class Unreadable(NoBoard):
    """The board cannot be read for now, but a banner or an animation may pass."""


class Stale(Enum):
    """Frames no longer explain the game, so the follower wants a whole, clear scene."""

    STALE = auto()


STALE = Stale.STALE


def frame_box(lattice: Lattice, window: Box) -> Box:
    """Gives the part of the window that each frame shows."""
    return lattice.box.grown(_RIM).overlap(window)


@dataclass(frozen=True)
class Scene(Generic[Board]):
    """The game's whole window at one moment. Every place is within `picture`."""

    picture: Image
    lattice: Lattice
    board: Board
    """The board as it was read when it was last found."""
    now: float
    words: Words
    interpret: Callable[[Words], Said | None]
    title: str = ""
    at_rest: bool = True
    dialogs: tuple[Box, ...] = ()

    @cached_property
    def said(self) -> Said | None:
        """Gives what the game has announced since its board was last seen in play."""
        return self.interpret(self.words)

    @property
    def says_it_has_ended(self) -> bool:
        return self.said is not None and self.said.is_an_end

    @property
    def frame(self) -> Image:
        return cropped(self.picture, frame_box(self.lattice, whole(self.picture)))

    @cached_property
    def lattice_in_frame(self) -> Lattice:
        box = frame_box(self.lattice, whole(self.picture))
        return self.lattice.moved(-box.left, -box.top)


class Follower(Protocol[Position_co, Board]):
    habits: Habits
    """The table fills this in, and keeps what the follower changes in it."""

    @property
    def is_still(self) -> bool:
        """Says whether the game's board holds still between moves."""

    @property
    def is_hurried(self) -> bool:
        """Says whether a frame at once is better than a fresher one later."""

    def find(self, picture: Image, title: str) -> list[Board]:
        """Gives the boards in a picture of the window with that title, or raises `NoBoard`."""

    def begin(self, scene: Scene[Board]) -> None:
        """Forgets the last game, but not what it taught."""

    def see(self, frame: Image, now: float) -> Observation[Position_co] | Gestures | Stale | None:
        """Takes in a frame of the board. Gives None while there is nothing yet to say or do."""

    def study(self, scene: Scene[Board]) -> Observation[Position_co] | Gestures | None:
        """Takes in a scene after `STALE`. Gives None for more frames, or raises `Unreadable`."""

    def gestures_for(self, move: Move) -> Gestures | None:
        """Gives the gestures that make a move, or None if the board must be seen again first."""

    def made(self, move: Move, now: float) -> None: ...

    def interrupted(self) -> None:
        """Forgets the moves under way, since the window has moved or a person has had a turn."""

    def seems_won(self, scene: Scene[Board]) -> bool:
        """Judges a game that a dialog has covered, from what is left in view."""

    def is_new_game(self, board: Board) -> bool:
        """Says whether a board that was just found is another game than the one followed."""


@runtime_checkable
class ScoreReader(Protocol[Board]):
    """A follower whose game is played for points."""

    def begin(self, scene: Scene[Board]) -> None: ...

    def score(self, scene: Scene[Board]) -> int | None: ...
