"""The part of a game that teaches: it answers questions, and reviews games."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:
    from rich.console import RenderableType

    from gridsight.core.geometry import Cell

Position_contra = TypeVar("Position_contra", contravariant=True)
Options_contra = TypeVar("Options_contra", contravariant=True)


class Lesson(Protocol):
    def to_json(self) -> dict[str, Any]: ...

    def for_people(self) -> RenderableType: ...


class Coach(Protocol[Position_contra, Options_contra]):
    def explain(self, position: Position_contra, cell: Cell) -> Lesson: ...

    def consider(
        self, position: Position_contra, cells: Sequence[Cell], options: Options_contra
    ) -> Lesson: ...
