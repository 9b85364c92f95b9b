"""Moves positions into and out of an engine."""

import numpy as np

from gridsight.match3 import position as signs
from gridsight.match3.levels import LOCK_SIGN, Level
from gridsight.match3.position import CUBE, LETTERS, UNKNOWN, Position, Special, Swap
from gridsight.match3.search import state
from gridsight.match3.search.state import Engine

_MARKS = {signs.FLAME: state.FLAME, signs.STAR: state.STAR, signs.MULTIPLIER: state.MULTIPLIER}
_SWEET_MARKS = {signs.BOMB: state.BOMB, signs.ROW: state.ROW, signs.COLUMN: state.COLUMN}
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
    if known := _marks_in(engine):
        for x, y, kind, _ in position.specials:
            marks[y, x] = known.get(kind, marks[y, x]) * bool(gems[y, x])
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
    for x, y in position.locked() - position.cells(UNKNOWN if engine.scoring.sweets else ""):
        obstacles[y, x] = state.LOCKED
    engine.width, engine.height, engine.multiplier = width, height, position.multiplier
    engine.moves_left = position.moves_left or 0
    few = np.count_nonzero(gems) < _ENOUGH_TO_TELL
    engine.kinds = max(len(letters), _USUAL_KINDS if few else 4)


def lay_out(engine: Engine, level: Level) -> None:
    """Gives the engine a level's size and obstacles, ready for a deal."""
    engine.width, engine.height, engine.kinds = level.width, level.height, level.kinds
    obstacles = _WALLS | {LOCK_SIGN: state.LOCKED}
    for y, row in enumerate(level.layout):
        for x, sign in enumerate(row):
            engine.obstacles[y, x] = obstacles.get(sign, 0)
            # A lock with no gem in it would be taken for a blocker.
            engine.gems[y, x], engine.marks[y, x] = sign == LOCK_SIGN, 0


def _marks_in(engine: Engine) -> dict[str, int]:
    """Gives the mark of each kind of special gem that the engine's rules have."""
    if engine.scoring.sweets:
        return _SWEET_MARKS
    return _MARKS if engine.scoring.specials else {}


def position_in(engine: Engine, rules: str, letters: str = LETTERS) -> Position:
    window = np.s_[: engine.height, : engine.width]
    gems, marks = engine.gems[window].tolist(), engine.marks[window]
    rows = [[(UNKNOWN + letters)[kind] for kind in row] for row in gems]
    specials, multiplier = [], int(engine.multiplier)
    kinds = {mark: kind for kind, mark in _marks_in(engine).items()}
    for y, x in np.argwhere(marks).tolist():
        kind = kinds[marks[y, x]]
        if gems[y][x]:
            value = min(multiplier + 1, state.MAX_MULTIPLIER) if kind == signs.MULTIPLIER else None
            specials.append(Special(x, y, kind, value))
        elif marks[y, x] == state.FLAME:
            rows[y][x] = CUBE
    obstacles = engine.obstacles
    for y, x in zip(*(axis.tolist() for axis in obstacles.nonzero()), strict=True):
        if obstacles[y, x] != state.LOCKED:
            rows[y][x] = _SIGNS_OF_WALL[obstacles[y, x]]
        elif rows[y][x] != UNKNOWN:
            specials.append(Special(x, y, signs.LOCKED))
    lines, moves_left = tuple(map("".join, rows)), engine.moves_left or None
    return Position(lines, rules, tuple(specials), multiplier, moves_left=moves_left)


def listed_swap(engine: Engine, index: int) -> Swap:
    x, y, downwards = engine.swaps.places[index].tolist()
    return (x, y), (x + 1 - downwards, y + downwards)


def place_of(swap: Swap) -> tuple[int, int, int]:
    """Gives a swap as the kernels take it."""
    (x, y), (_, other_y) = sorted(swap)
    return x, y, other_y - y
