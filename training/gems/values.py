"""Learns the worth of a match-3 board from self-play: python -m training.gems.values [RULES...]

Each round plays with the last round's weights, then fits new ones to the returns by least squares.
Every round is saved, so a run that is cut off goes on from there. Delete values.json's entry for a
rule set to start it afresh. The entry for `sweets` is set by hand, and is left alone unless named.
"""

import argparse
import json
from typing import Annotated

import numpy as np

from gridsight.core.compiled.dice import below, seed_dice
from gridsight.core.compiled.kernels import entry_kernel, kernel
from gridsight.core.compiled.signatures import Elements
from gridsight.core.compiled.structs import Array
from gridsight.match3.rules import NAMES, SWEETS, Rules, rules_named
from gridsight.match3.search.beam import look_ahead
from gridsight.match3.search.cells import Cells, Side, no_cells
from gridsight.match3.search.choosing import choose, list_swaps, listed_pair
from gridsight.match3.search.clearing import refilled
from gridsight.match3.search.efforts import Effort
from gridsight.match3.search.engine import VALUES_FILE, new_engine, side_of
from gridsight.match3.search.entries import dealt
from gridsight.match3.search.gems import Gems, loaded
from gridsight.match3.search.moves import play_swap, swaps_allowed
from gridsight.match3.search.state import FEATURES, FINDINGS, FINDINGS_PER_MOVE, WEIGHT_UNIT, Engine
from gridsight.match3.search.worth import DISCOUNT, gain, worth

_PLAYER = Effort(4)
_TRACE = 0.75
"""The λ of the returns."""
_DEAD_BOARD_MOVES = 60
"""What losing the game costs, in the points of this many moves."""
_MULTIPLIER_POINTS = 15_000
"""A multiplier's worth: about 50 more moves of 1,000 points, against the ×3 held by then."""
_OVERLAP_POINTS = 3_000
"""About what half a second earns: the wait that a swap saves by leaving another at rest."""
_GAIN, _CHANCE_GAIN, _SECONDS, _POINTS, _DEAD, _UNSEEN = range(6)
_FIRST_TRUST = {0: 1.0, FINDINGS_PER_MOVE: 0.25, 2 * FINDINGS_PER_MOVE: 0.5}


@entry_kernel
def _practise(
    engine: Engine,
    probe: Engine,
    side: Side,
    seed: int,
    times: Annotated[Array, Elements("float64")],
    features: Annotated[Array, Elements("float32", 2)],
    findings: Annotated[Array, Elements("float64", 3)],
    log: Annotated[Array, Elements("float64", 2)],
) -> None:
    """Now and then the new gems stay unseen for a few moves, as they do in a search."""
    empty, area = loaded(engine, no_cells(side))
    none = area ^ area
    seed_dice(engine.dice, seed, 0)
    gems, unseen = dealt(engine, empty, area), 0
    for move in range(len(log)):
        engine.multiplier = 1 + move // 100 % 5 if engine.scoring.specials else 1
        list_swaps(engine, gems, area, area)
        pair = listed_pair(engine.swaps, choose(engine, gems, area, 0), area)
        gems, outcome = play_swap(engine, gems, area, pair, False)
        _describe(probe, gems, area, features[move])
        _note_findings(engine, gems, area, findings[0, move])
        log[move, _GAIN], log[move, _POINTS] = gain(engine, outcome), outcome.points
        steps = outcome.steps
        unseen = max(unseen - 1, 0) if below(engine.dice, 8) else 1 + below(engine.dice, 5)
        log[move, _UNSEEN] = unseen and _has_swap(engine, gems, area)
        if not log[move, _UNSEEN]:
            gems, chance = play_swap(engine, refilled(engine, gems, area), area, none, True)
            log[move, _CHANCE_GAIN] = gain(engine, chance) + engine.values.move_cost
            log[move, _POINTS] += chance.points
            steps += chance.steps
        if not _has_swap(engine, gems, area):
            log[move, _CHANCE_GAIN] += engine.values.dead_board
            gems, log[move, _DEAD] = dealt(engine, empty, area), 1
        _note_findings(engine, gems, area, findings[1, move])
        log[move, _SECONDS] = times[0] + times[1] * steps
        log[move, _POINTS] /= engine.multiplier


@kernel
def _has_swap(engine: Engine, gems: Gems, area: Cells) -> bool:
    across, down = swaps_allowed(engine, gems, area)
    return bool(across | down)


@kernel
def _note_findings(engine: Engine, gems: Gems, area: Cells, findings: Array) -> None:
    look_ahead(engine, gems, area, engine.budget.width)
    for index in range(FINDINGS):
        findings[index] = engine.beam.findings[index]


@kernel
def _describe(probe: Engine, gems: Gems, area: Cells, features: Array) -> None:
    """The worth is linear, so one weight at a time gives each feature."""
    for index in range(FEATURES):
        probe.values.weights[index] = WEIGHT_UNIT
        features[index] = worth(probe, gems, area)
        probe.values.weights[index] = 0


def _returns(log: Array, estimates: Array) -> Array:
    """Of each board once its new gems are in, given estimates of the same."""
    values, returns = estimates.tolist(), estimates.tolist()
    gains = (log[:, _GAIN] + log[:, _CHANCE_GAIN]).tolist()
    for move in np.flatnonzero(log[1:, _UNSEEN] == 0)[::-1].tolist():
        later = _TRACE * returns[move + 1] + (1 - _TRACE) * values[move + 1]
        returns[move] = DISCOUNT * (gains[move + 1] + later)
    return np.array(returns)


def _fitted(inputs: Array, targets: Array, rows: Array) -> Array:
    inputs = inputs[rows].astype(np.float64)
    ridge = 10 * np.eye(inputs.shape[1])
    return np.linalg.solve(inputs.T @ inputs + ridge, inputs.T @ targets[rows])


def _improve(engine: Engine, rules: Rules, moves: int, seed: int, leaves: bool) -> None:
    """The findings depend on the weights of the `leaves`, so the last round leaves those be."""
    features, findings = np.zeros((moves, FEATURES), np.float32), np.zeros((2, moves, FINDINGS))
    times, values = np.array([rules.swap_seconds, rules.step_seconds], float), engine.values
    probe, log = new_engine(Rules("unweighted"), _PLAYER), np.zeros((moves, 6))
    _practise(engine, probe, side_of(engine), seed, times, features, findings, log)
    log[:, [_GAIN, _POINTS]] += rules.speed_points[-1]
    seen = log[:, _UNSEEN] == 0
    usual = seen & np.roll(seen, 1)
    totals = log[usual].sum(axis=0)
    if leaves:
        surplus = (totals[_GAIN] + totals[_CHANCE_GAIN]) / totals[_SECONDS]
        log[:, _GAIN] -= surplus * log[:, _SECONDS]
        values.move_cost += surplus * rules.swap_seconds
        values.step_cost += surplus * rules.step_seconds
        values.dead_board = -_DEAD_BOARD_MOVES * log[:, _POINTS].mean() * rules.dead_board_ends
        values.multiplier = _MULTIPLIER_POINTS * rules.specials
        values.overlap = _OVERLAP_POINTS * rules.swaps_while_falling
    free_to_choose = seen & np.roll(seen, -1)
    for _ in range(5):
        returns = _returns(log, findings[1] @ values.trust[1])
        values.trust[1] = _fitted(findings[1], returns, free_to_choose)
    # The estimate stands in for the return: it is nearly as true, and far less noisy.
    targets = log[:, _CHANCE_GAIN] + findings[1] @ values.trust[1]
    mixed = (targets + np.where(free_to_choose, log[:, _CHANCE_GAIN] + returns, targets)) / 2
    values.trust[0] = _fitted(findings[0], mixed, usual)
    if leaves:
        values.weights = np.round(_fitted(features, mixed, seen) * WEIGHT_UNIT)
    rate, dead = totals[_POINTS] / totals[_SECONDS], 1000 * totals[_DEAD] / usual.sum()
    print(f"{rules.name}: {rate:.2f} points a second, {dead:.2f} dead boards in 1,000", flush=True)


def _save(name: str, engine: Engine) -> None:
    learned = json.loads(VALUES_FILE.read_text())
    fields = engine.values.layout.names
    learned[name] = {field: np.round(engine.values.memory[field], 3).tolist() for field in fields}
    lines = [f"{json.dumps(key)}: {json.dumps(learned[key])}" for key in sorted(learned)]
    VALUES_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[name for name in NAMES if name != SWEETS])
    parser.add_argument("--moves", type=int, nargs="+", default=[20_000, 50_000, 100_000, 400_000])
    options = parser.parse_args()
    for rules in map(rules_named, options.names):
        engine = new_engine(rules, _PLAYER)
        if not engine.values.trust.any():
            engine.values.trust[:, list(_FIRST_TRUST)] = list(_FIRST_TRUST.values())
        for seed, moves in enumerate(options.moves, 1):
            _improve(engine, rules, moves, seed, leaves=seed < len(options.moves))
            _save(rules.name, engine)
