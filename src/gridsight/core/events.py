"""What the loop tells its listeners."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from gridsight.core.advice import Consultation
from gridsight.core.player import Move
from gridsight.core.screen import Image
from gridsight.core.table import Result


@dataclass(frozen=True)
class GameStarted:
    number: int
    position: object


@dataclass(frozen=True)
class Observed:
    """The moves that follow were chosen in this position."""

    position: object


@dataclass(frozen=True)
class MoveMade:
    move: Move
    strategy: str
    confidence: float
    advice: Consultation | None = None


@dataclass(frozen=True)
class GameEnded:
    number: int
    result: Result
    seconds: float
    """The time from the first move to the last."""
    moves: int
    guesses: int
    strategies: Mapping[str, int]
    last_move: MoveMade | None
    spent: Mapping[str, float]
    """`seconds` split into observing, deciding, acting and the delay that was asked for."""
    picture: Image | None
    """The board, if the game was won."""
    score: int | None = None
    advice: tuple[Consultation, ...] = ()
    saved_as: Path | None = None
    """Where the picture is kept."""
    commentary: Consultation | None = None


Event = GameStarted | Observed | MoveMade | GameEnded
Listener = Callable[[Event], None]
