"""Two small networks that correct the look-ahead, from its findings and the board's patterns."""

from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.network import evaluate
from gridsight.core.compiled.structs import Array
from gridsight.match3.search.beam import ENDGAME, look_ahead
from gridsight.match3.search.cells import Cells
from gridsight.match3.search.gems import Gems
from gridsight.match3.search.moves import has_swap
from gridsight.match3.search.patterns import count_patterns
from gridsight.match3.search.state import DETAILS, FEATURES, FINDINGS, Engine

NARROW, WIDE = 2, 8
"""The widths of the look-aheads that the networks were trained on."""
ESTIMATE, NARROW_ESTIMATE = FEATURES + FINDINGS + DETAILS, FEATURES + FINDINGS + DETAILS + 1
INPUTS = NARROW_ESTIMATE + 1


@kernel
def describe(engine: Engine, gems: Gems, area: Cells, width: int, out: Array) -> None:
    """Looks ahead, and writes what the networks take."""
    narrow = look_ahead(engine, gems, area, NARROW)
    out[ESTIMATE] = narrow if width == NARROW else look_ahead(engine, gems, area, width)
    out[NARROW_ESTIMATE] = narrow
    count_patterns(gems, area, engine.kinds, engine.patterns)
    for index in range(FEATURES):
        out[index] = engine.patterns[index]
    for index in range(FINDINGS):
        out[FEATURES + index] = engine.beam.findings[index]
    for index in range(DETAILS):
        out[FEATURES + FINDINGS + index] = engine.beam.details[index]


@kernel
def _networks_apply(engine: Engine) -> bool:
    """They know only boards of the size that they were trained on, in a game that goes on."""
    usual = engine.width == engine.height == 8 and engine.kinds == 7
    return usual and engine.networks.trained and not 0 < engine.moves_left <= ENDGAME + 1


@kernel
def settled_value(engine: Engine, gems: Gems, area: Cells) -> float:
    """Estimates the gain to come from a board whose new gems are in."""
    if not _networks_apply(engine):
        return look_ahead(engine, gems, area, NARROW)
    network = engine.networks.settled
    describe(engine, gems, area, NARROW, network.inputs)
    # A look-ahead that meets a dead board has no findings.
    correction = evaluate(network, INPUTS) if has_swap(engine, gems, area) else 0.0
    return float(network.inputs[ESTIMATE] + correction)


@kernel
def overlooked_value(engine: Engine, gems: Gems, area: Cells) -> float:
    """Estimates how far `settled_value` will fall short, on average, once the new gems are in."""
    if not _networks_apply(engine):
        return 0.0
    describe(engine, gems, area, WIDE, engine.networks.overlooked.inputs)
    return evaluate(engine.networks.overlooked, INPUTS)
