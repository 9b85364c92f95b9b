"""The Player seam: a position in, a decision out. It sees no pixels and no hidden state."""

from dataclasses import dataclass
from typing import Protocol, TypeVar

from gridsight.core.geometry import Cell

Position_contra = TypeVar("Position_contra", contravariant=True)


@dataclass(frozen=True)
class Move:
    action: str
    """One of the game's verbs, such as `open` or `flag`."""
    cells: tuple[Cell, ...]
    reason: str
    guess: bool = False
    """Whether this move may lose the game."""


@dataclass(frozen=True)
class Decision:
    """Moves that can all be made before looking again."""

    moves: tuple[Move, ...]
    strategy: str
    confidence: float

    @property
    def reason(self) -> str:
        return self.moves[0].reason


class Player(Protocol[Position_contra]):
    def decide(self, position: Position_contra) -> Decision | None:
        """None when this player has nothing to offer."""


class Layers(Player[Position_contra]):
    """Asks its players in order; the first that answers wins."""

    def __init__(self, *players: Player[Position_contra]) -> None:
        self._players = players

    def decide(self, position: Position_contra) -> Decision | None:
        answers = (player.decide(position) for player in self._players)
        return next((answer for answer in answers if answer is not None), None)
