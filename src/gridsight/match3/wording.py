"""The sentence for each kind of reason."""

from gridsight.core.geometry import cell_name
from gridsight.core.reasons import Wording
from gridsight.match3.position import BOMB, COLOUR_NAMES, COLUMN, CUBE, ROW, Swap

_LEAST_LEAD = 0.05
_PIECE_NAMES = {ROW: "row piece", COLUMN: "column piece", BOMB: "bomb", CUBE: "colour piece"}


def _swap_name(swap: Swap) -> str:
    return " with ".join(map(cell_name, swap))


def _lines_up(struck: int, kinds: str) -> str:
    return f"Lines up {struck} {' and '.join(COLOUR_NAMES.get(k, k) for k in kinds)}"


def _clears(cleared: int, steps: int) -> str:
    return f", and clears {cleared}" + (f" in {steps} steps" if steps > 1 else "")


def _sweet_effect(kinds: str, struck: int, cleared: int, steps: int, pair: str, broken: int) -> str:
    """Words what a swap does under `sweets`. A `pair` names two special pieces."""
    if pair:
        one, other = (_PIECE_NAMES[piece] for piece in pair.split())
        words = f"Sets off two {one}s" if one == other else f"Sets off a {one} with a {other}"
    else:
        words = _lines_up(struck, kinds) if kinds else f"The colour piece takes {struck} gems"
    if pair or cleared > struck:
        words += _clears(cleared, steps)
    if broken:
        words += f"; breaks {broken} " + ("blocker or lock" if broken == 1 else "blockers or locks")
    return f"{words}."


def _effect(
    kinds: str, struck: int, cleared: int, steps: int, multiplier: int | None, earns: bool
) -> str:
    """Words what a swap does. It has no `kinds` if it uses a hypercube."""
    words = f"The hypercube takes {struck} gems"
    if kinds:
        words = _lines_up(struck, kinds)
    if cleared > struck:
        words += _clears(cleared, steps)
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
    "sweet-effect": _sweet_effect,
    "follow-up": lambda swap, cleared: f"Then {_swap_name(swap)} can clear {cleared}.",
    "rival": _rival,
    "only-swap": _only_swap,
    "no-swap": _no_swap,
}
