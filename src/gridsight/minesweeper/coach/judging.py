"""Judges each click of a record, on what the player could see when it was made."""

from dataclasses import dataclass, replace
from enum import StrEnum

from gridsight.core.geometry import Cell
from gridsight.core.reasons import Reason, Reasons
from gridsight.minesweeper.coach.chances import GuessJudge
from gridsight.minesweeper.coach.field import Changes, Field
from gridsight.minesweeper.coach.record import Click, Record
from gridsight.minesweeper.position import DIGITS, Position
from gridsight.minesweeper.solver.analysis import Analysis, analyse, fits
from gridsight.minesweeper.solver.chains.shortest import shortest_proof
from gridsight.minesweeper.solver.chains.step import Steps
from gridsight.minesweeper.solver.choice import choose, mine_chances, prove
from gridsight.minesweeper.solver.efforts import EFFORTS, SAFEST_CELL
from gridsight.minesweeper.solver.explanations.chains import chain_reasons
from gridsight.minesweeper.solver.kernels.state.board import MINED, SAFE
from gridsight.minesweeper.solver.strategies import SINGLE_CELL

BLUNDER, NEEDLESS_GUESS, WORSE_GUESS = "blunder", "needless-guess", "worse-guess"


class Kind(StrEnum):
    FIRST = "first"
    SINGLE = "single"
    """It opened what single numbers prove."""
    PATTERN = "pattern"
    GUESS = "guess"
    FLAG = "flag"
    WASTED = "wasted"


@dataclass(frozen=True)
class Fault:
    kind: str
    cell: Cell
    """The cell that should not have been opened."""
    reasons: Reasons
    better: Cell | None = None


@dataclass(frozen=True)
class Turn:
    click: Click
    kind: Kind
    risk: float = 0.0
    """The chance of a mine in the riskiest cell that it opened."""
    fault: Fault | None = None
    steps: Steps = ()
    """The proof that the player found, or with a fault the one that the player missed."""
    changes: Changes | None = None


def judge(record: Record, effort: str) -> tuple[list[Turn], Field]:
    """Gives the turns up to the end of the game, and the board as they left it."""
    field, guesses, turns = Field(record.start, record.solution), GuessJudge(effort), []
    for click in record.clicks:
        if field.result:
            break
        cells = field.opened_by(click)
        turn = _opening(click, cells, field.position(), guesses) if cells else None
        changes = field.apply(click)
        turn = turn or Turn(click, Kind.FLAG if changes else Kind.WASTED)
        turns.append(replace(turn, changes=changes))
    return turns, field


def _opening(click: Click, cells: list[Cell], position: Position, guesses: GuessJudge) -> Turn:
    if not position.count(DIGITS):
        return Turn(click, Kind.FIRST)
    proofs = prove(position, SAFEST_CELL, chances_wanted=False)
    if mines := [cell for cell in cells if proofs.known(cell) == MINED]:
        cell, steps = shortest_proof(proofs, mines)
        reasons = (Reason(BLUNDER, {"cell": cell}), *chain_reasons(steps))
        return Turn(click, Kind.GUESS, 1.0, Fault(BLUNDER, cell, reasons), steps)
    if proved := _if_all_safe(click, cells, proofs):
        return proved
    # A player who counted on the usual total made no guess, though we cannot be sure of that total.
    assumes = position.mines_assumed and fits(position)
    if assumes and (proved := _if_all_safe(click, cells, analyse(position, SAFEST_CELL, False))):
        return proved
    return _guess(click, cells, position, proofs, guesses)


def _if_all_safe(click: Click, cells: list[Cell], proofs: Analysis) -> Turn | None:
    if any(proofs.known(cell) != SAFE for cell in cells):
        return None
    if hard := [cell for cell in cells if proofs.proof(cell).layer != SINGLE_CELL]:
        return Turn(click, Kind.PATTERN, steps=shortest_proof(proofs, hard)[1])
    return Turn(click, Kind.SINGLE)


def _guess(
    click: Click, cells: list[Cell], position: Position, proofs: Analysis, guesses: GuessJudge
) -> Turn:
    chances = mine_chances(position)
    cell = max(cells, key=lambda cell: chances[cell[::-1]])
    risk = float(chances[cell[::-1]])
    if safe := proofs.covered(SAFE):
        better, steps = shortest_proof(proofs, safe)
        missed = Reason(NEEDLESS_GUESS, {"cell": cell, "better": better}, {"chance": risk})
        fault = Fault(NEEDLESS_GUESS, cell, (missed, *chain_reasons(steps)), better)
        return Turn(click, Kind.GUESS, risk, fault, steps)
    best = choose(position, prove(position, EFFORTS["normal"])).best or cell
    lowest = float(chances[best[::-1]])
    found = guesses.compare(position, cell, best, (1 - risk) / (1 - lowest))
    if not found.is_worse:
        return Turn(click, Kind.GUESS, risk)
    facts = {"chance": risk, "lowest": lowest, "win": found.win, "best_win": found.best_win}
    reason = Reason(WORSE_GUESS, {"cell": cell, "better": best}, facts)
    return Turn(click, Kind.GUESS, risk, Fault(WORSE_GUESS, cell, (reason,), best))
