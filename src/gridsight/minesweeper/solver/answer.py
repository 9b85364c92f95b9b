"""The solver's answer for one position, as `solve` gives it."""

from dataclasses import dataclass

from gridsight.core.geometry import Cell
from gridsight.minesweeper.position import COVERED, Position
from gridsight.minesweeper.solver.efforts import effort_named

Chances = tuple[tuple[float | None, ...], ...]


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
    p: Chances
    """Each cell's chance of a mine, by rows; None for a cell that is not hidden."""
    exact: bool = True
    """False if `p` was sampled."""
    margin: float = 0.0
    """If so, the half-width of the widest 95% interval of any cell."""
    win: float | None = None
    """The chance of winning with best play, if the game was searched to the end."""


def solve(position: Position, effort: str = "normal") -> Answer:
    """All that can be proved, and the best move. Raises `ImpossiblePosition` if no layout fits."""
    # Imported here so that importing the package does not load numba.
    from gridsight.minesweeper.solver.analysis import analyse
    from gridsight.minesweeper.solver.board import MINED, SAFE
    from gridsight.minesweeper.solver.reasons import why_best

    settings = effort_named(effort)
    if position.is_lost:
        unknown = ((None,) * position.width,) * position.height
        return Answer(None, "none", 0.0, "A mine is shown: the game is lost.", (), (), unknown)
    analysis = analyse(position, settings)
    by_rows = analysis.chances.reshape(-1, analysis.stride)[1:-1, 1:-1].tolist()
    chances = tuple(
        tuple([chance if sign in COVERED else None for sign, chance in zip(*row, strict=True)])
        for row in zip(position.rows, by_rows, strict=True)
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
        margin=analysis.error,
        win=analysis.verdict.win or None,
    )
