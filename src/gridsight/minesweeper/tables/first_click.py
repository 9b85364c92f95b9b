"""Learns from the games so far whether the first click always opens an area."""

from dataclasses import replace

from gridsight.core.geometry import Cell
from gridsight.core.player import Move
from gridsight.core.screen import Frame, Image
from gridsight.core.table import Observation, Table, Traced
from gridsight.minesweeper.moves import OPEN
from gridsight.minesweeper.position import COVERED, DIGITS, FirstClick, Position
from gridsight.minesweeper.solver.kernels.counting.probability import ASSUMED_DENSITY

_TOO_LUCKY = 0.05


class FirstClickLearner:
    """Wraps a table, and sets `first_click` on its fresh positions. A `stated` rule overrides."""

    def __init__(self, table: Table[Position], stated: FirstClick | None = None) -> None:
        self._table, self._stated = table, stated
        self._fresh = False
        self._first: Cell | None = None
        self._refuted = False
        self._chance_of_luck = 1.0

    @property
    def rule(self) -> FirstClick:
        always_opened = not self._refuted and self._chance_of_luck < _TOO_LUCKY
        return self._stated or ("opening" if always_opened else "safe")

    def observe(self) -> Observation[Position]:
        seen = self._table.observe()
        position = seen.position
        if self._first and position.holds(self._first) and position[self._first] not in COVERED:
            cells = position.width * position.height
            density = position.mines / cells if position.mines else ASSUMED_DENSITY
            self._chance_of_luck *= (1 - density) ** len(position.neighbours(self._first))
            self._refuted |= position[self._first] != "0"
            self._first = None
        self._fresh = not position.count(DIGITS)
        return (
            replace(seen, position=replace(position, first_click=self.rule))
            if self._fresh
            else seen
        )

    def perform(self, move: Move) -> bool:
        made = self._table.perform(move)
        if made and self._fresh and move.action == OPEN:
            self._first = move.cells[0]
        return made

    def restart(self) -> None:
        self._first = None
        self._table.restart()

    def keep_trace(self, failure: str) -> None:
        if isinstance(self._table, Traced):
            self._table.keep_trace(failure)

    def picture(self) -> Image | None:
        return self._table.picture()

    def preview(self) -> Frame | None:
        return self._table.preview()
