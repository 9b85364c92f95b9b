"""The learned worth of a board: a weighted count of its patterns, by how deep they lie."""

from gridsight.core.compiled.kernels import inline_kernel, kernel
from gridsight.core.compiled.structs import Array
from gridsight.match3.search.cells import Cells, count, shifted
from gridsight.match3.search.clearing import Outcome
from gridsight.match3.search.gems import (
    Gems,
    alike,
    arrivals,
    coloured,
    cubes,
    flames,
    legal_swaps,
    multipliers,
    of_kind,
    stars,
    unknown_in,
)
from gridsight.match3.search.state import WEIGHT_UNIT, Engine

DISCOUNT = 0.92
"""Points count this much less for each move ahead."""

_BANDS = 4
_FEW_SWAPS = 8
# Where each group's weights begin.
_PATTERNS, _SWAP_COUNTS, _WHOLE_BOARD, _SPECIALS = 0, 76, 92, 98


@inline_kernel
def gain(engine: Engine, outcome: Outcome) -> float:
    """Gives what a move earns beyond what its time would."""
    values, raised = engine.values, outcome.multiplier - engine.multiplier
    cost = values.move_cost + values.step_cost * outcome.steps
    return outcome.points / engine.multiplier + values.multiplier * raised - cost


@inline_kernel
def _banded(cells: Cells, weights: Array, pattern: int) -> int:
    """Rows count in pairs from the top, and all below the sixth as one."""
    at, every = _PATTERNS + _BANDS * pattern, cells | ~cells
    total = weights[at] * count(cells) + weights[at + 1] * count(cells & shifted(every, 0, 2))
    total += weights[at + 2] * count(cells & shifted(every, 0, 4))
    return total + weights[at + 3] * count(cells & shifted(every, 0, 6))


@inline_kernel
def _mirrored(gems: Gems, weights: Array, pattern: int, x: int, y: int) -> int:
    return _banded(alike(gems, x, y), weights, pattern) + _banded(
        alike(gems, -x, y), weights, pattern
    )


@inline_kernel
def _nearly_level(gems: Gems, drop: int) -> Cells:
    """Finds two of a row's three, where the third lies `drop` rows lower."""
    left, right = alike(gems, -1, drop), alike(gems, 1, drop)
    return (alike(gems, 1, 0) & left) | ((alike(gems, -1, 0) | alike(gems, 2, 0)) & right)


@inline_kernel
def _rich(gems: Gems, x: int, y: int) -> tuple[Cells, Cells, Cells]:
    """Gives the gems that a step of (x, y) would put in a line of four, of five, and in two
    lines."""
    ahead, left, right, middle = arrivals(gems, x, y)
    return middle & (left | right), left & right, ahead & (left | right | middle)


@kernel
def worth(engine: Engine, gems: Gems, area: Cells) -> float:
    """Gives the gain to come: from any cascade that new gems set off, and from all later moves."""
    weights, unknown = engine.values.weights, unknown_in(gems, area)
    level, upright = alike(gems, 1, 0), alike(gems, 0, 1)
    usable = area & ~gems.fixed
    across, down = legal_swaps(gems, usable, 1, 0), legal_swaps(gems, usable, 0, 1)
    total = _banded(level, weights, 0) + _banded(upright, weights, 1)
    total += _banded(alike(gems, 2, 0), weights, 2) + _banded(alike(gems, 0, 2), weights, 3)
    total += _banded(alike(gems, 0, 3), weights, 4) + _mirrored(gems, weights, 5, 1, 1)
    total += _mirrored(gems, weights, 6, 1, 2) + _mirrored(gems, weights, 7, 1, 3)
    total += _mirrored(gems, weights, 8, 2, 1) + _banded(unknown, weights, 9)
    total += _banded(across, weights, 10) + _banded(down, weights, 11)
    total += _banded(_nearly_level(gems, 1), weights, 12) + _banded(
        _nearly_level(gems, -1), weights, 13
    )
    total += _banded(_nearly_level(gems, 2) | _nearly_level(gems, -2), weights, 14)
    total += _banded(_nearly_level(gems, 3) | _nearly_level(gems, -3), weights, 15)
    gapped = (upright & alike(gems, 0, -2)) | (alike(gems, 0, -1) & alike(gems, 0, 2))
    total += _banded(gapped, weights, 16)
    beside = unknown & (shifted(level, 2, 0) | shifted(level, -1, 0) | shifted(upright, 0, -1))
    total += _banded(beside, weights, 17) + _banded(unknown & shifted(unknown, 1, 0), weights, 18)

    swaps, fresh = min(count(across) + count(down), _FEW_SWAPS - 1), count(unknown) > 5
    total += weights[_SWAP_COUNTS + _FEW_SWAPS * fresh + swaps]
    a, b, c, d = _rich(gems, 1, 0), _rich(gems, -1, 0), _rich(gems, 0, 1), _rich(gems, 0, -1)
    total += weights[_WHOLE_BOARD] * count(a[0] | b[0]) + weights[_WHOLE_BOARD + 1] * count(
        c[0] | d[0]
    )
    total += weights[_WHOLE_BOARD + 2] * count(a[1] | b[1] | c[1] | d[1])
    total += weights[_WHOLE_BOARD + 3] * count(a[2] | b[2] | c[2] | d[2])
    squares, known = 0, count(coloured(gems))
    for kind in range(1, engine.kinds + 1):
        squares += count(of_kind(gems, kind)) ** 2
    total += weights[_WHOLE_BOARD + 4] * (squares - known * known // engine.kinds)
    total += weights[_WHOLE_BOARD + 5] * count(unknown) ** 2
    if gems.fiery | gems.starry:
        paired = level | shifted(level, 1, 0) | upright | shifted(upright, 0, 1)
        movable = across | shifted(across, 1, 0) | down | shifted(down, 0, 1)
        total += _specials_worth(gems, weights, paired, movable)
    return total / WEIGHT_UNIT


@kernel
def _specials_worth(gems: Gems, weights: Array, paired: Cells, movable: Cells) -> int:
    near = alike(gems, 1, 1) | alike(gems, 1, -1) | alike(gems, -1, 1) | alike(gems, -1, -1)
    at, total = _SPECIALS + 2, weights[_SPECIALS] * count(cubes(gems))
    total += weights[_SPECIALS + 1] * bool(cubes(gems))
    for cells in (flames(gems), stars(gems), multipliers(gems)):
        total += weights[at] * count(cells) + weights[at + 1] * count(cells & paired)
        total += weights[at + 2] * count(cells & movable) + weights[at + 3] * count(cells & near)
        at += 4
    return total
