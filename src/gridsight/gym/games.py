"""What an environment asks of a game: several boards, each of which makes a move at a call."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, NamedTuple

from gymnasium import spaces

from gridsight.core.compiled.structs import Array

SIT_OUT = -1
"""The action of a game that makes no move in this step."""

Observations = Array | dict[str, Array]


class Moved(NamedTuple):
    rewards: Array
    ended: Array
    refused: Array
    """Whether the action was masked out, and so changed nothing."""


class Games(ABC):
    """Each array that it gives is new, and has a game to a row."""

    options: ClassVar[tuple[str, ...]]
    observation_space: spaces.Space[Any]
    action_count: int

    @abstractmethod
    def __init__(self, count: int, **options: str) -> None: ...

    @abstractmethod
    def start(self, places: Array, seeds: Array, numbers: Array) -> None:
        """Starts, at each of `places`, the game of that number in the series of that seed."""

    @abstractmethod
    def move(self, actions: Array) -> Moved: ...

    @abstractmethod
    def observations(self) -> Observations: ...

    @abstractmethod
    def masks(self) -> Array: ...

    @abstractmethod
    def position(self, place: int) -> Any: ...

    @abstractmethod
    def action_of(self, move: Any) -> int:
        """Gives the action for a move as `solve` writes it, or raises `BadInput`."""

    @abstractmethod
    def text(self, place: int) -> str: ...


def one_of(observations: Observations, place: int) -> Observations:
    if isinstance(observations, dict):
        return {name: part[place] for name, part in observations.items()}
    return observations[place]
