"""What the history holds, as values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gridsight.core.advice import Advising, Consultation, Task
from gridsight.core.errors import BadInput
from gridsight.core.events import MoveMade
from gridsight.core.series import Series

BENCH, PLAY, WATCH = "bench", "play", "watch"
UNREAD = -1
"""Stands in for a score that could not be read."""
LONGEST_NAME = 200


def checked_name(name: str | None) -> str | None:
    if name and len(name) > LONGEST_NAME:
        raise BadInput(f"a run's name is limited to {LONGEST_NAME} signs; shorten it")
    return (name or "").strip().encode(errors="replace").decode() or None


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
    name: str | None
    verdicts: Mapping[str, int]
    """Calls to the model, by what came of them."""

    @classmethod
    def blank(cls) -> "Run":
        """Gives a run with no settings and no games."""
        return cls(0, BENCH, "", "", Series(""), 0, 1, 0, 0, 0, {}, 0.0, 0.0, (), (), None, {})

    @property
    def finished(self) -> bool:
        return self.games == self.planned

    @property
    def moves(self) -> int:
        return sum(self.strategies.values())


@dataclass(frozen=True)
class PlayedGame:
    number: int
    """The game's place in its run, counted from 1."""
    result: str
    board: str
    picture: str | None
    moves: tuple[MoveMade, ...]
    score: int | None = None
    positions: Mapping[int, dict[str, Any]] = field(default_factory=dict)
    """Each position's JSON, by the number of moves made before it. Format 2 kept none."""
    commentary: str | None = None


@dataclass(frozen=True)
class Opinion:
    """A pick in one of an experiment's positions.

    In a guess the figures are chances of winning. In a deduction, a pick gives up 0 if it is
    provably safe, and else 1.
    """

    level: str
    advice: Consultation
    pick_gives_up: float | None
    """What the pick loses against the best move, or None if the reply was not valid."""
    play_gives_up: float
    """What the move that is played loses, after any fall-back or veto."""
    baselines: Mapping[str, float]


@dataclass(frozen=True)
class UsersFile:
    """Two are the same if they mean the same, whatever they are called and however saved."""

    name: str = field(compare=False)
    digest: str

    @property
    def label(self) -> str:
        return f"{self.name} ({self.digest[:8]})"


@dataclass(frozen=True)
class Setup:
    """What an experiment asked. Up to format 4, every one had these defaults."""

    task: Task = Task.GUESSES
    positions: UsersFile | None = None
    """None for the task's bundled set."""
    prompt: UsersFile | None = None
    player: str | None = None
    """The player that picked, in place of a model."""


@dataclass(frozen=True)
class Experiment:
    number: int
    started: str
    game: str
    adviser: Advising | None
    planned: int
    opinions: tuple[Opinion, ...]
    setup: Setup
