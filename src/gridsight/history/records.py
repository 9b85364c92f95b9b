"""What the history holds, as values."""

from collections.abc import Mapping
from dataclasses import dataclass

from gridsight.core.events import MoveMade
from gridsight.core.series import Series

BENCH, PLAY = "bench", "play"
UNREAD = -1
"""In place of a score that could not be read."""


@dataclass(frozen=True)
class Run:
    """Its settings, and the totals of the games that are done."""

    number: int
    kind: str
    started: str
    version: str
    series: Series
    planned: int | None
    """None while `play` goes on, or if it was killed."""
    batch_size: int
    games: int
    wins: int
    guesses: int
    strategies: Mapping[str, int]
    cpu_seconds: float
    seconds: float
    engines: tuple[str, ...]
    scores: tuple[int, ...]
    """Those that are known, if the series is scored."""

    @property
    def finished(self) -> bool:
        return self.games == self.planned

    @property
    def moves(self) -> int:
        return sum(self.strategies.values())


@dataclass(frozen=True)
class PlayedGame:
    number: int
    """Counted from 1."""
    result: str
    board: str
    picture: str | None
    moves: tuple[MoveMade, ...]
    score: int | None = None
