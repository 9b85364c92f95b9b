"""Makes the positions on which a language model's advice is scored.

python -m training.guessing.trials

Each is the first guess of a simulated game that is under 85% safe, can be searched to the end, and
matters. Every hidden cell is valued exactly, by best play over all the layouts that fit.
"""

import itertools
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gridsight.core.advice import Advising
from gridsight.core.compiled.kernels import entry_kernel
from gridsight.core.control import Control
from gridsight.core.series import Series
from gridsight.minesweeper.advice.trials import TRIALS
from gridsight.minesweeper.levels import LEVELS
from gridsight.minesweeper.position import Position
from gridsight.minesweeper.simulator import simulator_for
from gridsight.minesweeper.solver.analysis import proved
from gridsight.minesweeper.solver.efforts import SAFEST_CELL
from gridsight.minesweeper.solver.kernels.counting.frontier import list_live_numbers
from gridsight.minesweeper.solver.kernels.counting.probability import count, mines_left
from gridsight.minesweeper.solver.kernels.endgame.layouts import list_whole_board
from gridsight.minesweeper.solver.kernels.endgame.search import search
from gridsight.minesweeper.solver.kernels.state.workspace import Solver
from gridsight.service.exporting import turns_of

SEED, PER_LEVEL = 2000, 50
_MOST_LAYOUTS, _WORK = 2_000, 2_000_000
_LEAST_SPREAD = 0.05


@entry_kernel
def _list_layouts(solver: Solver) -> bool:
    list_live_numbers(solver.board, solver.counter.frontier.live)
    count(solver.board, solver.counter, mines_left(solver.board))
    return list_whole_board(solver.board, solver.counter, solver.end_game.layouts, _MOST_LAYOUTS)


@entry_kernel
def _search(solver: Solver) -> int:
    return search(solver.end_game, _WORK)


def valued(position: Position) -> dict[str, Any] | None:
    """Counts the layouts that best play wins after each cell, or gives None for too many."""
    solver = proved(position, SAFEST_CELL).solver
    if not _list_layouts(solver):
        return None
    layouts, wins = solver.end_game.layouts, []
    every = layouts.mines[: layouts.count].tolist()
    for bit in range(layouts.size):
        by_number, won = defaultdict(list), 0
        for mines in (mines for mines in every if not mines >> bit & 1):
            by_number[(mines & int(layouts.around[bit])).bit_count()].append(mines)
        for group in by_number.values():
            layouts.mines[: len(group)], layouts.count = group, len(group)
            if not (found := _search(solver)):
                return None
            won += found
        y, x = divmod(int(layouts.cells[bit]), position.width + 2)
        wins.append([x - 1, y - 1, won])
    return {"rows": position.rows, "mines": position.mines, "layouts": len(every), "wins": wins}


def _risky_guesses(level: str, number: int) -> Iterator[Position]:
    simulator = simulator_for(Series("minesweeper", {"level": level}, seed=SEED))
    for position, made in turns_of(simulator, number, Control()):
        if made.confidence < Advising.below:
            yield replace(position, first_click="safe")


def _matters(trial: dict[str, Any] | None) -> bool:
    wins = [won for _, _, won in trial["wins"]] if trial else [0]
    return bool(trial) and max(wins) - min(wins) >= _LEAST_SPREAD * trial["layouts"]


def trials_at(level: str) -> Iterator[dict[str, Any]]:
    for number in itertools.count():
        if trial := next(filter(_matters, map(valued, _risky_guesses(level, number))), None):
            yield {"level": level} | trial


if __name__ == "__main__":
    abreast = itertools.islice(zip(*map(trials_at, LEVELS), strict=True), PER_LEVEL)
    lines = (json.dumps(trial, separators=(",", ":")) for three in abreast for trial in three)
    TRIALS.write_text("".join(f"{line}\n" for line in lines))
