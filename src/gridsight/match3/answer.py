"""The best swap in a position, and why."""

import threading
import zlib
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from gridsight.core.reasons import Fact, Reason, Reasons, in_words
from gridsight.match3.position import CUBE, UNKNOWN, Position, Swap
from gridsight.match3.rules import rules_named
from gridsight.match3.search.boards import listed_swap, place_of, position_in, put
from gridsight.match3.search.clearing import Outcome
from gridsight.match3.search.efforts import effort_named
from gridsight.match3.search.engine import new_engine, side_of
from gridsight.match3.search.entries import best_swap, make_swap
from gridsight.match3.search.state import Engine
from gridsight.match3.wording import WORDING

SEARCH, ONLY_MOVE, GREEDY, NO_MOVE = "search", "only-move", "greedy", "none"


@dataclass(frozen=True)
class Answer:
    best: Swap | None
    strategy: str
    reason: str
    clears: int = 0
    """Gems that it is sure to clear, cascades and blasts included."""
    reasons: Reasons = field(default=(), compare=False, repr=False)
    """The data behind `reason`."""


def answer_of(best: Swap | None, strategy: str, reasons: Reasons, clears: int = 0) -> Answer:
    return Answer(best, strategy, in_words(reasons, WORDING), clears, reasons)


def solve(position: Position, effort: str = "normal") -> Answer:
    position, engine = _prepared(position, effort)
    best = best_swap(engine, side_of(engine), zlib.crc32("".join(position.rows).encode()), True)
    if best < 0:
        return _no_move(position)
    swaps, swap, biggest = engine.swaps, listed_swap(engine, best), _greedy_index(engine)
    if swaps.count == 1:
        effect, outcome = _effect(engine, position, swap)
        some_moving = bool(position.landing or position.cells(UNKNOWN))
        only = Reason("only-swap", facts={"some_moving": some_moving})
        return answer_of(swap, ONLY_MOVE, (effect, only), outcome.cleared)
    rival: Reasons = ()
    if swaps.at_once[biggest] > swaps.at_once[best]:
        lead = float((swaps.scores[best] - swaps.scores[biggest]) * position.multiplier)
        facts = {"cleared": int(swaps.at_once[biggest]), "lead": lead}
        rival = (Reason("rival", {"swap": listed_swap(engine, biggest)}, facts),)
    effect, outcome = _effect(engine, position, swap)
    return answer_of(swap, SEARCH, (effect, *_follow_up(engine), *rival), outcome.cleared)


def solve_greedily(position: Position) -> Answer:
    """Makes the classic choice: the special gems that it prefers, then most gems, then lowest."""
    position, engine = _prepared(position, "fast")
    best_swap(engine, side_of(engine), 0, False)
    if not engine.swaps.count:
        return _no_move(position)
    swap = listed_swap(engine, _greedy_index(engine))
    effect, outcome = _effect(engine, position, swap)
    return answer_of(swap, GREEDY, (effect,), outcome.cleared)


def legal_swaps(position: Position) -> list[Swap]:
    """Gives the swaps that can be made now."""
    _, engine = _prepared(position, "fast")
    best_swap(engine, side_of(engine), 0, False)
    return [listed_swap(engine, index) for index in range(engine.swaps.count)]


def left_by(position: Position, swap: Swap) -> Position:
    """Gives the board that a swap leaves once it has come to rest, with the new gems unknown."""
    engine = _engine(position.rules, "fast", threading.get_ident())
    put(engine, position)
    make_swap(engine, side_of(engine), *place_of(swap), False)
    return position_in(engine, position.rules, position.kinds)


def load_search(side: int = 8) -> None:
    """Compiles or loads the kernels for boards of that size, before a game's clock runs."""
    solve(Position(("RRGR".ljust(side, UNKNOWN),)), "fast")


@lru_cache(maxsize=32)
def _engine(rules: str, effort: str, _thread: int) -> Engine:
    return new_engine(rules_named(rules), effort_named(effort))


def _prepared(position: Position, effort: str) -> tuple[Position, Engine]:
    position = position.hiding_lines()
    engine = _engine(position.rules, effort, threading.get_ident())
    put(engine, position)
    return position, engine


def _greedy_index(engine: Engine) -> int:
    swaps, size = engine.swaps, engine.swaps.count
    lowest = swaps.places[:size, 1] + swaps.places[:size, 2]
    preference = swaps.preference[:size].astype(int)
    return int((1000 * (1000 * preference + swaps.at_once[:size]) + lowest).argmax())


def _no_move(position: Position) -> Answer:
    reason = Reason("no-swap", facts={"some_unknown": bool(position.cells(UNKNOWN))})
    return answer_of(None, NO_MOVE, (reason,))


def _effect(engine: Engine, position: Position, swap: Swap) -> tuple[Reason, Outcome]:
    """Makes the swap in the engine, and says what it did."""
    struck, signs = position.struck_by(swap), [position[cell] for cell in swap]
    moved = dict(zip(swap, reversed(signs), strict=True))
    kinds = sorted({moved.get(cell) or position[cell] for cell in struck})
    obstacles = np.count_nonzero(engine.obstacles)
    outcome = make_swap(engine, side_of(engine), *place_of(swap), False)
    facts: dict[str, Fact] = {
        "kinds": "" if CUBE in signs else "".join(kinds),
        "struck": len(struck),
        "cleared": int(outcome.cleared),
        "steps": int(outcome.steps),
        "multiplier": int(outcome.multiplier) if outcome.multiplier > position.multiplier else None,
        "earns": bool(outcome.dropped),
    }
    if engine.scoring.sweets:
        facts = {key: facts[key] for key in ("kinds", "struck", "cleared", "steps")}
        facts["pair"] = " ".join(position.pair_in(swap))
        facts["broken"] = int(obstacles - np.count_nonzero(engine.obstacles))
        return Reason("sweet-effect", facts=facts), outcome
    return Reason("effect", facts=facts), outcome


def _follow_up(engine: Engine) -> Reasons:
    """Names the next swap, if the gems now in view leave a big one."""
    if engine.moves_left == 1:
        return ()
    gems, marks, side = engine.gems.copy(), engine.marks.copy(), side_of(engine)
    obstacles = engine.obstacles.copy()
    best_swap(engine, side, 0, False)
    most, best = 4, None
    for index in range(engine.swaps.count):
        swap = listed_swap(engine, index)
        cleared = make_swap(engine, side, *place_of(swap), False).cleared
        engine.gems[:], engine.marks[:], engine.obstacles[:] = gems, marks, obstacles
        most, best = (cleared, swap) if cleared > most else (most, best)
    return (Reason("follow-up", {"swap": best}, {"cleared": int(most)}),) if best else ()
