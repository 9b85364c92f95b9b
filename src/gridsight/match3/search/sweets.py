"""One move under `sweets`: striped pieces and bombs, pairs of them, and obstacles that break."""

from gridsight.core.compiled.kernels import inline_kernel, kernel
from gridsight.match3.search.cells import Cells, count, first, shifted, stepped_past
from gridsight.match3.search.clearing import (
    LONGEST_CASCADE,
    Outcome,
    around,
    extremes,
    in_lines,
    long_lines,
    refilled,
    triples,
)
from gridsight.match3.search.gems import (
    Gems,
    beyond,
    blockers,
    cubes,
    flames,
    kind_at,
    multipliers,
    of_kind,
    placed,
    stars,
    swapped,
    with_fixed,
    without,
)
from gridsight.match3.search.state import BOMB, COLUMN, FLAME, ROW, Engine

bombs, row_pieces, column_pieces = flames, stars, multipliers
"""No game has both sets of special gems, so they share their marks."""

_SETS_ONE_OFF, _MAKES_ONE, _MAKES_A_COLOUR_PIECE, _IS_A_PAIR = 1, 2, 3, 4


@kernel
def play_sweets(
    engine: Engine, gems: Gems, area: Cells, pair: Cells, refill: bool
) -> tuple[Gems, Outcome]:
    """Plays a swap and its cascade. With an empty `pair`, it only clears the lines that stand."""
    rules, none = engine.scoring, area ^ area
    gems, struck = _after_swap(engine, gems, area, pair)
    points, total, steps = 0, 0, 0
    while steps < LONGEST_CASCADE:
        across, down = triples(gems, 1, 0), triples(gems, 0, 1)
        if not (across | down | struck):
            break
        steps += 1
        lined = in_lines(across, down)
        hit = _blasted(engine, gems, area, lined | struck) | (_beside(lined) & blockers(gems))
        broken, cleared = hit & gems.fixed, hit & ~gems.fixed
        lines = count(across & ~shifted(across, 1, 0)) + count(down & ~shifted(down, 0, 1))
        points += rules.line_points * lines * steps + rules.obstacle_points * count(broken)
        points += rules.blast_points * count(cleared & ~lined)
        total += count(cleared)
        gaps = cleared | (broken & blockers(gems))
        gems, kept, bonus = _with_new_pieces(engine, gems, across, down, pair)
        gems = with_fixed(gems, gems.fixed & ~broken)
        gems = _fallen_past(gems, gaps & ~kept, ~area | gems.fixed)
        points, pair, struck = points + bonus, none, none
        if refill:
            gems = refilled(engine, gems, area)
    return gems, Outcome(points, total, steps, engine.multiplier, 0)


@kernel
def at_first_sight(engine: Engine, gems: Gems, area: Cells, pair: Cells) -> tuple[int, int]:
    """Gives the gems that a swap clears before any falls, and how much a greedy player likes it."""
    is_a_pair = count(pair & (gems.fiery | gems.starry)) == 2
    gems, struck = _after_swap(engine, gems, area, pair)
    across, down = triples(gems, 1, 0), triples(gems, 0, 1)
    cleared = _blasted(engine, gems, area, in_lines(across, down) | struck) & ~gems.fixed
    after, made, _ = _with_new_pieces(engine, gems, across, down, pair)
    preference = 0
    if is_a_pair:
        preference = _IS_A_PAIR
    elif made:
        preference = _MAKES_A_COLOUR_PIECE if made & cubes(after) else _MAKES_ONE
    elif struck | (cleared & (gems.fiery | gems.starry)):
        preference = _SETS_ONE_OFF
    return count(cleared), preference


@kernel
def _after_swap(engine: Engine, gems: Gems, area: Cells, pair: Cells) -> tuple[Gems, Cells]:
    """Swaps the pair, and gives what its special pieces strike by being swapped."""
    gems = swapped(gems, pair)
    colour, marked = pair & cubes(gems), pair & (gems.fiery | gems.starry)
    if not colour and count(marked) < 2:
        return gems, pair ^ pair
    if colour and not pair & ~colour:
        return without(gems, pair, pair), area
    if colour:
        other = pair & ~colour
        kind = of_kind(gems, kind_at(gems, other))
        if other & marked:
            plain = kind & ~(gems.fiery | gems.starry | gems.fixed)
            gems = placed(gems, plain, 0, BOMB) if other & bombs(gems) else _striped(gems, plain)
        return without(gems, colour, colour), pair | kind
    centre, number = pair ^ first(pair), count(pair & bombs(gems))
    middle = _square(centre, engine.scoring.pair_cross[number])
    struck = _rows(middle) | _columns(middle) | _square(centre, engine.scoring.pair_square[number])
    return without(gems, pair ^ pair, pair), (pair | struck) & area


@inline_kernel
def _striped(gems: Gems, cells: Cells) -> Gems:
    """Makes them row and column pieces by turns."""
    mark = ROW
    while cells:
        cell = first(cells)
        gems, cells, mark = placed(gems, cell, 0, mark), cells ^ cell, ROW + COLUMN - mark
    return gems


@kernel
def _square(centre: Cells, side: int) -> Cells:
    cells = centre if side else centre ^ centre
    for _ in range(side // 2):
        cells = around(cells)
    return cells


@kernel
def _rows(cells: Cells) -> Cells:
    return cells | beyond(cells, 1, 0) | beyond(cells, -1, 0)


@kernel
def _columns(cells: Cells) -> Cells:
    return cells | beyond(cells, 0, 1) | beyond(cells, 0, -1)


@inline_kernel
def _beside(cells: Cells) -> Cells:
    level = shifted(cells, 1, 0) | shifted(cells, -1, 0)
    return level | shifted(cells, 0, 1) | shifted(cells, 0, -1)


@kernel
def _blasted(engine: Engine, gems: Gems, area: Cells, hit: Cells) -> Cells:
    """Gives all that is hit, once every unlocked special piece in the way has gone off."""
    waiting = (gems.fiery | gems.starry) & ~gems.fixed
    while hit & waiting:
        going, waiting = hit & waiting, waiting & ~hit
        hit |= _rows(going & row_pieces(gems)) | _columns(going & column_pieces(gems))
        hit = (hit | around(going & bombs(gems))) & area
        if going & cubes(gems):
            hit |= of_kind(gems, extremes(engine, gems)[1])
    return hit


@kernel
def _with_new_pieces(
    engine: Engine, gems: Gems, across: Cells, down: Cells, pair: Cells
) -> tuple[Gems, Cells, int]:
    """Adds the special pieces that the lines earn, and gives their cells and their points too."""
    rules, none = engine.scoring, pair ^ pair
    level, upright = long_lines(across, pair, 1, 0), long_lines(down, pair, 0, 1)
    colour = level[1] | upright[1]
    bomb = in_lines(across, none) & in_lines(none, down) & ~colour
    column, row = level[0] & ~colour & ~bomb, upright[0] & ~colour & ~bomb
    made = colour | bomb | column | row
    gems = placed(placed(without(gems, colour, made), colour, 0, FLAME), bomb, 0, BOMB)
    gems = placed(placed(gems, row, 0, ROW), column, 0, COLUMN)
    points = rules.flame_points * count(row | column) + rules.star_points * count(bomb)
    return gems, made, points + rules.cube_points * count(colour)


@inline_kernel
def _lowered(plane: Cells, cells: Cells, obstacles: Cells) -> Cells:
    return (plane & ~cells) | stepped_past(plane & cells, obstacles)


@inline_kernel
def _fallen_past(gems: Gems, gaps: Cells, obstacles: Cells) -> Gems:
    """Lets gems fall into the gaps, past the obstacles. The cells left at the top have no kind."""
    gems = without(gems, gaps, gaps)
    while gaps:
        above = beyond(gaps, 0, -1) & ~obstacles
        one, two, four, eight, fiery, starry, fixed = gems
        gems = Gems(
            _lowered(one, above, obstacles), _lowered(two, above, obstacles),
            _lowered(four, above, obstacles), _lowered(eight, above, obstacles),
            _lowered(fiery, above, obstacles), _lowered(starry, above, obstacles), fixed,
        )  # fmt: skip
        gaps = stepped_past(gaps & above, obstacles)
    return gems
