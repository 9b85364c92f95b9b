"""A forced guess as a line of training data: its exact chances, and what its moves are worth."""

from gridsight.core.game import Json
from gridsight.core.geometry import Cell
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.position import COVERED, DIGITS, Position
from gridsight.minesweeper.solver.answer import Answer, solve
from gridsight.minesweeper.solver.choice import prove
from gridsight.minesweeper.solver.efforts import SAFEST_CELL, effort_named
from gridsight.minesweeper.solver.kernels.state.board import SAFE
from gridsight.minesweeper.solver.valuing.values import Valuer, obstacle


def is_forced_guess(position: Position) -> bool:
    if not position.count(DIGITS):
        return False
    return not prove(position, SAFEST_CELL, chances_wanted=False).covered(SAFE)


def guess_to_json(position: Position, options: Options, moves: int, rollouts: int) -> Json | None:
    if obstacle(position):
        return None
    answer = solve(position, options.effort)
    if not answer.exact or answer.best is None:
        return None
    others = [cell for cell in _safest_first(position, answer) if cell != answer.best]
    valuer = Valuer(position, [answer.best, *others][:moves])
    values = valuer.search(effort_named(options.effort)) or valuer.play_on(rollouts)
    return {
        "p": answer.p,
        "best": answer.best,
        "strategy": answer.strategy,
        "considered": [
            {
                "cell": value.cell,
                "p": _chance(answer, value.cell),
                "win": value.win.mean,
                "interval": value.win.interval(),
                "behind": value.behind.mean,
                "behind_interval": value.behind.interval(-1),
            }
            for value in values
        ],
    }


def _safest_first(position: Position, answer: Answer) -> list[Cell]:
    """Of equally safe cells, one with fewer hidden neighbours is likelier to open an area."""

    def order(cell: Cell) -> tuple[float, int]:
        hidden = sum(position[other] in COVERED for other in position.neighbours(cell))
        return round(_chance(answer, cell), 9), hidden

    mines = set(answer.mines)
    return sorted((cell for cell in position.cells(COVERED) if cell not in mines), key=order)


def _chance(answer: Answer, cell: Cell) -> float:
    return answer.p[cell[1]][cell[0]] or 0.0
