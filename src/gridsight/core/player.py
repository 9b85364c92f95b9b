"""The Player seam: a position in, a decision out. It sees no pixels and no hidden state."""

from dataclasses import dataclass
from typing import Protocol, TypeVar

from gridsight.core.advice import Consultation
from gridsight.core.geometry import Cell
from gridsight.core.reasons import Reasons

Position_contra = TypeVar("Position_contra", contravariant=True)


@dataclass(frozen=True)
class Move:
    action: str
    """One of the game's verbs, such as `open` or `flag`."""
    cells: tuple[Cell, ...]
    reasons: Reasons = ()
    guess: bool = False
    """Whether this move may lose the game."""
    basis: tuple[Cell, ...] = ()
    """Cells that it rests on, beside those that the reasons name."""


@dataclass(frozen=True)
class Decision:
    """Moves that can all be made before looking again."""

    moves: tuple[Move, ...]
    strategy: str
    confidence: float
    advice: Consultation | None = None


class Player(Protocol[Position_contra]):
    def decide(self, position: Position_contra) -> Decision | None:
        """Gives the next moves, or None if this player has nothing to offer."""
