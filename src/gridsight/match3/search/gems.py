"""A board as bit planes: which gems are alike, which may be swapped, and how they fall."""

from typing import NamedTuple

from gridsight.core.compiled.kernels import inline_kernel, kernel
from gridsight.match3.search.cells import WORDS, Cells, cell_at, count, from_words, shifted, word
from gridsight.match3.search.state import BLOCKER, FLAME, HOLE, LOCKED, STAR, Engine


class Gems(NamedTuple):
    """The four bits of each cell's kind, the two of its mark, and whether it is held fast."""

    ones: Cells
    twos: Cells
    fours: Cells
    eights: Cells
    fiery: Cells
    starry: Cells
    fixed: Cells
    """The blockers and locks that can be broken. Only `sweets` has any."""


@inline_kernel
def coloured(gems: Gems) -> Cells:
    return gems.ones | gems.twos | gems.fours | gems.eights


@inline_kernel
def flames(gems: Gems) -> Cells:
    return gems.fiery & ~gems.starry & coloured(gems)


@inline_kernel
def stars(gems: Gems) -> Cells:
    return gems.starry & ~gems.fiery


@inline_kernel
def cubes(gems: Gems) -> Cells:
    return gems.fiery & ~gems.starry & ~coloured(gems)


@inline_kernel
def multipliers(gems: Gems) -> Cells:
    return gems.fiery & gems.starry


@inline_kernel
def blockers(gems: Gems) -> Cells:
    return gems.fixed & ~coloured(gems) & ~gems.fiery


@inline_kernel
def unknown_in(gems: Gems, area: Cells) -> Cells:
    return area & ~coloured(gems) & ~cubes(gems) & ~gems.fixed


@inline_kernel
def with_fixed(gems: Gems, fixed: Cells) -> Gems:
    return Gems(gems.ones, gems.twos, gems.fours, gems.eights, gems.fiery, gems.starry, fixed)


@inline_kernel
def _if(cells: Cells, wanted: int) -> Cells:
    return cells if wanted else cells ^ cells


@inline_kernel
def of_kind(gems: Gems, kind: int) -> Cells:
    every = gems.ones | ~gems.ones
    differs = (gems.ones ^ _if(every, kind & 1)) | (gems.twos ^ _if(every, kind & 2))
    return ~(differs | (gems.fours ^ _if(every, kind & 4)) | (gems.eights ^ _if(every, kind & 8)))


@inline_kernel
def kind_at(gems: Gems, cell: Cells) -> int:
    low = count(gems.ones & cell) + 2 * count(gems.twos & cell)
    return low + 4 * count(gems.fours & cell) + 8 * count(gems.eights & cell)


@inline_kernel
def placed(gems: Gems, cells: Cells, kind: int, mark: int) -> Gems:
    """Adds to what is there."""
    return Gems(
        gems.ones | _if(cells, kind & 1),
        gems.twos | _if(cells, kind & 2),
        gems.fours | _if(cells, kind & 4),
        gems.eights | _if(cells, kind & 8),
        gems.fiery | _if(cells, mark & FLAME),
        gems.starry | _if(cells, mark & STAR),
        gems.fixed,
    )


@inline_kernel
def without(gems: Gems, cells: Cells, marks: Cells) -> Gems:
    """Gives the gems with no kind in `cells`, and no mark in `marks`."""
    one, two, four, eight, fiery, starry, fixed = gems
    return Gems(
        one & ~cells, two & ~cells, four & ~cells, eight & ~cells,
        fiery & ~marks, starry & ~marks, fixed,
    )  # fmt: skip


@inline_kernel
def alike(gems: Gems, across: int, down: int) -> Cells:
    """Gives the cells whose gem is of one kind with the gem that far away."""
    # Always worked out in one direction, so that the compiler shares it with its opposite.
    backwards = across < 0 or (across == 0 and down < 0)
    x, y = (across, down) if backwards else (-across, -down)
    differs = (gems.ones ^ shifted(gems.ones, x, y)) | (gems.twos ^ shifted(gems.twos, x, y))
    differs |= (gems.fours ^ shifted(gems.fours, x, y)) | (gems.eights ^ shifted(gems.eights, x, y))
    same = coloured(gems) & ~differs
    return shifted(same, -across, -down) if backwards else same


@inline_kernel
def arrivals(gems: Gems, x: int, y: int) -> tuple[Cells, Cells, Cells, Cells]:
    """Gives the gems that a step of (x, y) would put in a line of three: at the end of one that
    goes straight on, at either end of one that lies across the step, or in its middle."""
    left, right = alike(gems, x - y, y - x), alike(gems, x + y, y + x)
    return (
        alike(gems, 2 * x, 2 * y) & alike(gems, 3 * x, 3 * y),
        left & alike(gems, x - 2 * y, y - 2 * x),
        right & alike(gems, x + 2 * y, y + 2 * x),
        left & right,
    )


@inline_kernel
def legal_swaps(gems: Gems, usable: Cells, x: int, y: int) -> Cells:
    """Gives the cells that may be swapped with the next one at (x, y), if both are `usable`."""
    there, back = arrivals(gems, x, y), arrivals(gems, -x, -y)
    swaps = there[0] | there[1] | there[2] | there[3]
    swaps |= shifted(back[0] | back[1] | back[2] | back[3], -x, -y)
    cube = cubes(gems)
    if cube:
        known = cube | coloured(gems)
        swaps |= (cube & shifted(known, -x, -y)) | (known & shifted(cube, -x, -y))
    return swaps & usable & shifted(usable, -x, -y)


@kernel
def swaps_of(gems: Gems, usable: Cells) -> tuple[Cells, Cells]:
    """Gives the legal swaps with the cell to the right, and those with the cell below."""
    return legal_swaps(gems, usable, 1, 0), legal_swaps(gems, usable, 0, 1)


@inline_kernel
def _exchanged(plane: Cells, pair: Cells) -> Cells:
    return plane ^ _if(pair, count(plane & pair) & 1)


@inline_kernel
def swapped(gems: Gems, pair: Cells) -> Gems:
    one, two, four, eight, fiery, starry, fixed = gems
    return Gems(
        _exchanged(one, pair), _exchanged(two, pair), _exchanged(four, pair),
        _exchanged(eight, pair), _exchanged(fiery, pair), _exchanged(starry, pair), fixed,
    )  # fmt: skip


@inline_kernel
def beyond(cells: Cells, x: int, y: int) -> Cells:
    """Gives every cell that is some steps of (x, y) from one of them."""
    cells = shifted(cells, x, y)
    cells |= shifted(cells, x, y)
    cells |= shifted(cells, 2 * x, 2 * y)
    cells |= shifted(cells, 4 * x, 4 * y)
    return cells | shifted(cells, 7 * x, 7 * y)


@inline_kernel
def _lowered(plane: Cells, cells: Cells) -> Cells:
    return (plane & ~cells) | shifted(plane & cells, 0, 1)


@inline_kernel
def fallen(gems: Gems, holes: Cells) -> Gems:
    """Gives the cells that this leaves at the top have no kind."""
    gems = without(gems, holes, holes)
    while holes:
        above = beyond(holes, 0, -1)
        one, two, four, eight, fiery, starry, fixed = gems
        gems = Gems(
            _lowered(one, above), _lowered(two, above), _lowered(four, above),
            _lowered(eight, above), _lowered(fiery, above), _lowered(starry, above), fixed,
        )  # fmt: skip
        holes = shifted(holes & above, 0, 1)
    return gems


@inline_kernel
def locked(engine: Engine, like: Cells) -> Cells:
    return from_words(like, engine.locks[0], engine.locks[1], engine.locks[2], engine.locks[3])


@kernel
def loaded(engine: Engine, none: Cells) -> tuple[Gems, Cells]:
    """Gives the engine's board, and its area, which leaves out holes and blockers that stay."""
    gems, area, locks, walls = Gems(none, none, none, none, none, none, none), none, none, none
    for y in range(engine.height):
        for x in range(engine.width):
            cell, obstacle = cell_at(none, x, y), engine.obstacles[y, x]
            gems = placed(gems, cell, engine.gems[y, x], engine.marks[y, x])
            area |= _if(cell, int(obstacle != HOLE and obstacle != BLOCKER))
            locks |= _if(cell, int(obstacle == LOCKED))
            walls |= _if(cell, int(obstacle == BLOCKER))
    if engine.scoring.sweets:
        gems, area, locks = with_fixed(gems, locks | walls), area | walls, none
    for index in range(WORDS):
        engine.locks[index] = word(locks, index)
    return gems, area


@kernel
def store(engine: Engine, gems: Gems) -> None:
    for x in range(engine.width):
        cell = cell_at(gems.ones, x, 0)
        for y in range(engine.height):
            engine.gems[y, x] = kind_at(gems, cell)
            engine.marks[y, x] = FLAME * count(gems.fiery & cell) + STAR * count(gems.starry & cell)
            if engine.scoring.sweets and engine.obstacles[y, x] != HOLE:
                engine.obstacles[y, x] *= count(gems.fixed & cell)
            # Stepping keeps LLVM from vectorising these wide integers, which is slow to compile.
            cell = shifted(cell, 0, 1)
