"""The analysis, and the players that `--player` can name: the search, a baseline, a user's own."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from gridsight.core.advice import SOLVER
from gridsight.core.errors import BadInput
from gridsight.core.player import Decision, Move, Player
from gridsight.core.reasons import chosen_by
from gridsight.core.users_code import UsersChoice
from gridsight.match3.answer import GREEDY, Answer, answer_of, legal_swaps, solve, solve_greedily
from gridsight.match3.options import Options
from gridsight.match3.position import Position
from gridsight.match3.search.efforts import EFFORTS

SWAP = "swap"


class AnswerPlayer:
    def __init__(self, answer: Callable[[Position], Answer]) -> None:
        self._answer = answer

    def decide(self, position: Position) -> Decision | None:
        answer = self._answer(position)
        if not answer.best:
            return None
        struck = tuple(sorted(position.struck_by(answer.best)))
        return Decision(
            (Move(SWAP, answer.best, answer.reasons, basis=struck),), answer.strategy, 1.0
        )


def is_legal(position: Position, move: Move) -> bool:
    return move.action == SWAP and tuple(sorted(move.cells)) in legal_swaps(position)


def analyse(position: Position, options: Options, in_full: bool = True) -> Answer:
    return solve(position, options.effort)


def player_names() -> tuple[str, ...]:
    return SOLVER, GREEDY


def create_player(options: Options) -> Player[Position]:
    return player_named(options.player or SOLVER, options.effort)


def player_named(name: str, effort: str) -> Player[Position]:
    if name == SOLVER or name in EFFORTS:
        return AnswerPlayer(partial(solve, effort=effort if name == SOLVER else name))
    if name == GREEDY:
        return AnswerPlayer(solve_greedily)
    if ":" not in name:
        names = ", ".join((SOLVER, *EFFORTS, GREEDY))
        raise BadInput(f"no player is called {name[:40]!r}; use module:Class or {names}")
    return AnswerPlayer(partial(_users_answer, name, UsersChoice(name)))


def _users_answer(name: str, choose: Callable[[Position], Any], position: Position) -> Answer:
    if not (legal := legal_swaps(position)):
        return Answer(None, name, "")
    chosen = choose(position.hiding_lines().at_rest())
    try:
        one, other = sorted((operator.index(x), operator.index(y)) for x, y in chosen)
    except (TypeError, ValueError):
        raise BadInput(f"the player {name} chose {repr(chosen)[:60]}; return two cells") from None
    if (one, other) not in legal:
        raise BadInput(f"the player {name} chose {one} and {other}, which is not a legal swap")
    return answer_of((one, other), name, (chosen_by(name),))
