"""How the benchmarks state what they measured."""

import math
import random
import statistics
from collections.abc import Sequence


def rate(successes: int, trials: int) -> str:
    """Words a rate with Wilson's 95% interval."""
    z2 = 1.96**2
    centre = (successes + z2 / 2) / (trials + z2)
    half = math.sqrt(z2 * (successes * (trials - successes) / trials + z2 / 4)) / (trials + z2)
    return f"{successes} of {trials} ({max(centre - half, 0):.0%} to {centre + half:.0%})"


def spread(values: Sequence[float], unit: str) -> str:
    if not values:
        return "none"
    middle = statistics.median(values)
    return f"median {middle:.2f} {unit} ({min(values):.2f} to {max(values):.2f}, n = {len(values)})"


def mean_ratio(ours: Sequence[float], theirs: Sequence[float]) -> str:
    """Words the ratio of two means, with a 95% interval from resampling the games."""
    rng = random.Random(0)

    def resampled(values: Sequence[float]) -> float:
        return statistics.fmean(rng.choices(values, k=len(values)))

    ratios = sorted(resampled(ours) / resampled(theirs) for _ in range(2000))
    ratio = statistics.fmean(ours) / statistics.fmean(theirs)
    return f"{ratio:.2f} ({ratios[50]:.2f} to {ratios[-51]:.2f})"
