"""What a game gives the command line. A new game implements this and registers one line."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from gridsight.core.advice import Question, Trial
from gridsight.core.control import Control
from gridsight.core.errors import BadInput
from gridsight.core.files import File
from gridsight.core.geometry import Box, Cell
from gridsight.core.player import Move, Player
from gridsight.core.screen import Image
from gridsight.core.screenshot import Screenshot
from gridsight.core.series import Series, Simulator
from gridsight.core.table import Table


@dataclass(frozen=True)
class Report:
    data: dict[str, Any]
    """For `--json`."""
    for_people: Callable[[], Any]
    """Builds something that rich can print."""
    picture: Callable[[], Image] | None = None

    @classmethod
    def waiting(cls, cause: str) -> "Report":
        return cls({"error": cause}, lambda: f"Waiting: {cause}.")


@dataclass(frozen=True)
class SolveOptions:
    mines: int | None = None
    first_click: str | None = None
    probabilities: bool = False
    effort: str = "normal"
    rules: str | None = None


@dataclass(frozen=True)
class PlayOptions:
    """Where to play or watch, and how. With no place given, it is the bundled game."""

    desktop: bool = False
    window: str | None = None
    region: Box | None = None
    url: str | None = None
    cdp: str | None = None
    board: File | None = None
    simulator: bool = False
    skin: str | None = None
    headless: bool = False
    read: str | None = None
    level: str | None = None
    mines: int | None = None
    first_click: str | None = None
    seed: int | None = None
    flags: bool = False
    no_guess: bool = False
    effort: str = "normal"
    player: str | None = None
    rules: str | None = None
    mind_the_site: Callable[[str], None] = lambda url: None
    """Is given the address of another's page, and raises `Stopped` if it is not to be used."""


def refuse_options(options: PlayOptions | Series, game: str, *names: str) -> None:
    """Those of these options that were given mean nothing for that game."""
    for name in names:
        if (value := getattr(options, name)) is not None and value is not False:
            raise BadInput(f"--{name.replace('_', '-')} is not for {game}; leave it out")


class Game(Protocol):
    scored: bool
    """Whether it is played for points, not to win."""
    bench_games: int
    """How many a benchmark plays, unless told."""

    def read(self, screenshot: Screenshot, options: SolveOptions) -> Report:
        """The position in a screenshot. Raises `NoBoard` if this game is not in it."""

    def choices(self) -> dict[str, Sequence[str]]:
        """The usual values of each option that it takes, the default first; none for a flag."""

    def to_json(self, position: Any) -> dict[str, Any]: ...

    def parse(self, source: Mapping[str, Any] | File, options: SolveOptions) -> Any:
        """The position in JSON, or in another file."""

    def draw(self, position: Any, move: Move | None) -> Image:
        """The bot's view of a position, and the move that it made there."""

    def solve(
        self, source: Mapping[str, Any] | File, options: SolveOptions, image: Image | None = None
    ) -> Report:
        """The best move in a JSON position, perhaps just read from `image`, or in another file."""

    def diagnose(self, image: Image, path: str) -> Report:
        """What was made of a screenshot, and why. Its data has `ok` and `findings`."""

    def teach(self, image: Image, corrections: Sequence[str], name: str) -> Path:
        """Stores a profile of the skin in `image`."""

    def watch(
        self, options: PlayOptions, control: Control
    ) -> AbstractContextManager[Iterator[Report]]:
        """Hints for a person's game, whenever it changes."""

    def open_table(
        self, options: PlayOptions, control: Control
    ) -> AbstractContextManager[Table[Any]]:
        """Checks the options before it touches a screen."""

    def player(self, options: PlayOptions) -> Player[Any]: ...

    def simulator(self, series: Series) -> Simulator:
        """Checks the series."""

    def site_warnings(self) -> Mapping[str, str]:
        """By host, what to tell a person before a site that forbids bots is used."""


@runtime_checkable
class Advisable(Protocol):
    """A game with guesses, on which a language model can advise."""

    def question(self, position: Any, guess: Cell) -> Question | None:
        """`guess` is the player's own. None if the position is not fit to ask about."""

    def guess(self, position: Any, cell: Cell, reason: str) -> Move: ...

    def trials(self) -> Sequence[Trial]:
        """The fixed positions on which advice is scored."""
