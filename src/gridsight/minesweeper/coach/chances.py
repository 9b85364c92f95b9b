"""The figures of a review that take rollouts: was a guess clearly worse, and the chance to win."""

from collections.abc import Mapping
from typing import NamedTuple

from gridsight.core.geometry import Cell
from gridsight.minesweeper.position import COVERED, Position
from gridsight.minesweeper.solver.analysis import analyse
from gridsight.minesweeper.solver.efforts import EFFORTS
from gridsight.minesweeper.solver.valuing.values import Value, Valuer, obstacle

_CLEAR_LOSS = 0.15
"""A worse guess gives up at least this share of the chance to win."""
_AS_SAFE, _FAR_LESS_SAFE = 0.97, 0.75
"""A guess's safety over the best one's. The second decides where nothing can be played out."""
_ERRORS_TO_BE_SURE = 2.5
_BATCHES = (64, 64, 128, 256)
_CELLS_PLAYED_OUT = {"fast": 250_000, "normal": 1_000_000, "max": 5_000_000}
"""For a game's guesses, and as many again for its curve: rollouts, times the hidden cells."""
_SMALLEST_BOARD, _FEWEST_ROLLOUTS, _MOST_ROLLOUTS = 100, 16, 400


class Comparison(NamedTuple):
    is_worse: bool
    win: float | None = None
    best_win: float | None = None


class GuessJudge:
    """Shares one budget of work between the guesses of a game."""

    def __init__(self, effort: str) -> None:
        self._work_left = _CELLS_PLAYED_OUT[effort]

    def compare(self, position: Position, cell: Cell, best: Cell, safety: float) -> Comparison:
        """`safety` is the cell's chance of being safe, over that of `best`."""
        by_safety = Comparison(safety < _FAR_LESS_SAFE)
        if cell == best or obstacle(position):
            return by_safety
        valuer = Valuer(position, [best, cell])
        if exact := valuer.search(EFFORTS["normal"]):
            top, own = exact
            return Comparison(
                own.behind.mean >= _CLEAR_LOSS * top.win.mean, own.win.mean, top.win.mean
            )
        if safety >= _AS_SAFE:
            return Comparison(False)
        found = by_safety
        for batch in _BATCHES:
            if (work := 2 * batch * _size(position)) > self._work_left:
                break
            self._work_left -= work
            top, own = valuer.play_on(batch)
            gap, doubt = own.behind.mean, _ERRORS_TO_BE_SURE * (own.behind.error or 0)
            clear = _CLEAR_LOSS * top.win.mean
            found = Comparison(gap >= clear and gap > doubt, own.win.mean, top.win.mean)
            if abs(gap - clear) > doubt:
                break
        return found


def chances_to_win(positions: Mapping[int, Position], effort: str) -> dict[int, Value]:
    """Gives the chance from each position that can be valued, if the solver played on."""
    work, found = _CELLS_PLAYED_OUT[effort] // max(len(positions), 1), {}
    for move, position in positions.items():
        if not obstacle(position) and (best := analyse(position, EFFORTS["fast"]).best):
            valuer, rollouts = Valuer(position, [best]), work // _size(position)
            if values := valuer.search(EFFORTS["normal"]):
                found[move] = values[0].win
            elif rollouts >= _FEWEST_ROLLOUTS:
                found[move] = valuer.play_on(min(rollouts, _MOST_ROLLOUTS))[0].win
    return found


def _size(position: Position) -> int:
    return max(position.count(COVERED), _SMALLEST_BOARD)
