"""Which of the solver's parts are used, and how hard they work."""

from dataclasses import dataclass, replace

from gridsight.core.errors import BadInput


@dataclass(frozen=True)
class Effort:
    shortlist: int = 0
    """Cells to compare by looking ahead. With 1 the quick model decides; with 0, safety alone."""
    follow_ups: int = 0
    """How many of the best of those are looked at further, if within `margin` of the best."""
    margin: float = 0.0
    value_model: bool = False
    fifty_fifty: bool = False
    book: bool = False
    end_game_layouts: int = 0
    end_game_work: int = 0
    narrow_layouts: int = 0
    """Up to here, a game that is too large to search in full is searched from `narrow_cells`."""
    narrow_cells: int = 0
    count_budget: int = 1_000_000
    """Edges in the graph of fillings, past which chances are sampled."""


SAFEST_CELL = Effort()
"""Proofs, and then the safest cell."""

_LEARNED = Effort(value_model=True, fifty_fifty=True, book=True)

EFFORTS = {
    "fast": replace(_LEARNED, shortlist=1, end_game_layouts=40, end_game_work=200_000),
    "normal": replace(
        _LEARNED,
        shortlist=8,
        follow_ups=3,
        margin=0.012,
        end_game_layouts=600,
        end_game_work=20_000_000,
        narrow_layouts=6_000,
        narrow_cells=6,
    ),
    "max": replace(
        _LEARNED,
        shortlist=16,
        follow_ups=6,
        margin=0.05,
        end_game_layouts=3_000,
        end_game_work=100_000_000,
        narrow_layouts=65_000,
        narrow_cells=8,
    ),
}


def effort_named(name: str) -> Effort:
    if name not in EFFORTS:
        raise BadInput(f"no effort is called {str(name)[:40]!r}; use {', '.join(EFFORTS)}")
    return EFFORTS[name]
