"""The solver's answer for one position, as `solve` gives it."""

from dataclasses import dataclass

from gridsight.core.geometry import Cell
from gridsight.core.reasons import Reason, in_words
from gridsight.minesweeper.position import COVERED, Position
from gridsight.minesweeper.solver.chains.step import Steps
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
    """The half-width of the widest 95% interval of any cell, if `p` was sampled."""
    win: float | None = None
    """The chance of winning with best play, if the game was searched to the end."""
    steps: Steps = ()
    """The shortest chain of deductions that proves `best`; none for a guess."""
    pattern: str | None = None
    """The players' name for the hardest of those steps, or for the kind of guess."""


def solve(position: Position, effort: str = "normal", probabilities: bool = True) -> Answer:
    """Gives all that can be proved, and the best move, or raises `ImpossiblePosition`.

    Without `probabilities`, chances that would need sampling are left out if a cell is safe.
    """
    # Imported here so that importing the package does not import every kernel.
    from gridsight.minesweeper.solver.choice import choose, prove
    from gridsight.minesweeper.solver.explanations.chains import taught, why_lost
    from gridsight.minesweeper.solver.explanations.wording import WORDING
    from gridsight.minesweeper.solver.kernels.state.board import MINED, SAFE

    settings = effort_named(effort)
    unknown = ((None,) * position.width,) * position.height
    if position.is_lost or position.won:
        causes = why_lost(position) if position.is_lost else ()
        over = in_words([Reason(position.state), *causes], WORDING)
        return Answer(None, "none", 0.0, over, (), (), unknown)
    proofs = prove(position, settings, probabilities)
    choice, steps, pattern = taught(choose(position, proofs), proofs)
    chances = tuple(
        tuple([chance if sign in COVERED else None for sign, chance in zip(*row, strict=True)])
        for row in zip(position.rows, choice.chances.tolist(), strict=True)
    )
    return Answer(
        best=choice.best,
        strategy=choice.strategy,
        confidence=choice.confidence,
        reason=in_words(choice.reasons, WORDING),
        safe=tuple(proofs.covered(SAFE)),
        mines=tuple(proofs.covered(MINED)),
        p=chances if proofs.has_chances else unknown,
        exact=not choice.margin,
        margin=choice.margin,
        win=choice.win,
        steps=steps,
        pattern=pattern,
    )
