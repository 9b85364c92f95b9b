"""The solver's answer for one position, as `solve` gives it."""

from dataclasses import dataclass

from gridsight.core.geometry import Cell
from gridsight.minesweeper.position import COVERED, Position


@dataclass(frozen=True)
class Answer:
    best: Cell | None
    """The cell to open; None if the game is over or no cell can be played."""
    strategy: str
    confidence: float
    """The chance that `best` is safe."""
    reason: str
    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    p: tuple[tuple[float | None, ...], ...]
    """Each cell's chance of a mine, by rows; None for a cell that is not hidden."""
    exact: bool
    """False if `p` is an estimate."""


def solve(position: Position) -> Answer:
    """All that can be proved, and the best move. Raises `ImpossiblePosition` if no layout fits."""
    # Imported here so that importing the package does not load numba.
    from gridsight.minesweeper.solver.analysis import analyse
    from gridsight.minesweeper.solver.board import MINED, SAFE
    from gridsight.minesweeper.solver.reasons import why_best

    if position.state == "lost":
        unknown = ((None,) * position.width,) * position.height
        return Answer(
            None, "none", 0.0, "A mine is shown: the game is lost.", (), (), unknown, True
        )
    analysis = analyse(position)
    chances = tuple(
        tuple([chance if sign in COVERED else None for sign, chance in zip(*row, strict=True)])
        for row in zip(position.rows, analysis.chances.tolist(), strict=True)
    )
    return Answer(
        best=analysis.best,
        strategy=analysis.strategy,
        confidence=analysis.confidence,
        reason=why_best(analysis),
        safe=tuple(analysis.covered(SAFE)),
        mines=tuple(analysis.covered(MINED)),
        p=chances,
        exact=analysis.exact,
    )
