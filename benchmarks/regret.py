"""Finds where the solver loses winning chance on classic expert, by stage and kind of guess.

python -m benchmarks.regret LOG.jsonl [--games N] [--each N]

Guesses of every stage and kind are sampled from real games. Each is raced against its rivals, and
a rival that comes out ahead is scored again on other layouts. That gain is unbiased.
The race's own lead is biased upwards, and is given as a generous estimate. A run that is cut off
goes on from LOG.
"""

import argparse
import json
import math
import statistics
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gridsight.core.control import Control
from gridsight.core.events import MoveMade
from gridsight.core.geometry import Cell
from gridsight.core.series import Series
from gridsight.minesweeper.position import DIGITS, Position
from gridsight.minesweeper.simulator import simulator_for
from gridsight.minesweeper.solver.valuing.racing import race
from gridsight.minesweeper.solver.valuing.values import Valuer
from gridsight.service.exporting import turns_of

SEED, FIRST_ROUND, SECOND_SAMPLE = 1002, 128, 3_000
STAGES = {"Under 15 cells open": 15, "15 to 99": 100, "100 to 329": 330, "330 or more": 381}
_KINDS = {"book": "Book", "fifty-fifty": "50/50 or walled-in area"}
_EXACT = "Full search"

Group = tuple[str, str]
"""A stage and a kind."""


def kind_of(position: Position, made: MoveMade) -> str:
    rules = {reason.rule: reason.facts for reason in made.move.reasons}
    if "narrow-search" in rules:
        return "Narrow search"
    if "end-game" in rules:
        return _KINDS["fifty-fifty"] if rules["end-game"]["enclosed"] else _EXACT
    beside = any(position[cell] in DIGITS for cell in position.neighbours(made.move.cells[0]))
    return _KINDS.get(made.strategy) or f"Model, {'on' if beside else 'off'} the frontier"


def guesses(games: int) -> Iterator[tuple[Group, Position, Cell]]:
    simulator = simulator_for(Series("minesweeper", {"level": "expert"}, seed=SEED))
    for number in range(games):
        for position, made in turns_of(simulator, number, Control()):
            if made.move.guess:
                opened = position.count(DIGITS)
                stage = next(name for name, end in STAGES.items() if opened < end)
                yield (stage, kind_of(position, made)), position, made.move.cells[0]


def measured(position: Position, guess: Cell, seed: int) -> dict[str, float]:
    """Gives the gain from the race's winner, that from the rollouts player, and its own lead."""
    outcome = race(position, guess, FIRST_ROUND, 2 * seed)
    if outcome is None or outcome.lead.mean <= 0:
        return {"found": 0.0, "played": 0.0, "lead": 0.0}
    gain = outcome.lead.mean
    if outcome.layouts:
        again = Valuer(position, [outcome.rival, guess], 2 * seed + 1)
        gain = again.play_on(SECOND_SAMPLE)[1].behind.mean
    return {"found": gain, "played": gain * outcome.is_upset, "lead": outcome.lead.mean}


def row(name: str, rates: dict[Group, float], samples: dict[Group, list[Any]]) -> str:
    """Gives points of win rate a game, summed over some groups."""
    cells = [name, f"{sum(rates.values()):.2f}", str(sum(len(samples[each]) for each in rates))]
    for figure in ("found", "played", "lead"):
        total = variance = 0.0
        for group, rate in rates.items():
            values = [100 * rate * sample[figure] for sample in samples[group]] or [0.0]
            total += statistics.fmean(values)
            variance += statistics.pvariance(values) / max(len(values) - 1, 1)
        cells.append(f"{total:.2f} ± {1.96 * math.sqrt(variance):.2f}")
    return f"| {' | '.join(cells)} |"


def main(log: Path, games: int, each: int) -> None:
    log.touch()
    done = {line["guess"]: line for line in map(json.loads, log.read_text().splitlines())}
    rates: dict[Group, float] = defaultdict(float)
    samples: dict[Group, list[Any]] = defaultdict(list)
    for number, (group, position, guess) in enumerate(guesses(games)):
        rates[group] += 1 / games
        if group[1] == _EXACT or len(samples[group]) == each:
            continue
        if number not in done:
            done[number] = {"guess": number, **measured(position, guess, number)}
            with log.open("a") as file:
                print(json.dumps(done[number]), file=file)
        samples[group].append(done[number])
    print("| Guesses | A game | Measured | Regret found | By `rollouts` | The race's own lead |")
    for name in (*STAGES, *sorted({kind for _, kind in rates})):
        print(row(name, {group: rate for group, rate in rates.items() if name in group}, samples))
    print(row("All", rates, samples))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--games", type=int, default=800)
    parser.add_argument("--each", type=int, default=30, help="guesses of each stage and kind")
    options = parser.parse_args()
    main(options.log, options.games, options.each)
