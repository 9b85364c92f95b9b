"""The best swap in a position, and why."""

import threading
import zlib
from dataclasses import dataclass
from functools import lru_cache

from gridsight.core.geometry import cell_name
from gridsight.match3.position import COLOUR_NAMES, CUBE, UNKNOWN, Position, Swap
from gridsight.match3.rules import rules_named
from gridsight.match3.search.boards import listed_swap, place_of, position_in, put
from gridsight.match3.search.clearing import Outcome
from gridsight.match3.search.efforts import effort_named
from gridsight.match3.search.engine import new_engine, side_of
from gridsight.match3.search.entries import best_swap, make_swap
from gridsight.match3.search.state import Engine

SEARCH, ONLY_MOVE, GREEDY, NO_MOVE = "search", "only-move", "greedy", "none"


@dataclass(frozen=True)
class Answer:
    best: Swap | None
    strategy: str
    reason: str
    clears: int = 0
    """Gems that it is sure to clear, cascades and blasts included."""


def solve(position: Position, effort: str = "normal") -> Answer:
    position, engine = _prepared(position, effort)
    best = best_swap(engine, side_of(engine), zlib.crc32("".join(position.rows).encode()), True)
    if best < 0:
        return _no_move(position)
    swaps, swap, biggest = engine.swaps, listed_swap(engine, best), _greedy_index(engine)
    strategy, closing = SEARCH, ""
    if swaps.count == 1:
        among = " among the gems at rest" if position.landing or position.cells(UNKNOWN) else ""
        strategy, closing = ONLY_MOVE, f" It is the only swap{among}."
    elif swaps.at_once[biggest] > swaps.at_once[best]:
        lead = (swaps.scores[best] - swaps.scores[biggest]) * position.multiplier
        rival, most = _swap_name(listed_swap(engine, biggest)), swaps.at_once[biggest]
        verdict = f"worth about {_points(lead)} less" if lead >= 0.05 else "no better"
        closing = f" {rival} clears {most} at once, but is {verdict} in the end."
    words, outcome = _effect(engine, position, swap)
    if strategy == SEARCH:
        words += _follow_up(engine)
    return Answer(swap, strategy, words + closing, outcome.cleared)


def solve_greedily(position: Position) -> Answer:
    """The classic choice: a multiplier if there is one to take, then most gems, then lowest."""
    position, engine = _prepared(position, "fast")
    best_swap(engine, side_of(engine), 0, False)
    if not engine.swaps.count:
        return _no_move(position)
    swap = listed_swap(engine, _greedy_index(engine))
    words, outcome = _effect(engine, position, swap)
    return Answer(swap, GREEDY, words, outcome.cleared)


def legal_swaps(position: Position) -> list[Swap]:
    """Those that can be made now."""
    _, engine = _prepared(position, "fast")
    best_swap(engine, side_of(engine), 0, False)
    return [listed_swap(engine, index) for index in range(engine.swaps.count)]


def left_by(position: Position, swap: Swap) -> Position:
    """Once it has come to rest, with the new gems unknown."""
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
    takes = swaps.takes_multiplier[:size].astype(int)
    return int((1000 * (1000 * takes + swaps.at_once[:size]) + lowest).argmax())


def _no_move(position: Position) -> Answer:
    among = " among the gems that are known and at rest" if position.cells(UNKNOWN) else ""
    return Answer(None, NO_MOVE, f"No swap makes a line of three{among}.")


def _effect(engine: Engine, position: Position, swap: Swap) -> tuple[str, Outcome]:
    """Makes the swap in the engine."""
    struck, signs = position.struck_by(swap), [position[cell] for cell in swap]
    if CUBE in signs:
        words = f"The hypercube takes {len(struck)} gems"
    else:
        moved = dict(zip(swap, reversed(signs), strict=True))
        letters = sorted({moved.get(cell) or position[cell] for cell in struck})
        words = f"Lines up {len(struck)} {' and '.join(COLOUR_NAMES.get(s, s) for s in letters)}"
    outcome = make_swap(engine, side_of(engine), *place_of(swap), False)
    if outcome.cleared > len(struck):
        steps = f" in {outcome.steps} steps" if outcome.steps > 1 else ""
        words += f", and clears {outcome.cleared}{steps}"
    if outcome.multiplier > position.multiplier:
        words += f"; collects ×{outcome.multiplier}"
    return words + "; earns a multiplier" * outcome.dropped + ".", outcome


def _follow_up(engine: Engine) -> str:
    """The next swap, if the gems now in view leave a big one."""
    gems, marks, side = engine.gems.copy(), engine.marks.copy(), side_of(engine)
    best_swap(engine, side, 0, False)
    most, best = 4, None
    for index in range(engine.swaps.count):
        swap = listed_swap(engine, index)
        cleared = make_swap(engine, side, *place_of(swap), False).cleared
        engine.gems[:], engine.marks[:] = gems, marks
        most, best = (cleared, swap) if cleared > most else (most, best)
    return f" Then {_swap_name(best)} can clear {most}." if best else ""


def _swap_name(swap: Swap) -> str:
    return " with ".join(map(cell_name, swap))


def _points(amount: float) -> str:
    return f"{amount:.1f} points" if amount < 20 else f"{amount:,.0f} points"
