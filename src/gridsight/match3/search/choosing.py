"""Chooses a swap: first among the known gems, then by sampling the gems to come."""

from gridsight.core.compiled.dice import seed_dice
from gridsight.core.compiled.kernels import kernel
from gridsight.match3.search.beam import look_ahead
from gridsight.match3.search.cells import Cells, cell_at, count
from gridsight.match3.search.clearing import in_lines, pair_at, struck_by_cube, triples
from gridsight.match3.search.gems import Gems, beyond, multipliers, swapped, swaps_of, without
from gridsight.match3.search.moves import play_swap, swaps_allowed
from gridsight.match3.search.state import Engine, Swaps
from gridsight.match3.search.sweets import at_first_sight
from gridsight.match3.search.worth import gain

_SAMPLE_TRUST, _HALF_TRUST_SAMPLES = 0.85, 4
"""How far the samples' mean replaces the first estimate, and how few samples halve that."""


@kernel
def list_swaps(engine: Engine, gems: Gems, area: Cells, usable: Cells) -> None:
    """Lists the swaps that the gems at rest allow."""
    landing = _landing(engine, area)
    swaps, gems = engine.swaps, without(gems, landing, landing)
    legal, swaps.count = swaps_allowed(engine, gems, usable & ~landing), 0
    for y in range(engine.height):
        for x in range(engine.width):
            for downwards in range(2):
                if legal[downwards] & cell_at(area, x, y):
                    pair = pair_at(area, x, y, downwards)
                    at, swaps.count = swaps.count, swaps.count + 1
                    swaps.places[at, 0], swaps.places[at, 1], swaps.places[at, 2] = x, y, downwards
                    swaps.at_once[at], swaps.preference[at] = _at_once(engine, gems, area, pair)


@kernel
def _at_once(engine: Engine, gems: Gems, area: Cells, pair: Cells) -> tuple[int, int]:
    if engine.scoring.sweets:
        return at_first_sight(engine, gems, area, pair)
    after = swapped(gems, pair)
    lines = in_lines(triples(after, 1, 0), triples(after, 0, 1))
    lines |= struck_by_cube(after, area, pair)
    return count(lines), min(count(lines & multipliers(after)), 1)


@kernel
def _landing(engine: Engine, area: Cells) -> Cells:
    cells = area ^ area
    for y in range(engine.height):
        for x in range(engine.width):
            if engine.landing[y, x]:
                cells |= cell_at(area, x, y)
    return cells


@kernel
def listed_pair(swaps: Swaps, index: int, area: Cells) -> Cells:
    return pair_at(area, swaps.places[index, 0], swaps.places[index, 1], swaps.places[index, 2])


@kernel
def choose(engine: Engine, gems: Gems, area: Cells, seed: int) -> int:
    """Gives the best of the listed swaps. Each round of samples drops the worse half."""
    swaps, budget = engine.swaps, engine.budget
    for at in range(swaps.count):
        after, outcome = play_swap(engine, gems, area, listed_pair(swaps, at, area), False)
        ahead = look_ahead(engine, after, area, budget.width)
        swaps.foreseen[at] = gain(engine, outcome) + ahead
        swaps.overlap[at] = engine.values.overlap * _overlap(engine, gems, after, area)
        swaps.scores[at] = swaps.foreseen[at] + swaps.overlap[at]
        swaps.sampled[at], swaps.running[at] = 0, True
    running, drawn = min(swaps.count, budget.candidates), 0
    while running > 1:
        _narrow(swaps, running)
        more = max(budget.samples // running, 1)
        for at in range(swaps.count):
            if swaps.running[at]:
                for sample in range(drawn, drawn + more):
                    # Each swap meets the same gems, so that luck cancels out.
                    seed_dice(engine.dice, seed, sample)
                    swaps.sampled[at] += _sample(engine, gems, area, listed_pair(swaps, at, area))
                trust = _SAMPLE_TRUST * (drawn + more) / (drawn + more + _HALF_TRUST_SAMPLES)
                mean = swaps.sampled[at] / (drawn + more)
                swaps.scores[at] = swaps.foreseen[at] + trust * (mean - swaps.foreseen[at])
                swaps.scores[at] += swaps.overlap[at]
        running, drawn = (running + 1) // 2, drawn + more
    return _narrow(swaps, 1)


@kernel
def _overlap(engine: Engine, gems: Gems, after: Gems, area: Cells) -> float:
    """Rates from 0 to 1 how surely another swap can be made while this one's gems fall."""
    stirred = _landing(engine, area) | (gems.ones ^ after.ones) | (gems.twos ^ after.twos)
    stirred |= (gems.fours ^ after.fours) | (gems.eights ^ after.eights)
    stirred |= beyond(stirred, 0, -1)
    across, down = swaps_of(without(after, stirred, stirred), area & ~stirred)
    return float(1 - 0.5 ** (count(across) + count(down)))


@kernel
def _sample(engine: Engine, gems: Gems, area: Cells, pair: Cells) -> float:
    after, outcome = play_swap(engine, gems, area, pair, True)
    return gain(engine, outcome) + look_ahead(engine, after, area, engine.budget.sample_width)


@kernel
def _narrow(swaps: Swaps, keep: int) -> int:
    """Leaves the best few running, and gives one of them."""
    while True:
        worst, running = -1, 0
        for at in range(swaps.count):
            if swaps.running[at]:
                running += 1
                worst = at if worst < 0 or swaps.scores[at] < swaps.scores[worst] else worst
        if running <= keep:
            return worst
        swaps.running[worst] = False
