"""Answers "why?" and "why not my cell?" for any cell of a position."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from gridsight.core.errors import BadInput
from gridsight.core.game import Json
from gridsight.core.geometry import Cell, cell_name
from gridsight.core.reasons import Reason, Reasons, in_words
from gridsight.minesweeper.formats import step_to_json
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.position import COVERED, DIGITS, Position
from gridsight.minesweeper.solver.answer import solve
from gridsight.minesweeper.solver.chains.shortest import shortest_proof
from gridsight.minesweeper.solver.chains.step import Steps
from gridsight.minesweeper.solver.choice import mine_chances, prove
from gridsight.minesweeper.solver.efforts import EFFORTS, SAFEST_CELL
from gridsight.minesweeper.solver.explanations.chains import chain_reasons
from gridsight.minesweeper.solver.explanations.wording import WORDING
from gridsight.minesweeper.solver.kernels.state.board import MINED, SAFE
from gridsight.minesweeper.solver.losses import covered_again
from gridsight.minesweeper.solver.valuing.values import MoveValue, Value, Valuer, obstacle

_MOST_CONSIDERED = 16
_CELLS_PLAYED_OUT = {"fast": 100_000, "normal": 500_000, "max": 2_500_000}
"""For each move: its rollouts, times the hidden cells."""
_FEWEST_ROLLOUTS, _SMALLEST_BOARD = 30, 100


@dataclass(frozen=True)
class Why:
    cell: Cell
    verdict: str
    chance: float | None
    reasons: Reasons
    steps: Steps = ()

    def to_json(self) -> Json:
        return {
            "why": {
                "cell": self.cell,
                "verdict": self.verdict,
                "p": self.chance,
                "steps": list(map(step_to_json, self.steps)),
                "reason": in_words(self.reasons, WORDING),
            }
        }

    def for_people(self) -> Text:
        question = (f"Why {cell_name(self.cell)}? ", "bold")
        return Text.assemble(question, in_words(self.reasons, WORDING))


def explain(position: Position, cell: Cell) -> Why:
    """On a lost board, it answers for the position before the last click."""
    _check_on_board(position, cell)
    position = covered_again(position)
    proofs = prove(position, SAFEST_CELL, chances_wanted=False)
    if cell in position.doubtful:
        return Why(cell, "undecided", None, (Reason("unread", {"cell": cell}),))
    if position[cell] in DIGITS:
        return Why(cell, "open", None, (Reason("already-open", {"cell": cell}),))
    if (known := proofs.known(cell)) in (SAFE, MINED):
        steps, verdict = shortest_proof(proofs, [cell])[1], "safe" if known == SAFE else "mine"
        return Why(cell, verdict, float(known == MINED), chain_reasons(steps), steps)
    chance = float(mine_chances(position)[cell[::-1]])
    return Why(
        cell, "undecided", chance, (Reason("undecided", {"cell": cell}, {"chance": chance}),)
    )


@dataclass(frozen=True)
class Considered:
    values: Sequence[MoveValue]
    """The solver's move comes first."""
    chances: Sequence[float]

    def to_json(self) -> Json:
        return {
            "considered": [
                {
                    "cell": value.cell,
                    "p": chance,
                    "win": value.win.mean,
                    "interval": value.win.interval(),
                    "behind": value.behind.mean,
                    "behind_interval": value.behind.interval(-1),
                    "verdict": self._verdict(value),
                    "reason": self._reason(value, chance),
                }
                for value, chance in zip(self.values, self.chances, strict=True)
            ]
        }

    def for_people(self) -> Text:
        return Text("\n".join(map(self._reason, self.values, self.chances)))

    def _verdict(self, value: MoveValue) -> str:
        low, high = value.behind.interval(-1) or (value.behind.mean,) * 2
        if value is self.values[0]:
            return "best"
        if low == high == 0:
            return "equal"
        return "worse" if low > 0 else "better" if high < 0 else "undecided"

    def _reason(self, value: MoveValue, chance: float) -> str:
        if chance == 1:
            return in_words([Reason("proved-mine", {"cell": value.cell})], WORDING)
        own = {"chance": chance, "win": value.win.mean, "margin": _margin(value.win)}
        reasons = [Reason("valued", {"cell": value.cell}, own)]
        if (verdict := self._verdict(value)) != "best":
            gap, margin = value.behind.mean, _margin(value.behind)
            best = {"best": self.values[0].cell}
            reasons += [
                Reason("compared", best, {"verdict": verdict, "behind": gap, "margin": margin})
            ]
        return in_words(reasons, WORDING)


def consider(position: Position, cells: Sequence[Cell], options: Options) -> Considered:
    """On a lost board, it answers for the position before the last click."""
    if len(cells) > _MOST_CONSIDERED:
        raise BadInput(f"at most {_MOST_CONSIDERED} cells can be considered at once; name fewer")
    position = covered_again(position) if position.is_lost else position
    for cell in cells:
        _check_on_board(position, cell)
        if position[cell] not in COVERED:
            raise BadInput(f"{cell_name(cell)} is already open; name a hidden cell")
    best = solve(position, options.effort, probabilities=False).best
    if best is None:
        raise BadInput("there is no move left to compare with; give a game that goes on")
    if why_not := obstacle(position):
        raise BadInput(why_not)
    cells = list(dict.fromkeys([best, *cells]))
    valuer = Valuer(position, cells)
    rollouts = _CELLS_PLAYED_OUT[options.effort] // max(position.count(COVERED), _SMALLEST_BOARD)
    values = valuer.search(EFFORTS["normal" if options.effort == "fast" else "max"])
    values = values or valuer.play_on(max(rollouts, _FEWEST_ROLLOUTS))
    chances = mine_chances(position) * bool(position.count(DIGITS))
    return Considered(values, [float(chances[y, x]) for x, y in cells])


def _margin(value: Value) -> float | None:
    interval = value.interval(-1)
    return None if interval is None else (interval[1] - interval[0]) / 2


def _check_on_board(position: Position, cell: Cell) -> None:
    if not position.holds(cell):
        last = cell_name((position.width - 1, position.height - 1))
        raise BadInput(f"{cell_name(cell)} is off the board, which runs from [0, 0] to {last}")
