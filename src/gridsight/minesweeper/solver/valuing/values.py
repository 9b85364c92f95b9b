"""Values a few moves against the first of them: exactly if it can, and else by paired rollouts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gridsight.core.compiled.dice import Dice
from gridsight.core.compiled.structs import Array
from gridsight.core.geometry import Cell
from gridsight.minesweeper.position import COVERED, DIGITS, Position
from gridsight.minesweeper.solver.analysis import analyse, fits, proved
from gridsight.minesweeper.solver.efforts import EFFORTS, SAFEST_CELL, Effort
from gridsight.minesweeper.solver.kernels.self_play import Game
from gridsight.minesweeper.solver.kernels.state.board import UNDECIDED, Board
from gridsight.minesweeper.solver.valuing.end_games import search_moves
from gridsight.minesweeper.solver.valuing.rollouts import draw_layouts, roll_out

Interval = tuple[float, float]

MOST_HIDDEN_CELLS = 10_000
_Z = 1.959964
_PLAYS_ON = EFFORTS["fast"]
_SEED_SHIFT = 40
"""Dice count up, so this keeps the draws of two seeds apart."""


@dataclass(frozen=True)
class Value:
    """A chance to win, or the difference of two."""

    mean: float
    error: float | None = None
    """The standard error; None if it is exact."""

    def interval(self, lowest: float = 0.0) -> Interval | None:
        """Gives the 95% interval."""
        if self.error is None:
            return None
        return max(self.mean - _Z * self.error, lowest), min(self.mean + _Z * self.error, 1.0)


@dataclass(frozen=True)
class MoveValue:
    cell: Cell
    win: Value
    behind: Value
    """The first move's chance less this one's. The same layouts make it surer than either."""


def obstacle(position: Position) -> str | None:
    """Gives the reason why moves cannot be valued here, if there is one."""
    if position.mines is None or not fits(position):
        return "valuing a move needs the mine total; give it"
    if position.doubtful:
        return "a move cannot be valued while cells are in doubt; correct them"
    if position.count(COVERED) > MOST_HIDDEN_CELLS:
        return f"valuing a move is limited to {MOST_HIDDEN_CELLS:,} hidden cells; give fewer"
    if not proved(position, SAFEST_CELL).solver.exact:
        return "this position has too many layouts to value a move in; open more of it"
    return None


class Valuer:
    """Needs a position with no `obstacle`. The same calls always give the same values."""

    def __init__(self, position: Position, cells: Sequence[Cell], seed: int = 0) -> None:
        self._position, self._cells = position, cells
        self._analysis = analysis = analyse(position, SAFEST_CELL)
        self._untouched = not position.count(DIGITS) and analysis.best is not None
        self._safeties = [1.0 if self._untouched else 1 - analysis.chance(cell) for cell in cells]
        self._scores, self._dice = np.zeros((len(cells), 0)), Dice.zeroed()
        self._dice.state = seed << _SEED_SHIFT

    def keep(self, places: Sequence[int]) -> None:
        """Drops every move but those."""
        self._cells = [self._cells[place] for place in places]
        self._safeties = [self._safeties[place] for place in places]
        self._scores = self._scores[list(places)]

    def search(self, effort: Effort) -> list[MoveValue] | None:
        """Gives the values with best play, if the game is small enough to search."""
        if self._untouched:
            return None
        playable = [place for place, safety in enumerate(self._safeties) if safety]
        wins, total = np.zeros(len(self._cells), np.int64), 1
        if UNDECIDED in self._analysis.knowledge:
            solver = proved(self._position, effort).solver
            indices = np.array([self._analysis.index(self._cells[p]) for p in playable], np.int64)
            listed, found = np.zeros(effort.end_game_layouts, np.int64), np.zeros_like(indices)
            if not (total := search_moves(solver, indices, effort.end_game_work, listed, found)):
                return None
            wins[playable] = found
        else:
            wins[playable] = 1
        return [
            MoveValue(cell, Value(won / total), Value(int(wins[0] - won) / total))
            for cell, won in zip(self._cells, wins.tolist(), strict=True)
        ]

    def play_on(self, count: int) -> list[MoveValue]:
        """Plays every move out on `count` more layouts, and gives the values from all so far."""
        self._scores = np.hstack([self._scores, self._rolled_out(count)])
        return [
            MoveValue(
                cell,
                _estimate(scores) if safety else Value(0.0),
                _estimate(self._scores[0] - scores),
            )
            for cell, scores, safety in zip(self._cells, self._scores, self._safeties, strict=True)
        ]

    def _rolled_out(self, count: int) -> Array:
        solver, start, game = (
            proved(self._position, _PLAYS_ON).solver,
            Board.zeroed(),
            Game.zeroed(),
        )
        solver.opens_a_zero = self._position.first_click == "opening"
        layouts = np.zeros((count, len(self._analysis.knowledge)), np.int8)
        draw_layouts(solver, start, self._dice, layouts)
        scores, first_safe = np.zeros((len(self._cells), count)), None
        for place, (cell, safety) in enumerate(zip(self._cells, self._safeties, strict=True)):
            if safety == 1 and first_safe is not None:
                # Every safe cell is opened before the next guess, so their order is nothing.
                scores[place] = scores[first_safe]
            elif safety:
                index = self._analysis.index(cell)
                roll_out(solver, start, game, index, self._dice.state, layouts, scores[place])
                scores[place] *= safety
                first_safe = place if safety == 1 and not self._untouched else first_safe
        return scores


def _estimate(scores: Array) -> Value:
    return Value(float(scores.mean()), float(scores.std(ddof=1) / np.sqrt(len(scores))))
