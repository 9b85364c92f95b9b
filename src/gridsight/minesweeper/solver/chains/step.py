"""One deduction, as an answer gives it."""

from collections.abc import Sequence
from dataclasses import dataclass

from gridsight.core.reasons import Cells, Reason


@dataclass(frozen=True)
class Step:
    numbers: Cells
    """The open numbers that it reads."""
    safe: Cells
    mines: Cells
    rests_on: Cells
    """The cells that it needs from earlier steps."""
    uses_total: bool
    pattern: str | None
    """The name that players give it."""
    reason: Reason


Steps = tuple[Step, ...]


def main_pattern(steps: Sequence[Step]) -> str | None:
    """Gives the name of the hardest named step; of equal ones, the last."""
    named = [step for step in reversed(steps) if step.pattern]
    if not named:
        return None
    return max(named, key=lambda step: (step.uses_total, len(step.numbers))).pattern
