"""Which swaps may be made and what one does, by the engine's rules."""

from gridsight.core.compiled.kernels import inline_kernel
from gridsight.match3.search.cells import Cells, shifted
from gridsight.match3.search.clearing import Outcome, play_gems
from gridsight.match3.search.gems import Gems, swaps_of
from gridsight.match3.search.state import Engine
from gridsight.match3.search.sweets import play_sweets


@inline_kernel
def swaps_allowed(engine: Engine, gems: Gems, usable: Cells) -> tuple[Cells, Cells]:
    """Gives the legal swaps with the cell to the right, and those with the cell below."""
    usable &= ~gems.fixed
    across, down = swaps_of(gems, usable)
    if engine.scoring.sweets:
        marked = (gems.fiery | gems.starry) & usable
        across, down = (
            across | (marked & shifted(marked, -1, 0)),
            down | (marked & shifted(marked, 0, -1)),
        )
    return across, down


@inline_kernel
def play_swap(
    engine: Engine, gems: Gems, area: Cells, pair: Cells, refill: bool
) -> tuple[Gems, Outcome]:
    """Plays a swap and its cascade. Without `refill`, the gems that come stay unknown."""
    if engine.scoring.sweets:
        return play_sweets(engine, gems, area, pair, refill)
    return play_gems(engine, gems, area, pair, refill)
