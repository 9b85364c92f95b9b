"""Races a guess against its rivals on the same layouts, dropping the worse half each round."""

from dataclasses import dataclass, replace

from gridsight.core.geometry import Cell
from gridsight.minesweeper.position import Position
from gridsight.minesweeper.solver.analysis import analyse
from gridsight.minesweeper.solver.efforts import EFFORTS, Effort
from gridsight.minesweeper.solver.kernels.state.workspace import workspace_at
from gridsight.minesweeper.solver.strategies import LOOK_AHEAD
from gridsight.minesweeper.solver.valuing.values import MoveValue, Value, Valuer

_RIVALS = 7
_STANDARD_ERRORS = 2
_LISTS_RIVALS = Effort(shortlist=16, value_model=True)
_SEARCHES = replace(EFFORTS["max"], end_game_layouts=5_000)


@dataclass(frozen=True)
class Race:
    rival: Cell
    """The best of the other cells."""
    lead: Value
    """The rival's chance to win, less the guess's."""
    layouts: int
    """How many they were both played out on; 0 if the game was searched instead."""

    @property
    def is_upset(self) -> bool:
        """Says whether the rival is clearly better. A few rollouts know less than the solver."""
        return self.lead.mean > _STANDARD_ERRORS * (self.lead.error or 0)


def rivals_of(position: Position, guess: Cell) -> list[Cell]:
    """Gives the other cells that the value model likes best, the best first."""
    analysis = analyse(position, _LISTS_RIVALS)
    weighed = workspace_at(_LISTS_RIVALS).solver.weighed
    indices = weighed.cells[: weighed.count].tolist() if analysis.layer == LOOK_AHEAD else []
    return [cell for cell in map(analysis.cell, indices) if cell != guess][:_RIVALS]


def race(position: Position, guess: Cell, layouts: int, seed: int = 0) -> Race | None:
    """Needs a position with no `obstacle`. Gives None if the guess has no rival.

    The first round takes `layouts`, and each later one twice as many as the last.
    """
    if not (rivals := rivals_of(position, guess)):
        return None
    valuer = Valuer(position, [guess, *rivals], seed)
    if exact := valuer.search(_SEARCHES):
        return _outcome(exact, 0)
    values, played = valuer.play_on(layouts), layouts
    while len(values) > 2:
        order = _rivals_in_order(values)
        valuer.keep([0, *order[: (len(order) + 1) // 2]])
        layouts *= 2
        values, played = valuer.play_on(layouts), played + layouts
    return _outcome(values, played)


def _rivals_in_order(values: list[MoveValue]) -> list[int]:
    return sorted(range(1, len(values)), key=lambda place: values[place].behind.mean)


def _outcome(values: list[MoveValue], layouts: int) -> Race:
    best = values[_rivals_in_order(values)[0]]
    return Race(best.cell, Value(-best.behind.mean, best.behind.error), layouts)
