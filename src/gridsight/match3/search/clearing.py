"""One move, except under `sweets`: lines clear, special gems are made and go off, and gems fall."""

from typing import NamedTuple

from gridsight.core.compiled.dice import below
from gridsight.core.compiled.kernels import inline_kernel, kernel
from gridsight.match3.search.cells import Cells, cell_at, count, first, shifted
from gridsight.match3.search.gems import (
    Gems,
    alike,
    beyond,
    coloured,
    cubes,
    fallen,
    flames,
    kind_at,
    locked,
    multipliers,
    of_kind,
    placed,
    stars,
    swapped,
    unknown_in,
    without,
)
from gridsight.match3.search.state import FLAME, MAX_MULTIPLIER, MULTIPLIER, STAR, Engine

LONGEST_CASCADE = 200
"""With one or two kinds of gem, a cascade might never end."""


class Outcome(NamedTuple):
    points: int
    cleared: int
    steps: int
    multiplier: int
    """The multiplier in force after the move."""
    dropped: int
    """1 if it earned a multiplier gem."""


@inline_kernel
def triples(gems: Gems, x: int, y: int) -> Cells:
    """Gives the first cell of every three alike in that direction."""
    pairs = alike(gems, x, y)
    return pairs & shifted(pairs, -x, -y)


@inline_kernel
def in_lines(across: Cells, down: Cells) -> Cells:
    rows = across | shifted(across, 1, 0) | shifted(across, 2, 0)
    return rows | down | shifted(down, 0, 1) | shifted(down, 0, 2)


@kernel
def play_gems(
    engine: Engine, gems: Gems, area: Cells, pair: Cells, refill: bool
) -> tuple[Gems, Outcome]:
    """Plays a swap and its cascade. Without `refill`, the gems that come stay unknown."""
    gems = swapped(gems, pair)
    struck, spent = struck_by_cube(gems, area, pair), cubes(gems) & pair
    return settle(engine, without(gems, spent, spent), area, pair, struck, refill)


@inline_kernel
def struck_by_cube(gems: Gems, area: Cells, pair: Cells) -> Cells:
    """Gives what a hypercube in the pair takes: the other gem's kind, or with two, everything."""
    if not cubes(gems) & pair:
        return pair ^ pair
    gem = pair & coloured(gems)
    return (pair | of_kind(gems, kind_at(gems, gem))) if gem else area


@kernel
def settle(
    engine: Engine, gems: Gems, area: Cells, pair: Cells, struck: Cells, refill: bool
) -> tuple[Gems, Outcome]:
    """Clears the `struck` cells and all lines, until none is left. `pair` has just been swapped."""
    rules, none = engine.scoring, area ^ area
    points, total, steps, multiplier, dropped = 0, 0, 0, engine.multiplier, 0
    rank = multiplier + count(multipliers(gems))
    while steps < LONGEST_CASCADE:
        across, down = triples(gems, 1, 0), triples(gems, 0, 1)
        if not (across | down | struck):
            break
        steps += 1
        cleared = holes = in_lines(across, down) | struck
        lines = count(across & ~shifted(across, 1, 0)) + count(down & ~shifted(down, 0, 1))
        gained = (rules.step_points + rules.line_points * lines) * steps
        gained += rules.triple_points * (count(across) + count(down))
        collected = False
        if rules.specials:
            cleared = _blasted(engine, gems, area, across, down, struck)
            collected = bool(cleared & multipliers(gems))
            gained += rules.blast_points * count(cleared & ~in_lines(across, down))
            gems, kept, bonus = _with_new_specials(engine, gems, across, down, pair)
            gained, holes = gained + bonus, cleared & ~kept
        points += multiplier * (gained + rules.gem_points * count(cleared))
        total += count(cleared)
        if collected and multiplier < MAX_MULTIPLIER:
            multiplier += 1
            points += rules.multiplier_points * multiplier
        gems = _unknown_past_obstacles(gems, holes, ~area | locked(engine, area))
        gems, pair, struck = fallen(gems, holes), none, none
        earns = rules.specials and not dropped and rank < MAX_MULTIPLIER
        if earns and total >= rules.multiplier_gems[rank - 1]:
            gems, dropped = placed(gems, _top_of_column(first(holes)), 0, MULTIPLIER), 1
        if refill:
            gems = refilled(engine, gems, area)
    return gems, Outcome(points, total, steps, multiplier, dropped)


@inline_kernel
def _unknown_past_obstacles(gems: Gems, emptied: Cells, obstacles: Cells) -> Gems:
    """Games differ on whether gems fall past an obstacle, so none that would is counted on."""
    in_the_way = obstacles & beyond(emptied, 0, -1)
    if not in_the_way:
        return gems
    unsure = in_the_way | beyond(in_the_way, 0, -1)
    return without(gems, unsure, unsure)


@inline_kernel
def _top_of_column(cell: Cells) -> Cells:
    return first(cell | beyond(cell, 0, -1))


@inline_kernel
def around(cells: Cells) -> Cells:
    cells |= shifted(cells, 1, 0) | shifted(cells, -1, 0)
    return cells | shifted(cells, 0, 1) | shifted(cells, 0, -1)


@kernel
def _blasted(
    engine: Engine, gems: Gems, area: Cells, across: Cells, down: Cells, struck: Cells
) -> Cells:
    """Gives all that is cleared, once every special gem in the way has gone off."""
    cleared = in_lines(across, down) | struck
    if engine.blazing:
        seconds = shifted(across & ~shifted(across, 1, 0), 1, 0)
        cleared |= around(seconds | shifted(down & ~shifted(down, 0, 1), 0, 1)) & area
    waiting = gems.fiery ^ gems.starry
    while cleared & waiting:
        going, waiting = cleared & waiting, waiting & ~cleared
        star = going & stars(gems)
        cleared |= around(going & flames(gems)) | beyond(star, 1, 0) | beyond(star, -1, 0)
        cleared = (cleared | beyond(star, 0, 1) | beyond(star, 0, -1)) & area
        if going & cubes(gems):
            cleared |= of_kind(gems, extremes(engine, gems)[1])
    return cleared


@inline_kernel
def long_lines(threes: Cells, pair: Cells, x: int, y: int) -> tuple[Cells, Cells]:
    """Finds where lines of four leave a flame, and lines of five or more a hypercube."""
    fours = threes & ~shifted(threes, x, y) & shifted(threes, -x, -y)
    fives = fours & shifted(threes, -2 * x, -2 * y)
    fours &= ~fives
    third = shifted(fours, 2 * x, 2 * y) & pair
    second = shifted(fours, x, y) & ~shifted(third, -x, -y)
    return second | third, shifted(fives, 2 * x, 2 * y)


@kernel
def _with_new_specials(
    engine: Engine, gems: Gems, across: Cells, down: Cells, pair: Cells
) -> tuple[Gems, Cells, int]:
    """Adds the special gems that the lines earn, and gives their cells and their points too."""
    rules, none = engine.scoring, pair ^ pair
    level, upright = long_lines(across, pair, 1, 0), long_lines(down, pair, 0, 1)
    cube = level[1] | upright[1]
    star = in_lines(across, none) & in_lines(none, down) & ~cube
    flame = (level[0] | upright[0]) & ~cube & ~star
    gems = without(gems, cube, cube | star | flame)
    gems = placed(placed(gems, cube | flame, 0, FLAME), star, 0, STAR)
    points = rules.flame_points * count(flame) + rules.star_points * count(star)
    return gems, cube | star | flame, points + rules.cube_points * count(cube)


@kernel
def extremes(engine: Engine, gems: Gems) -> tuple[int, int]:
    """Gives the rarest kind and the commonest; the first of them on a tie."""
    rarest, commonest = 1, 1
    for kind in range(2, engine.kinds + 1):
        number = count(of_kind(gems, kind))
        rarest = kind if number < count(of_kind(gems, rarest)) else rarest
        commonest = kind if number > count(of_kind(gems, commonest)) else commonest
    return rarest, commonest


@kernel
def refilled(engine: Engine, gems: Gems, area: Cells) -> Gems:
    empty, balanced = unknown_in(gems, area), engine.scoring.balanced_refill
    rarest, commonest = extremes(engine, gems) if balanced else (0, 0)
    while empty:
        cell = first(empty)
        if not balanced:
            kind = 1 + below(engine.dice, engine.kinds)
        elif below(engine.dice, 2):
            kind = rarest
        else:
            kind = 1 + (commonest + below(engine.dice, engine.kinds - 1)) % engine.kinds
        gems, empty = placed(gems, cell, kind, 0), empty ^ cell
    return gems


@inline_kernel
def pair_at(area: Cells, x: int, y: int, downwards: int) -> Cells:
    return cell_at(area, x, y) | cell_at(area, x + 1 - downwards, y + downwards)
