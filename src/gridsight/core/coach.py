"""The part of a game that teaches: it answers questions, and reviews games."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:
    from rich.console import RenderableType

    from gridsight.core.events import MoveMade
    from gridsight.core.files import File
    from gridsight.core.game import Json
    from gridsight.core.geometry import Cell
    from gridsight.core.player import Move
    from gridsight.core.series import Series
    from gridsight.core.table import Result

Record = TypeVar("Record")
Position_contra = TypeVar("Position_contra", contravariant=True)
Options_contra = TypeVar("Options_contra", contravariant=True)


class Lesson(Protocol):
    def to_json(self) -> Json: ...

    def for_people(self) -> RenderableType: ...


class Review(Lesson, Protocol):
    def moves_json(self) -> Json:
        """Gives the first position, and each move with the cells that it changed."""

    def patterns(self) -> list[Json]:
        """Gives each `pattern` that came up, and how often it was `found` and `missed`."""

    def position_before(self, move: int) -> Any: ...

    def saved(self, suffix: str, move: int | None = None) -> bytes:
        """Gives the contents of a file with that ending, or raises `BadInput`."""


@dataclass(frozen=True)
class Followed:
    """A person's game, with the moves that its positions imply."""

    result: Result
    board: str
    moves: tuple[MoveMade, ...]
    positions: Mapping[int, Json]
    """By the number of moves made before each. Its key `t` has the seconds since the first move."""
    seconds: float


@dataclass(frozen=True)
class Played:
    """A game from the history."""

    number: int
    result: str
    moves: Sequence[Move]
    positions: Mapping[int, Json]
    seconds: float | None
    series: Series
    watched: bool
    simulated: bool
    """Whether it is known to have been dealt from the series' seed."""


class Scribe(Protocol[Position_contra]):
    """Writes down a person's games from what is seen of them."""

    def see(self, position: Position_contra, seconds: float) -> Followed | None:
        """Gives a game when it has ended, or has been left for another."""

    def finish(self) -> Followed | None:
        """Gives the unfinished game, if there is one."""


class Coach(Protocol[Position_contra, Options_contra, Record]):
    def explain(self, position: Position_contra, cell: Cell) -> Lesson: ...

    def consider(
        self, position: Position_contra, cells: Sequence[Cell], options: Options_contra
    ) -> Lesson: ...

    def position_file(self, position: Position_contra, suffix: str) -> bytes: ...

    def new_scribe(self) -> Scribe[Position_contra]: ...

    def is_replay(self, name: str) -> bool: ...

    def record_in_replay(self, file: File) -> Record: ...

    def record_from_json(self, data: Mapping[str, Any]) -> Record: ...

    def record_to_json(self, record: Record) -> Json: ...

    def record_of_loss(self, lost: Position_contra) -> Record: ...

    def record_of_play(self, game: Played) -> Record: ...

    def review(self, record: Record, options: Options_contra, in_full: bool) -> Review:
        """Unless it is wanted `in_full`, the review lacks the chance to win along the game."""
