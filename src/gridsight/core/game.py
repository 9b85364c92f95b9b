"""What a game gives the command line. A new game implements this and registers one line."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Protocol

from gridsight.core.control import Control
from gridsight.core.geometry import Box
from gridsight.core.player import Player
from gridsight.core.screen import Image
from gridsight.core.table import Table


@dataclass(frozen=True)
class Report:
    data: dict[str, Any]
    """For `--json`."""
    for_people: Callable[[], Any]
    """Builds something that rich can print."""


@dataclass(frozen=True)
class SolveOptions:
    mines: int | None = None
    first_click: str | None = None
    probabilities: bool = False


@dataclass(frozen=True)
class PlayOptions:
    desktop: bool = False
    window: str | None = None
    region: Box | None = None
    headless: bool = False
    read: str | None = None
    level: str | None = None
    mines: int | None = None
    first_click: str | None = None
    seed: int | None = None
    flags: bool = False


class Game(Protocol):
    def read(self, image: Image, mines: int | None) -> Report:
        """The position in a screenshot. Raises `NoBoard` if this game is not in it."""

    def solve(self, source: Mapping[str, Any] | str, options: SolveOptions) -> Report:
        """The best move in a position given as JSON or as text."""

    def open_table(
        self, options: PlayOptions, control: Control
    ) -> AbstractContextManager[Table[Any]]:
        """Checks the options before it touches a screen."""

    def player(self, options: PlayOptions) -> Player[Any]: ...

    def page_url(self) -> str:
        """Where a person can play the bundled game."""
