"""Moves positions into and out of an engine."""

import numpy as np

from gridsight.match3 import position as signs
from gridsight.match3.position import CUBE, LETTERS, UNKNOWN, Position, Special, Swap
from gridsight.match3.search import state
from gridsight.match3.search.state import Engine

_MARKS = {signs.FLAME: state.FLAME, signs.STAR: state.STAR, signs.MULTIPLIER: state.MULTIPLIER}
_KINDS_OF_MARK = {mark: kind for kind, mark in _MARKS.items()}
_WALLS = {signs.HOLE: state.HOLE, signs.BLOCKER: state.BLOCKER}
_SIGNS_OF_WALL = {wall: sign for sign, wall in _WALLS.items()}
_USUAL_KINDS, _ENOUGH_TO_TELL = 7, 36


def put(engine: Engine, position: Position) -> None:
    """Loads a position into the engine.

    The gems to come are taken to be of the kinds in view, unless few gems are.
    """
    letters, (height, width) = position.kinds, (position.height, position.width)
    codes = {letter: code for code, letter in enumerate(letters, 1)}
    gems = np.array([[codes.get(sign, 0) for sign in row] for row in position.rows])
    marks = np.zeros_like(gems)
    if engine.scoring.specials:
        for x, y, kind, _ in position.specials:
            marks[y, x] = _MARKS.get(kind, marks[y, x]) * bool(gems[y, x])
        for x, y in position.cells(CUBE):
            marks[y, x] = state.FLAME
    engine.gems[:height, :width], engine.marks[:height, :width] = gems, marks
    engine.landing[:] = 0
    for x, y in position.landing:
        engine.landing[y, x] = True
    obstacles = engine.obstacles
    obstacles[:] = 0
    for x, y in position.cells(signs.WALLS):
        obstacles[y, x] = _WALLS[position[x, y]]
    for x, y in position.locked():
        obstacles[y, x] = state.LOCKED
    engine.width, engine.height, engine.multiplier = width, height, position.multiplier
    few = np.count_nonzero(gems) < _ENOUGH_TO_TELL
    engine.kinds = max(len(letters), _USUAL_KINDS if few else 4)


def position_in(engine: Engine, rules: str, letters: str = LETTERS) -> Position:
    window = np.s_[: engine.height, : engine.width]
    gems, marks = engine.gems[window].tolist(), engine.marks[window]
    rows = [[(UNKNOWN + letters)[kind] for kind in row] for row in gems]
    specials, multiplier = [], int(engine.multiplier)
    for y, x in np.argwhere(marks).tolist():
        kind = _KINDS_OF_MARK[marks[y, x]]
        if gems[y][x]:
            value = min(multiplier + 1, state.MAX_MULTIPLIER) if kind == signs.MULTIPLIER else None
            specials.append(Special(x, y, kind, value))
        elif kind == signs.FLAME:
            rows[y][x] = CUBE
    obstacles = engine.obstacles
    for y, x in zip(*(axis.tolist() for axis in obstacles.nonzero()), strict=True):
        if obstacles[y, x] != state.LOCKED:
            rows[y][x] = _SIGNS_OF_WALL[obstacles[y, x]]
        elif rows[y][x] != UNKNOWN:
            specials.append(Special(x, y, signs.LOCKED))
    return Position(tuple(map("".join, rows)), rules, tuple(specials), multiplier)


def listed_swap(engine: Engine, index: int) -> Swap:
    x, y, downwards = engine.swaps.places[index].tolist()
    return (x, y), (x + 1 - downwards, y + downwards)


def place_of(swap: Swap) -> tuple[int, int, int]:
    """Gives a swap as the kernels take it."""
    (x, y), (_, other_y) = sorted(swap)
    return x, y, other_y - y
