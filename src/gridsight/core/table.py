"""The Table seam: one game in one place. It does not know how moves are chosen."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, Protocol, TypeVar, runtime_checkable

from gridsight.core.player import Move
from gridsight.core.screen import Frame, Image

Position_co = TypeVar("Position_co", covariant=True)


class Result(StrEnum):
    WON = "won"
    LOST = "lost"
    FINISHED = "finished"
    """A game that is played for points has ended."""
    STOPPED = "stopped"
    UNKNOWN = "unknown"
    """The game cannot go on, and what it shows does not say how it ended."""


@dataclass(frozen=True)
class Observation(Generic[Position_co]):
    position: Position_co
    result: Result | None = None
    """None while the game goes on."""
    moving: bool = False
    """Part of the board has yet to come to rest, so this is no view to guess on."""


class Table(Protocol[Position_co]):
    def observe(self) -> Observation[Position_co]:
        """Gives the game as it stands. Waits until it can be read."""

    def perform(self, move: Move) -> bool:
        """Makes a move. False if the game has changed since it was observed, so none was made."""

    def restart(self) -> None:
        """Starts a new game."""

    def picture(self) -> Image | None:
        """Gives what a person would see now, if there is anything to see."""

    def preview(self) -> Frame | None:
        """Gives what `picture` does, but cheaply, and perhaps a moment old."""


@runtime_checkable
class Traced(Protocol):
    """A table that remembers its last frames and moves."""

    def keep_trace(self, failure: str) -> None: ...


@runtime_checkable
class Scored(Protocol):
    """A table whose game is played for points."""

    def score(self) -> int | None:
        """Gives the score, or None if it cannot be read."""
