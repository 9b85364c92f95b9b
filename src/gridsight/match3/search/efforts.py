"""How hard the search works. Budgets count work, so a position always gets the same swap."""

from dataclasses import dataclass

from gridsight.core.errors import BadInput


@dataclass(frozen=True)
class Effort:
    depth: int
    width: int
    """Moves looked ahead among the known gems, and boards kept at each."""
    candidates: int = 1
    """The best swaps by that, which go on to be sampled."""
    samples: int = 0
    """Draws of the gems to come in each round, shared among the swaps still running."""
    sample_depth: int = 0
    sample_width: int = 0


EFFORTS = {
    "fast": Effort(5, 8),
    "normal": Effort(7, 24, 5, 70, 5, 6),
    "max": Effort(8, 64, 6, 400, 7, 16),
}


def effort_named(name: str) -> Effort:
    if name not in EFFORTS:
        raise BadInput(f"no effort is called {str(name)[:40]!r}; use {', '.join(EFFORTS)}")
    return EFFORTS[name]
