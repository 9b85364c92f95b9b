"""The analysis, and the players that `--player` can name: the solver, baselines, a user's own."""

import operator
import random
from dataclasses import replace
from typing import Any

from gridsight.core.advice import SOLVER
from gridsight.core.errors import BadInput, BadOption
from gridsight.core.geometry import Cell, cell_name
from gridsight.core.player import Decision, Move, Player
from gridsight.core.reasons import Reason, chosen_by
from gridsight.core.users_code import UsersChoice
from gridsight.minesweeper.moves import BUTTONS, CHORD, OPEN, UNMARK
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.player import SolverPlayer, move_on
from gridsight.minesweeper.position import COVERED, DIGITS, FLAG, HIDDEN, QUESTION, Position
from gridsight.minesweeper.solver.answer import Answer, solve
from gridsight.minesweeper.solver.choice import mine_chances, prove, seems_cleared
from gridsight.minesweeper.solver.efforts import EFFORTS, SAFEST_CELL, Effort, effort_named
from gridsight.minesweeper.solver.kernels.state.board import MINED
from gridsight.minesweeper.solver.strategies import SINGLE_CELL

TWO_RULE, ROLLOUTS = "two-rule", "rollouts"

_LEFT_OUT: dict[str, dict[str, Any]] = {
    SOLVER: {},
    "no-book": {"book": False},
    "no-fifty-fifty": {"fifty_fifty": False},
    "no-end-game": {"end_game_layouts": 0, "narrow_layouts": 0},
    "no-follow-ups": {"follow_ups": 0},
    "no-value-model": {"follow_ups": 0, "value_model": False},
    "no-look-ahead": {"shortlist": 1},
}
_FIXED = {"safest-cell": SAFEST_CELL, **EFFORTS}
NAMES = (*_LEFT_OUT, *_FIXED, TWO_RULE, ROLLOUTS)


def compiled_effort(name: str, effort: str) -> Effort | None:
    """Gives the solver's settings for that player; None for one that is written in Python."""
    if name in _LEFT_OUT:
        return replace(effort_named(effort), **_LEFT_OUT[name])
    return _FIXED.get(name)


def is_legal(position: Position, move: Move) -> bool:
    """Says whether a move would do something: a chord needs its flags, and most a bare cell."""
    cell = move.cells[0]
    if move.action == CHORD and position.holds(cell):
        around = [position[other] for other in position.neighbours(cell)]
        return position[cell] == str(around.count(FLAG)) and HIDDEN in around
    signs = FLAG + QUESTION if move.action == UNMARK else HIDDEN
    return move.action in BUTTONS and position.holds(cell) and position[cell] in signs


def analyse(position: Position, options: Options, in_full: bool = True) -> Answer:
    return solve(position, options.effort, in_full or options.probabilities)


def player_names() -> tuple[str, ...]:
    return NAMES


def create_player(options: Options) -> Player[Position]:
    name = options.player or SOLVER
    if options.style != "efficient":
        return player_named(name, options.effort, options.flags)
    if not (settings := compiled_effort(name, options.effort)):
        raise BadOption("style", f"is for the solver, and not for {name[:40]!r}; leave one out")
    # Imported here, so that the plain style does not load its kernels.
    from gridsight.minesweeper.efficient_player import EfficientPlayer

    return EfficientPlayer(settings)


def player_named(name: str, effort: str, flags: bool = False) -> Player[Position]:
    if settings := compiled_effort(name, effort):
        return SolverPlayer(flags, settings)
    if name == TWO_RULE:
        return TwoRulePlayer(flags)
    if name == ROLLOUTS:
        # Imported here, so that other players do not load its kernels.
        from gridsight.minesweeper.rollouts_player import RolloutsPlayer

        return RolloutsPlayer(flags, effort)
    if ":" not in name:
        raise BadInput(f"no player is called {name[:40]!r}; use module:Class or {', '.join(NAMES)}")
    return UsersPlayer(name)


class TwoRulePlayer(SolverPlayer):
    """The classic bot: it knows when one number is met or just has room, and else picks blind."""

    def __init__(self, flags: bool) -> None:
        super().__init__(flags, SAFEST_CELL)

    def decide(self, position: Position) -> Decision | None:
        analysis = prove(position, SAFEST_CELL)
        finishing = analysis.best is None or seems_cleared(position)
        if finishing or analysis.layer == SINGLE_CELL or not position.count(DIGITS):
            return super().decide(position)
        mines = {c for c in analysis.covered(MINED) if analysis.proof(c).layer == SINGLE_CELL}
        cells = sorted(set(position.cells(COVERED)) - mines - position.doubtful)
        cell = random.Random("".join(position.rows)).choice(cells)
        move = move_on(position, cell, OPEN, [Reason("any-cell")], guess=True)
        return Decision((move,), "guess", 1 - analysis.chance(cell))


class UsersPlayer:
    """Wraps a class with `choose(position)`, which gives a cell to open or a list of them."""

    def __init__(self, name: str) -> None:
        self._name, self._choose = name, UsersChoice(name)
        self._finisher = SolverPlayer(effort=SAFEST_CELL)

    def decide(self, position: Position) -> Decision | None:
        # A hidden cell that is in doubt is about to open. An open one may stay so for long.
        if any(position[cell] == HIDDEN for cell in position.doubtful):
            return None
        chances = mine_chances(position)
        if (chances < 1).sum() == position.count(DIGITS) or seems_cleared(position):
            # Only mines are left, and the game wants them flagged.
            return self._finisher.decide(position)
        chosen = self._checked(position, self._choose(position))
        # A mark that is in doubt may be an open number, and a click on that would chord.
        if not (cells := [cell for cell in chosen if cell not in position.doubtful]):
            return None
        risks = [float(chances[y, x]) * bool(position.count(DIGITS)) for x, y in cells]
        # What follows a gamble waits for the next look, since the game may be over.
        count = next((place + 1 for place, risk in enumerate(risks) if risk), len(cells))
        moves = [
            move_on(position, cell, OPEN, [chosen_by(self._name)], risk > 0)
            for cell, risk in zip(cells[:count], risks, strict=False)
        ]
        return Decision(tuple(moves), self._name, 1 - risks[count - 1])

    def _checked(self, position: Position, chosen: Any) -> list[Cell]:
        try:
            pairs = chosen if hasattr(chosen[0], "__len__") else [chosen]
            cells = [(operator.index(x), operator.index(y)) for x, y in pairs]
        except (TypeError, ValueError, LookupError):
            raise BadInput(
                f"the player {self._name} chose {repr(chosen)[:60]}; return (x, y) or a list"
            ) from None
        for cell in cells:
            if not position.holds(cell) or position[cell] not in COVERED:
                raise BadInput(
                    f"the player {self._name} chose {cell_name(cell)}, which is not a hidden cell"
                )
        return list(dict.fromkeys(cells))
