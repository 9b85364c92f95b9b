"""What the loop tells its listeners."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from gridsight.core.player import Move
from gridsight.core.screen import Image
from gridsight.core.table import Result


@dataclass(frozen=True)
class GameStarted:
    number: int
    position: object


@dataclass(frozen=True)
class MoveMade:
    move: Move
    strategy: str
    confidence: float


@dataclass(frozen=True)
class GameEnded:
    number: int
    result: Result
    seconds: float
    """From the first move to the last."""
    moves: int
    guesses: int
    strategies: Mapping[str, int]
    last_move: MoveMade | None
    spent: Mapping[str, float]
    """`seconds` split into observing, deciding, acting and the delay that was asked for."""
    picture: Image | None
    """The board, if the game was won."""
    score: int | None = None


Event = GameStarted | MoveMade | GameEnded
Listener = Callable[[Event], None]
