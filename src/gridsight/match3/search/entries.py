"""The kernels that Python calls. Each works on the board that the engine holds."""

from gridsight.core.compiled.dice import seed_dice
from gridsight.core.compiled.kernels import entry_kernel, kernel
from gridsight.match3.search.cells import Cells, Side, no_cells
from gridsight.match3.search.choosing import choose, list_swaps
from gridsight.match3.search.clearing import Outcome, pair_at, refilled, settle
from gridsight.match3.search.gems import (
    Gems,
    blockers,
    coloured,
    cubes,
    loaded,
    locked,
    store,
    swaps_of,
    with_fixed,
)
from gridsight.match3.search.moves import play_swap
from gridsight.match3.search.state import Engine

_MOST_DEALS = 1000


@entry_kernel
def best_swap(engine: Engine, side: Side, seed: int, search: bool) -> int:
    """Lists the swaps of known gems, and with `search` gives the index of the best."""
    gems, area = loaded(engine, no_cells(side))
    list_swaps(engine, gems, area, (coloured(gems) | cubes(gems)) & ~locked(engine, area))
    return choose(engine, gems, area, seed) if search else -1


@entry_kernel
def make_swap(engine: Engine, side: Side, x: int, y: int, downwards: int, refill: bool) -> Outcome:
    gems, area = loaded(engine, no_cells(side))
    gems, outcome = play_swap(engine, gems, area, pair_at(area, x, y, downwards), refill)
    store(engine, gems)
    return outcome


@entry_kernel
def set_off_specials(engine: Engine, side: Side) -> Outcome:
    gems, area = loaded(engine, no_cells(side))
    gems, outcome = settle(engine, gems, area, area ^ area, gems.fiery | gems.starry, True)
    store(engine, gems)
    return outcome


@entry_kernel
def deal(engine: Engine, side: Side, seed: int, stream: int) -> None:
    seed_dice(engine.dice, seed, stream)
    gems, area = loaded(engine, no_cells(side))
    store(engine, dealt(engine, gems, area))


@kernel
def dealt(engine: Engine, old: Gems, area: Cells) -> Gems:
    """Gives a board with a swap to make, and with no line or special gem. Obstacles stay."""
    none, specials = area ^ area, engine.scoring.specials
    engine.scoring.specials, area = False, area & ~blockers(old)
    gems = empty = Gems(none, none, none, none, none, none, none)
    for _ in range(_MOST_DEALS):
        gems = settle(engine, refilled(engine, empty, area), area, none, none, True)[0]
        across, down = swaps_of(gems, area & ~old.fixed)
        if across | down:
            break
    engine.scoring.specials = specials
    return with_fixed(gems, old.fixed)
