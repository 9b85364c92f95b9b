"""Checks the steps of hints in seeded games: python -m benchmarks.hints [GAMES] [SEED]

Every answer's steps go to harness/step_checker.py, which shares no code with the solver.
"""

import json
import sys
import time
from collections import Counter
from collections.abc import Iterator

from gridsight.bench.statistics import wilson
from gridsight.core.player import Move
from gridsight.minesweeper import Answer, Position, solve
from gridsight.minesweeper.formats import answer_to_json
from gridsight.minesweeper.levels import LEVELS
from gridsight.minesweeper.moves import OPEN
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.solver.analysis import analyse
from gridsight.minesweeper.solver.efforts import SAFEST_CELL
from gridsight.minesweeper.solver.strategies import SINGLE_CELL
from gridsight.minesweeper.tables.simulated import SimulatedTable
from harness.step_checker import check_steps


def hints_in(seed: int, level: str = "expert") -> Iterator[tuple[Position, Answer, float]]:
    """Plays as a person would who asks for a hint, and then opens all that single numbers prove."""
    table = SimulatedTable.at_level(LEVELS[level], seed)
    while (seen := table.observe()).result is None:
        start = time.process_time()
        answer = solve(seen.position, "fast")
        yield seen.position, answer, time.process_time() - start
        proofs = analyse(seen.position, SAFEST_CELL)
        plain = [cell for cell in answer.safe if proofs.proof(cell).layer == SINGLE_CELL]
        assert answer.best
        for cell in [answer.best, *plain]:
            table.perform(Move(OPEN, (cell,)))


def main(games: int = 200, seed: int = 1000) -> None:
    patterns, lengths, seconds, hints = Counter[str | None](), [], [], 0
    for number in range(seed, seed + games):
        for position, answer, spent in hints_in(number):
            if answer.confidence == 1 and answer.strategy != "first-click":
                steps = json.loads(json.dumps(answer_to_json(answer, Options())))["steps"]
                check_steps(position.rows, position.mines, steps, answer.best)
                hints += 1
                lengths.append(len(steps))
                seconds.append(spent)
                if answer.strategy != "single-cell":
                    patterns[answer.pattern] += 1
    beyond, named = patterns.total(), patterns.total() - patterns[None]
    low, high = wilson(named, beyond)
    print(f"{hints:,} hints with {sum(lengths):,} steps in {games} games; every step holds.")
    print(f"Beyond single numbers: {beyond:,}; named {named / beyond:.1%} ({low:.1%}-{high:.1%}).")
    print(dict(patterns.most_common()))
    lengths.sort()
    seconds.sort()
    print(f"Steps: median {lengths[hints // 2]}, most {lengths[-1]}.")
    print(f"A hint: median {1000 * seconds[hints // 2]:.1f} ms, most {1000 * seconds[-1]:.0f} ms.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
