"""What a move earns, and the learned worth of the board that it leaves."""

from gridsight.core.compiled.kernels import inline_kernel, kernel
from gridsight.match3.search.cells import Cells
from gridsight.match3.search.clearing import Outcome
from gridsight.match3.search.gems import Gems
from gridsight.match3.search.patterns import count_patterns
from gridsight.match3.search.state import FEATURES, WEIGHT_UNIT, Engine

DISCOUNT = 0.92
"""Points count this much less for each move ahead."""


@inline_kernel
def gain(engine: Engine, outcome: Outcome) -> float:
    """Gives what a move earns beyond what its time would."""
    values, raised = engine.values, outcome.multiplier - engine.multiplier
    cost = values.move_cost + values.step_cost * outcome.steps
    return outcome.points / engine.multiplier + values.multiplier * raised - cost


@kernel
def worth(engine: Engine, gems: Gems, area: Cells) -> float:
    """Gives the gain to come: from any cascade that new gems set off, and from all later moves."""
    count_patterns(gems, area, engine.kinds, engine.patterns)
    total = 0
    for index in range(FEATURES):
        total += engine.values.weights[index] * engine.patterns[index]
    return total / WEIGHT_UNIT
