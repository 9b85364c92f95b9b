"""A picture that each game examines in turn."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, cast

from gridsight.core.geometry import Box
from gridsight.core.screen import Image

Found = TypeVar("Found")


class MarkedGrid(NamedTuple):
    """Where a person says that the board is in a picture, and its size in cells."""

    box: Box
    columns: int
    rows: int


@dataclass(frozen=True)
class Screenshot:
    image: Image
    game_is_named: bool = False
    """Whether the user said which game it shows."""
    _found: dict[object, Any] = field(default_factory=dict)

    def search(self, finder: Callable[[Image], Found]) -> Found:
        """Gives what `finder` finds in the picture. It runs once, however many games ask."""
        if finder not in self._found:
            self._found[finder] = finder(self.image)
        return cast(Found, self._found[finder])

    def settle(self, finder: Callable[[Image], Found], found: Found) -> None:
        """Says what `finder` is to find, so that it never runs."""
        self._found[finder] = found
