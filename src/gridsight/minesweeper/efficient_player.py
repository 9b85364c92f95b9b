"""Plays the solver's game in fewer clicks, with flags and chords.

It opens every safe cell before it guesses, so it makes the same guesses and wins the same games.
"""

from gridsight.core.geometry import Cell
from gridsight.core.player import Decision, Move
from gridsight.core.reasons import Reason
from gridsight.minesweeper.moves import CHORD, OPEN, PLANT
from gridsight.minesweeper.player import SolverPlayer, move_on
from gridsight.minesweeper.position import DIGITS, HIDDEN, Position
from gridsight.minesweeper.solver.analysis import Analysis
from gridsight.minesweeper.solver.choice import marked_start, prove
from gridsight.minesweeper.solver.efficiency.choosing import ClickChooser
from gridsight.minesweeper.solver.efforts import Effort
from gridsight.minesweeper.solver.explanations.proofs import why_proved
from gridsight.minesweeper.solver.kernels.state.board import MINED, SAFE
from gridsight.minesweeper.solver.strategies import NO_MOVE, STRATEGIES

_MOST_LOOKS = 100
"""At a board that moves. After that, its doubtful cells are taken to stay so."""


class EfficientPlayer:
    def __init__(self, effort: Effort) -> None:
        self._effort, self._chooser = effort, ClickChooser()
        self._plain = SolverPlayer(effort=effort)
        self._looks = 0

    def decide(self, position: Position) -> Decision | None:
        self._looks = self._looks + 1 if position.doubtful else 0
        if position.doubtful:
            # What is still opening may save a click, so it is waited for.
            waiting = Decision((), STRATEGIES[NO_MOVE], 1.0)
            return waiting if self._looks <= _MOST_LOOKS else self._plain.decide(position)
        analysis = prove(position, self._effort, chances_wanted=False)
        if marked_start(position) or not analysis.covered(SAFE):
            return self._plain.decide(position)
        cell = self._chooser.choose(analysis)
        if position[cell] in DIGITS:
            moves = _chord(position, analysis, cell)
        else:
            moves = [move_on(position, cell, OPEN, [why_proved(analysis, cell)])]
        settled = (each for move in moves for each in move.cells if position[each] not in DIGITS)
        layer = max(analysis.proof(each).layer for each in settled)
        return Decision(tuple(moves), STRATEGIES[layer], 1.0)


def _chord(position: Position, analysis: Analysis, number: Cell) -> list[Move]:
    """Gives the flags that a number lacks, and then the chord."""
    bare = [cell for cell in position.neighbours(number) if position[cell] == HIDDEN]
    mines = [cell for cell in bare if analysis.known(cell) == MINED]
    safe = tuple(cell for cell in bare if analysis.known(cell) == SAFE)
    reason = Reason("chord", {"number": number, "safe": safe}, {"digit": int(position[number])})
    flags = [Move(PLANT, (cell,), (why_proved(analysis, cell),)) for cell in mines]
    return [*flags, Move(CHORD, (number, *safe), (reason,))]
