"""Chooses a move, keeping what is proved apart from what an assumed total only suggests.

The solver takes any total that it is given as true, so answers and players come through here.
"""

from dataclasses import dataclass, replace

import numpy as np

from gridsight.core.compiled.structs import Array
from gridsight.core.geometry import Cell
from gridsight.core.reasons import Reason, Reasons
from gridsight.minesweeper.position import COVERED, DIGITS, Position
from gridsight.minesweeper.solver.analysis import Analysis, analyse, chances_in, fits, is_cleared
from gridsight.minesweeper.solver.efforts import Effort
from gridsight.minesweeper.solver.explanations.guesses import why_best
from gridsight.minesweeper.solver.kernels.state.board import MINED, SAFE, UNDECIDED
from gridsight.minesweeper.solver.strategies import FIRST_CLICK, GUESS, STRATEGIES

_DOUBT = 0.05
"""The chance allowed that an assumed total is wrong. It is a convention, not a measurement."""
_LEAST_CHANCE = 1e-6
"""Sampling can give 0 or 1 to a cell that is not proved."""


@dataclass(frozen=True)
class Choice:
    """One move, with the chances that were weighed for it."""

    best: Cell | None
    layer: int
    confidence: float
    reasons: Reasons
    chances: Array
    """Each cell's chance of a mine, by row and column."""
    margin: float
    """The error of the chances, which is 0 unless they were sampled."""
    win: float | None = None

    @property
    def strategy(self) -> str:
        return STRATEGIES[self.layer]

    @property
    def is_guess(self) -> bool:
        return self.layer >= GUESS


def prove(position: Position, effort: Effort, chances_wanted: bool = True) -> Analysis:
    """Finds all that is certain. Raises `ImpossiblePosition` if no layout fits."""
    return analyse(position.without_assumption(), effort, chances_wanted)


def choose(position: Position, proofs: Analysis) -> Choice:
    """Gives the best move in a position, from what `prove` found in it."""
    choice = _with_assumed_total(position, proofs) or _solvers_choice(proofs)
    if (start := marked_start(position)) and proofs.known(start) != MINED:
        reasons = (Reason("marked-start", {"cell": start}),)
        return Choice(start, FIRST_CLICK, 1.0, reasons, choice.chances, choice.margin)
    return choice


def marked_start(position: Position) -> Cell | None:
    """Gives the cell that the game marks as the first click, until any cell is open."""
    start, doubtful = position.start, position.doubtful
    if start is None or start in doubtful or position[start] not in COVERED:
        return None
    return start if doubtful.issuperset(position.cells(DIGITS)) else None


def mine_chances(position: Position) -> Array:
    """Gives each cell's chance of a mine, by row and column. An assumed total makes none 0 or 1."""
    known = chances_in(position.without_assumption())
    if not _assumption_fits(position) or is_cleared(position):
        return known
    assumed = chances_in(position)
    return np.where((known == 0) | (known == 1), known, _hedged(assumed, known))


def seems_cleared(position: Position) -> bool:
    """Says whether every covered cell is a mine, provided that the assumed total is right."""
    return not position.doubtful and _assumption_fits(position) and is_cleared(position)


def _assumption_fits(position: Position) -> bool:
    return position.mines_assumed and fits(position)


def _solvers_choice(analysis: Analysis) -> Choice:
    return Choice(
        analysis.best,
        analysis.layer,
        analysis.confidence,
        why_best(analysis),
        _by_rows(analysis, analysis.chances),
        analysis.error,
        analysis.pick.win or None,
    )


def _with_assumed_total(position: Position, proofs: Analysis) -> Choice | None:
    """Gives None if there is no assumed total, or it can add nothing."""
    if proofs.best is None or not proofs.has_chances or not _assumption_fits(position):
        return None
    plain, supposed = _solvers_choice(proofs), analyse(position, proofs.effort)
    total = {"total": position.mines}
    if supposed.best is None:
        if not plain.is_guess:
            return plain
        return replace(plain, reasons=(Reason("assumed-cleared", facts=total), *plain.reasons))
    guided = _solvers_choice(supposed)
    undecided = _by_rows(proofs, proofs.knowledge) == UNDECIDED
    chances = np.where(undecided, _hedged(guided.chances, plain.chances), plain.chances)
    guided = replace(guided, chances=chances, win=None)
    if guided.layer == plain.layer == FIRST_CLICK:
        return guided
    if not plain.is_guess:
        return replace(plain, chances=chances, margin=guided.margin)
    if guided.is_guess:
        x, y = supposed.best
        reasons = (*guided.reasons, Reason("assumed-chances", facts=total))
    else:
        x, y = min(supposed.covered(SAFE), key=proofs.chance)
        guided = replace(guided, layer=GUESS)
        reasons = (Reason("assumed-safe", {"cell": (x, y)}, total),)
    return replace(guided, best=(x, y), confidence=1 - float(chances[y, x]), reasons=reasons)


def _hedged(assumed: Array, known: Array) -> Array:
    """Moves each certainty that needs the assumed total towards its chance with no total."""
    mixed = np.clip(assumed + _DOUBT * (known - assumed), _LEAST_CHANCE, 1 - _LEAST_CHANCE)
    return np.where((assumed == 0) | (assumed == 1), mixed, assumed)


def _by_rows(analysis: Analysis, values: Array) -> Array:
    return values.reshape(-1, analysis.stride)[1:-1, 1:-1]
