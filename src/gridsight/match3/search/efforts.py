"""How hard the search works. Budgets count work, so a position always gets the same swap."""

from dataclasses import dataclass

from gridsight.core.errors import BadInput


@dataclass(frozen=True)
class Effort:
    width: int
    """Boards kept at each move of the look-ahead among the known gems."""
    candidates: int = 1
    """How many of the look-ahead's best swaps go on to be sampled."""
    samples: int = 0
    """Draws of the gems to come in each round, shared among the swaps still running."""
    sample_width: int = 0


_NORMAL = Effort(12, 4, 80, 3)

# Wider beams and more samples than normal's gain nothing that can be measured.
EFFORTS = {"fast": Effort(6), "normal": _NORMAL, "max": _NORMAL}


def effort_named(name: str) -> Effort:
    if name not in EFFORTS:
        raise BadInput(f"no effort is called {str(name)[:40]!r}; use {', '.join(EFFORTS)}")
    return EFFORTS[name]
