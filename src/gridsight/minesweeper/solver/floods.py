"""Which safe cells can be clicked together, with none opened by the flood from another."""

from gridsight.core.geometry import Cell
from gridsight.minesweeper.solver.analysis import Analysis
from gridsight.minesweeper.solver.kernels.state import board as codes


def without_flooded(analysis: Analysis, safe: list[Cell]) -> list[Cell]:
    """Gives the safe cells that can be clicked together.

    Cells that cannot be blank come first; then one from each area that could flood as one.
    """
    known, need = analysis.knowledge.tolist(), analysis.need.tolist()
    around = _Neighbours(analysis)

    def may_be_blank(cell: int) -> bool:
        for other in around[cell]:
            if known[other] == codes.MINED:
                return False
            if known[other] == codes.OPEN and need[other]:
                away = set(around[other]).difference(around[cell], [cell])
                if sum(known[place] == codes.UNDECIDED for place in away) < need[other]:
                    return False
        return True

    indices = [analysis.index(cell) for cell in safe]
    floodable = [cell for cell in indices if may_be_blank(cell)]
    chosen = [cell for cell in indices if cell not in floodable]
    while floodable:
        chosen.append(floodable.pop(0))
        waiting, reached = [chosen[-1]], {chosen[-1]}
        while waiting and floodable:
            for other in set(around[waiting.pop(0)]) - reached:
                reached.add(other)
                if known[other] in (codes.UNDECIDED, codes.SAFE) and may_be_blank(other):
                    waiting.append(other)
            floodable = [cell for cell in floodable if cell not in reached]
    return [analysis.cell(index) for index in chosen]


class _Neighbours(dict[int, list[int]]):
    def __init__(self, analysis: Analysis) -> None:
        self._known, stride = analysis.knowledge, analysis.stride
        self._steps = [y + x for y in (-stride, 0, stride) for x in (-1, 0, 1) if x or y]

    def __missing__(self, cell: int) -> list[int]:
        around = (cell + step for step in self._steps)
        self[cell] = [other for other in around if self._known[other] != codes.OUTSIDE]
        return self[cell]
