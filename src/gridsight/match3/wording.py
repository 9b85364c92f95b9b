"""The sentence for each kind of reason."""

from gridsight.core.geometry import cell_name
from gridsight.core.reasons import Wording
from gridsight.match3.position import COLOUR_NAMES, Swap

_LEAST_LEAD = 0.05


def _swap_name(swap: Swap) -> str:
    return " with ".join(map(cell_name, swap))


def _effect(
    kinds: str, struck: int, cleared: int, steps: int, multiplier: int | None, earns: bool
) -> str:
    """Words what a swap does. It has no `kinds` if it uses a hypercube."""
    words = f"The hypercube takes {struck} gems"
    if kinds:
        words = f"Lines up {struck} {' and '.join(COLOUR_NAMES.get(k, k) for k in kinds)}"
    if cleared > struck:
        words += f", and clears {cleared}" + (f" in {steps} steps" if steps > 1 else "")
    if multiplier:
        words += f"; collects ×{multiplier}"
    if earns:
        words += "; earns a multiplier"
    return f"{words}."


def _rival(swap: Swap, cleared: int, lead: float) -> str:
    points = f"{lead:.1f}" if lead < 20 else f"{lead:,.0f}"
    verdict = f"worth about {points} points less" if lead >= _LEAST_LEAD else "no better"
    return f"{_swap_name(swap)} clears {cleared} at once, but is {verdict} in the end."


def _only_swap(some_moving: bool) -> str:
    return f"It is the only swap{' among the gems at rest' if some_moving else ''}."


def _no_swap(some_unknown: bool) -> str:
    among = " among the gems that are known and at rest" if some_unknown else ""
    return f"No swap makes a line of three{among}."


WORDING: Wording = {
    "effect": _effect,
    "follow-up": lambda swap, cleared: f"Then {_swap_name(swap)} can clear {cleared}.",
    "rival": _rival,
    "only-swap": _only_swap,
    "no-swap": _no_swap,
}
