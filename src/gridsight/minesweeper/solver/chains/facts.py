"""What the solver proved of a position, cell by cell. Chains are built to reach these facts."""

from gridsight.core.geometry import Cell
from gridsight.core.reasons import Cells
from gridsight.minesweeper.solver.analysis import Analysis
from gridsight.minesweeper.solver.kernels.deduction import LAYER
from gridsight.minesweeper.solver.kernels.state.board import MINED, OPEN, OUTSIDE, SAFE
from gridsight.minesweeper.solver.strategies import COUNTING, SINGLE_CELL

_MOST_WORK = 600_000


class TooLong(Exception):
    """The search for a short chain has used up its work."""


class Facts:
    """Looks at a cell only when asked, so a proof costs the same on a board of any size."""

    def __init__(self, analysis: Analysis) -> None:
        self.position, self._stride = analysis.position, analysis.stride
        self._known, self._layers = analysis.knowledge.tobytes(), analysis.proofs[:, LAYER]
        self._around: dict[Cell, tuple[Cells, Cells]] = {}
        self._work_left = _MOST_WORK

    def spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise TooLong

    def is_number(self, cell: Cell) -> bool:
        return self.position.holds(cell) and self._code(cell) == OPEN

    def is_mine(self, cell: Cell) -> bool:
        return self._code(cell) == MINED

    def is_safe(self, cell: Cell) -> bool:
        """Says whether it is proved safe, and not yet open."""
        return self._code(cell) == SAFE

    def is_proved(self, cell: Cell) -> bool:
        return self._code(cell) in (SAFE, MINED)

    def is_plain(self, cell: Cell) -> bool:
        """Says whether single numbers are enough to prove it."""
        return self.is_proved(cell) and bool(self._layers[self._index(cell)] == SINGLE_CELL)

    def needs_counting(self, cell: Cell) -> bool:
        """Says whether a proved cell is beyond single numbers and pairs."""
        return bool(self._layers[self._index(cell)] == COUNTING)

    def digit(self, number: Cell) -> int:
        return int(self.position[number])

    def hidden_around(self, cell: Cell) -> Cells:
        return self._neighbours(cell)[0]

    def numbers_around(self, cell: Cell) -> Cells:
        return self._neighbours(cell)[1]

    def all_hidden(self) -> list[Cell]:
        width, height = self.position.width, self.position.height
        self.spend(width * height)
        return [(x, y) for y in range(height) for x in range(width) if self._code((x, y)) != OPEN]

    def _neighbours(self, cell: Cell) -> tuple[Cells, Cells]:
        if cell not in self._around:
            hidden, numbers = list[Cell](), list[Cell]()
            for y in range(cell[1] - 1, cell[1] + 2):
                for x in range(cell[0] - 1, cell[0] + 2):
                    code = self._known[(y + 1) * self._stride + x + 1]
                    if code != OUTSIDE and (x, y) != cell:
                        (numbers if code == OPEN else hidden).append((x, y))
            self._around[cell] = tuple(hidden), tuple(numbers)
        return self._around[cell]

    def _index(self, cell: Cell) -> int:
        return (cell[1] + 1) * self._stride + cell[0] + 1

    def _code(self, cell: Cell) -> int:
        return self._known[self._index(cell)]
