"""Asks the kernels for the best safe click in a position that has been analysed."""

import json
from pathlib import Path

import numpy as np

from gridsight.core.geometry import Cell
from gridsight.minesweeper.position import FLAG, QUESTION
from gridsight.minesweeper.solver.analysis import Analysis
from gridsight.minesweeper.solver.efficiency.clicks import Chooser, choose_click
from gridsight.minesweeper.solver.efficiency.prospects import BARE, BLOCKED, FLAGGED
from gridsight.minesweeper.solver.kernels.counting.probability import ASSUMED_DENSITY
from gridsight.minesweeper.solver.kernels.state.board import MINED, UNDECIDED

WEIGHTS = Path(__file__).with_name("weights.json")

_MARKS = bytes({FLAG: FLAGGED, QUESTION: BLOCKED}.get(chr(code), BARE) for code in range(256))


class ClickChooser:
    def __init__(self) -> None:
        stored, self._chooser = json.loads(WEIGHTS.read_text()), Chooser.zeroed()
        self._chooser.prospects.settings, self._chooser.weights = (
            stored["settings"],
            stored["weights"],
        )

    def choose(self, analysis: Analysis) -> Cell:
        """Gives a safe cell to open, or a number to chord on. Some must be safe, none doubtful."""
        view, known, position = self._chooser.prospects, analysis.knowledge, analysis.position
        view.stride, view.end = analysis.stride, len(known)
        view.known[: view.end], view.need[: view.end] = known, analysis.need
        view.chances[: view.end] = analysis.chances
        if not analysis.has_chances:
            view.chances[: view.end] = np.where(known == UNDECIDED, ASSUMED_DENSITY, known >= MINED)
        marks = np.frombuffer("".join(position.rows).encode().translate(_MARKS), np.int8)
        inside = view.marks[: view.end].reshape(-1, analysis.stride)[1:-1, 1:-1]
        inside[:] = marks.reshape(inside.shape)
        return analysis.cell(choose_click(self._chooser))
