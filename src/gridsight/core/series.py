"""Seeded series of simulated games: what `bench` asks of a game."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from gridsight.core.advice import Advising, Consultation
from gridsight.core.player import Player
from gridsight.core.table import Table


@dataclass(frozen=True)
class Series:
    """Fixes every game of a run. Series with the same options and seed get the same boards."""

    game: str
    options: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Those of the game's own options that `bench` takes, where they are set."""
    effort: str = "normal"
    player: str | None = None
    seed: int | None = None
    scored: bool = False
    """Whether its games are played for points, not to win."""
    adviser: Advising | None = None

    def __post_init__(self) -> None:
        given = {name: value for name, value in self.options.items() if value is not None}
        object.__setattr__(self, "options", given)


@dataclass(frozen=True)
class Batch:
    """Games `first` onwards of a series, counted from 0."""

    first: int
    results: tuple[int, ...]
    """1 for a win, 0 for a loss; or each game's score."""
    guesses: int
    strategies: Mapping[str, int]
    """Moves by strategy."""
    cpu_seconds: float
    engine: str
    """The `Simulator.engine` that played them."""
    advice: tuple[Consultation, ...] = ()


class Simulator(Protocol):
    """Plays any range of a series. It is small and picklable, since each worker gets one."""

    @property
    def series(self) -> Series:
        """Gives the series, with its defaults filled in."""

    @property
    def batch_size(self) -> int:
        """Gives the games in a fraction of a second's work. It depends on the series alone."""

    def engine(self) -> str:
        """Changes whenever the same series might be played differently."""

    def play(self, first: int, count: int) -> Batch: ...

    def replay(self, number: int) -> tuple[Table[Any], Player[Any]]:
        """Sets up one game, to be played move by move."""


def summed(counts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for each in counts:
        total.update(each)
    return dict(total.most_common())
