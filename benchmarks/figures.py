"""How the benchmarks state what they measured."""

import math
import statistics
from collections.abc import Sequence


def rate(successes: int, trials: int) -> str:
    """With Wilson's 95% interval."""
    z2 = 1.96**2
    centre = (successes + z2 / 2) / (trials + z2)
    half = math.sqrt(z2 * (successes * (trials - successes) / trials + z2 / 4)) / (trials + z2)
    return f"{successes} of {trials} ({max(centre - half, 0):.0%} to {centre + half:.0%})"


def spread(values: Sequence[float], unit: str) -> str:
    if not values:
        return "none"
    middle = statistics.median(values)
    return f"median {middle:.2f} {unit} ({min(values):.2f} to {max(values):.2f}, n = {len(values)})"
