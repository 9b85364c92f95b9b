"""Turns the solver's findings into clicks."""

from collections.abc import Sequence

from gridsight.core.geometry import Cell
from gridsight.core.player import Decision, Move
from gridsight.core.reasons import Reason
from gridsight.minesweeper.moves import OPEN, PLANT, UNMARK
from gridsight.minesweeper.position import COVERED, FLAG, HIDDEN, QUESTION, Position
from gridsight.minesweeper.solver.analysis import Analysis
from gridsight.minesweeper.solver.choice import choose, marked_start, prove, seems_cleared
from gridsight.minesweeper.solver.efforts import EFFORTS, Effort
from gridsight.minesweeper.solver.explanations.proofs import why_proved
from gridsight.minesweeper.solver.floods import without_flooded
from gridsight.minesweeper.solver.kernels.state import board as codes
from gridsight.minesweeper.solver.strategies import GUESS, STRATEGIES


class SolverPlayer:
    """Plays the solver's moves. Without `flags`, it flags only when nothing else is left."""

    def __init__(self, flags: bool = False, effort: Effort = EFFORTS["normal"]) -> None:
        self._flags, self._effort = flags, effort
        self._flagged_in_vain: list[Cell] = []

    def decide(self, position: Position) -> Decision | None:
        analysis = prove(position, self._effort, chances_wanted=False)
        finishing = analysis.best is None and not position.doubtful
        mines = analysis.covered(codes.MINED) if self._flags or finishing else []
        unflagged = [cell for cell in mines if position[cell] != FLAG]
        safe = _playable(analysis)
        if (safe or unflagged) and not marked_start(position):
            # The simplest proofs first; but on a moving board each look is dear, so take them all.
            layers = [analysis.proof(cell).layer for cell in safe + unflagged]
            layer = max(layers) if position.doubtful else min(layers)
            unflagged, safe = (
                [cell for cell in cells if analysis.proof(cell).layer <= layer]
                for cells in (unflagged, safe)
            )
            # Flags first: after the last safe cell the game flags by itself.
            moves = [move_on(position, c, PLANT, [why_proved(analysis, c)]) for c in unflagged]
            cells = safe if position.doubtful else without_flooded(analysis, safe)
            moves += [move_on(position, c, OPEN, [why_proved(analysis, c)]) for c in cells]
            return Decision(tuple(moves), STRATEGIES[layer], 1.0)
        choice = choose(position, analysis)
        if choice.best is None:
            return None
        if choice.is_guess and (flags := self._last_flags(analysis, position)):
            return flags
        move = move_on(position, choice.best, OPEN, choice.reasons, choice.is_guess)
        return Decision((move,), choice.strategy, choice.confidence)

    def _last_flags(self, analysis: Analysis, position: Position) -> Decision | None:
        """Flags a board that is cleared if its assumed total is right.

        A flag costs nothing, and some games wait for it. If the game goes on even so, the total
        is wrong. That is remembered, or the flag taken off for a guess would be put back.
        """
        covered = list(position.cells(COVERED))
        if covered == self._flagged_in_vain or not seems_cleared(position):
            return None
        bare = list(position.cells(HIDDEN + QUESTION))
        if not bare:
            self._flagged_in_vain = covered
            return None
        if proved := [cell for cell in bare if analysis.known(cell) == codes.MINED]:
            moves = [move_on(position, c, PLANT, [why_proved(analysis, c)]) for c in proved]
            layer = max(analysis.proof(cell).layer for cell in proved)
            return Decision(tuple(moves), STRATEGIES[layer], 1.0)
        reason = Reason("assumed-mine", {"cell": bare[0]})
        move = move_on(position, bare[0], PLANT, [reason], guess=True)
        return Decision((move,), STRATEGIES[GUESS], analysis.chance(bare[0]))


def _playable(analysis: Analysis) -> list[Cell]:
    """Gives the safe cells that may be clicked now.

    While the board moves, a cell may have opened unseen. A click on it would chord, which loses the
    game beside a wrong flag.
    """
    position, safe = analysis.position, analysis.covered(codes.SAFE)
    if not position.doubtful:
        return safe
    unproved = [cell for cell in position.cells(FLAG) if analysis.known(cell) != codes.MINED]
    risky = {other for cell in unproved for other in position.neighbours(cell)}
    return [cell for cell in safe if cell not in risky]


def move_on(
    position: Position, cell: Cell, action: str, reasons: Sequence[Reason], guess: bool = False
) -> Move:
    """Gives that move, or first one that takes off a mark: games cycle marks differently."""
    if position[cell] == HIDDEN:
        return Move(action, (cell,), tuple(reasons), guess)
    return Move(UNMARK, (cell,), (*reasons, Reason("unmark-first")))
