"""Makes the positions that test deduction in `gridsight experiment --set deductions`.

python -m training.deductions

Each comes from a simulated game of its own, and has a provably safe cell that luck is unlikely to
find. Every grade has as many of each level, and any first few hold the grades in equal parts.
"""

import itertools
import json
import random
from collections.abc import Iterator

from gridsight.core.advice import Trial
from gridsight.core.control import Control
from gridsight.core.series import Series
from gridsight.minesweeper.advice.deductions import BESIDE_A_NUMBER, GRADES, deduction_trial
from gridsight.minesweeper.advice.trials import DEDUCTIONS
from gridsight.minesweeper.levels import LEVELS
from gridsight.minesweeper.position import COVERED, DIGITS
from gridsight.minesweeper.simulator import simulator_for
from gridsight.minesweeper.solver.choice import prove
from gridsight.minesweeper.solver.efforts import SAFEST_CELL
from gridsight.minesweeper.solver.kernels.state.board import MINED
from gridsight.minesweeper.solver.strategies import SINGLE_CELL, STRATEGIES
from gridsight.service.exporting import turns_of

SEED, PER_LEVEL_AND_GRADE = 3000, 10
MOST_LUCK = 0.25
"""The most safe cells for each cell beside a number, and for each that is no proved mine."""


def _needs_thought(trial: Trial) -> bool:
    mines = prove(trial.position, SAFEST_CELL, chances_wanted=False).covered(MINED)
    choices = min(len(trial.baselines[BESIDE_A_NUMBER]), trial.position.count(COVERED) - len(mines))
    return len(trial.chances_to_win) <= MOST_LUCK * choices


def trials_at(level: str, each: int) -> dict[str, list[Trial]]:
    """Gives that many of each grade. A game gives one of the hardest grade that is still wanted."""
    # This player has no learned part, so the set does not change when the solver is trained.
    series = Series("minesweeper", {"level": level}, player="safest-cell", seed=SEED)
    simulator, dice = simulator_for(series), random.Random(SEED)
    found: dict[str, list[Trial]] = {grade: [] for grade in GRADES}
    for number in itertools.count():
        if not (wanted := [grade for grade in GRADES if len(found[grade]) < each]):
            break
        turns = turns_of(simulator, number, Control())
        if GRADES[0] not in wanted:
            turns = [turn for turn in turns if turn[1].strategy != STRATEGIES[SINGLE_CELL]]
        proved = (seen for seen, made in turns if seen.count(DIGITS) and not made.move.guess)
        trials = list(filter(_needs_thought, map(deduction_trial, proved)))
        for grade in reversed(wanted):
            if of_grade := [trial for trial in trials if trial.level == grade]:
                found[grade].append(dice.choice(of_grade))
                break
    return found


def lines(each: int) -> Iterator[str]:
    by_level = [trials_at(level, each) for level in LEVELS]
    for place, found, grade in itertools.product(range(each), by_level, GRADES):
        position = found[grade][place].position
        stored = {"grade": grade, "rows": position.rows, "mines": position.mines}
        yield json.dumps(stored, separators=(",", ":")) + "\n"


if __name__ == "__main__":
    DEDUCTIONS.write_text("".join(lines(PER_LEVEL_AND_GRADE)))
