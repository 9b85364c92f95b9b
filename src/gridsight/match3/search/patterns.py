"""Counts the patterns that make a board promising, by how deep they lie."""

from gridsight.core.compiled.kernels import inline_kernel, kernel
from gridsight.core.compiled.structs import Array
from gridsight.match3.search.cells import Cells, count, shifted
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
from gridsight.match3.search.state import FEATURES

_BANDS = 4
_FEW_SWAPS = 8
# Where each group's counts begin.
_SWAP_COUNTS, _WHOLE_BOARD, _SPECIALS = 76, 92, 98


@inline_kernel
def _banded(out: Array, pattern: int, cells: Cells, mirrored: Cells) -> None:
    """Counts both sets: in all, and from the third, fifth and seventh row down."""
    every = cells | ~cells
    for band in range(_BANDS):
        rows = shifted(every, 0, 2 * band)
        out[_BANDS * pattern + band] = count(cells & rows) + count(mirrored & rows)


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
def count_patterns(gems: Gems, area: Cells, kinds: int, out: Array) -> None:
    unknown, usable, none = unknown_in(gems, area), area & ~gems.fixed, area ^ area
    level, upright = alike(gems, 1, 0), alike(gems, 0, 1)
    across, down = legal_swaps(gems, usable, 1, 0), legal_swaps(gems, usable, 0, 1)
    gapped = (upright & alike(gems, 0, -2)) | (alike(gems, 0, -1) & alike(gems, 0, 2))
    beside = unknown & (shifted(level, 2, 0) | shifted(level, -1, 0) | shifted(upright, 0, -1))
    _banded(out, 0, level, none)
    _banded(out, 1, upright, none)
    _banded(out, 2, alike(gems, 2, 0), none)
    _banded(out, 3, alike(gems, 0, 2), none)
    _banded(out, 4, alike(gems, 0, 3), none)
    _banded(out, 5, alike(gems, 1, 1), alike(gems, -1, 1))
    _banded(out, 6, alike(gems, 1, 2), alike(gems, -1, 2))
    _banded(out, 7, alike(gems, 1, 3), alike(gems, -1, 3))
    _banded(out, 8, alike(gems, 2, 1), alike(gems, -2, 1))
    _banded(out, 9, unknown, none)
    _banded(out, 10, across, none)
    _banded(out, 11, down, none)
    _banded(out, 12, _nearly_level(gems, 1), none)
    _banded(out, 13, _nearly_level(gems, -1), none)
    _banded(out, 14, _nearly_level(gems, 2) | _nearly_level(gems, -2), none)
    _banded(out, 15, _nearly_level(gems, 3) | _nearly_level(gems, -3), none)
    _banded(out, 16, gapped, none)
    _banded(out, 17, beside, none)
    _banded(out, 18, unknown & shifted(unknown, 1, 0), none)

    for index in range(_SWAP_COUNTS, FEATURES):
        out[index] = 0
    swaps, fresh = min(count(across) + count(down), _FEW_SWAPS - 1), count(unknown) > 5
    out[_SWAP_COUNTS + _FEW_SWAPS * fresh + swaps] = 1
    a, b, c, d = _rich(gems, 1, 0), _rich(gems, -1, 0), _rich(gems, 0, 1), _rich(gems, 0, -1)
    out[_WHOLE_BOARD], out[_WHOLE_BOARD + 1] = count(a[0] | b[0]), count(c[0] | d[0])
    out[_WHOLE_BOARD + 2] = count(a[1] | b[1] | c[1] | d[1])
    out[_WHOLE_BOARD + 3] = count(a[2] | b[2] | c[2] | d[2])
    squares, known = 0, count(coloured(gems))
    for kind in range(1, kinds + 1):
        squares += count(of_kind(gems, kind)) ** 2
    out[_WHOLE_BOARD + 4] = squares - known * known // kinds
    out[_WHOLE_BOARD + 5] = count(unknown) ** 2
    if gems.fiery | gems.starry:
        paired = level | shifted(level, 1, 0) | upright | shifted(upright, 0, 1)
        movable = across | shifted(across, 1, 0) | down | shifted(down, 0, 1)
        _count_specials(gems, paired, movable, out)


@kernel
def _count_specials(gems: Gems, paired: Cells, movable: Cells, out: Array) -> None:
    near = alike(gems, 1, 1) | alike(gems, 1, -1) | alike(gems, -1, 1) | alike(gems, -1, -1)
    out[_SPECIALS], out[_SPECIALS + 1] = count(cubes(gems)), bool(cubes(gems))
    at = _SPECIALS + 2
    for cells in (flames(gems), stars(gems), multipliers(gems)):
        out[at], out[at + 1] = count(cells), count(cells & paired)
        out[at + 2], out[at + 3] = count(cells & movable), count(cells & near)
        at += 4
