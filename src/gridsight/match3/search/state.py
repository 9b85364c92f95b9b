"""All the memory that the kernels use."""

import numpy as np

from gridsight.core.compiled.dice import Dice
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.match3.search.cells import MAX_SIDE, WORDS

MAX_KINDS = 15
MAX_MULTIPLIER = 8
PLANES = 7
MOST_SWAPS = 2 * MAX_SIDE * (MAX_SIDE - 1)
WIDEST_BEAM = 64
FEATURES = 112
WEIGHT_UNIT = 4096
DEPTH = 5
"""Moves looked ahead among the known gems."""
FINDINGS_PER_MOVE = 4
FINDINGS = FINDINGS_PER_MOVE * (DEPTH + 1)

FLAME, STAR, MULTIPLIER = 1, 2, 3
"""A cell's mark. A hypercube is a flame of no kind."""
BOMB, ROW, COLUMN = FLAME, STAR, MULTIPLIER
"""The same marks under `sweets`, where a hypercube is a colour piece."""
HOLE, BLOCKER, LOCKED = 1, 2, 3
"""What keeps a cell from being swapped."""


class Scoring(Struct):
    """The fields of `rules.Rules` that the kernels need."""

    specials: bool
    sweets: bool
    balanced_refill: bool
    dead_board_ends: bool
    gem_points: int
    triple_points: int
    step_points: int
    line_points: int
    flame_points: int
    star_points: int
    cube_points: int
    blast_points: int
    multiplier_points: int
    multiplier_gems: Array = array(np.int64, MAX_MULTIPLIER - 1)
    obstacle_points: int
    pair_cross: Array = array(np.int64, 3)
    pair_square: Array = array(np.int64, 3)


class Values(Struct):
    """What the search wants, in points at ×1."""

    weights: Array = array(np.int64, FEATURES)
    trust: Array = array(np.float64, 2, FINDINGS)
    """The weight of each finding of a look-ahead: while some gems are unknown, and once none is."""
    move_cost: float
    step_cost: float
    """What the time for a swap, and for each step of its cascade, would earn elsewhere."""
    multiplier: float
    dead_board: float
    overlap: float
    """What it is worth to leave another swap that can be made while this one's gems fall."""


class Budget(Struct):
    """Holds the limits of an `efforts.Effort`, as kernels read them."""

    width: int
    candidates: int
    samples: int
    sample_width: int


class Beam(Struct):
    """Two generations of boards, the best first."""

    boards: Array = array(np.int64, 2, WIDEST_BEAM, PLANES, WORDS)
    gained: Array = array(np.float64, 2, WIDEST_BEAM)
    scores: Array = array(np.float64, WIDEST_BEAM)
    order: Array = array(np.int64, WIDEST_BEAM)
    count: int
    findings: Array = array(np.float64, FINDINGS)


class Swaps(Struct):
    """The legal swaps at the root."""

    count: int
    places: Array = array(np.int64, MOST_SWAPS, 3)
    """The x and y of the left or upper cell, and 1 if the other is below it."""
    at_once: Array = array(np.int64, MOST_SWAPS)
    """Gems in the lines that it makes."""
    preference: Array = array(np.int8, MOST_SWAPS)
    """How much a greedy player likes the special gems that it takes or makes."""
    overlap: Array = array(np.float64, MOST_SWAPS)
    foreseen: Array = array(np.float64, MOST_SWAPS)
    sampled: Array = array(np.float64, MOST_SWAPS)
    scores: Array = array(np.float64, MOST_SWAPS)
    running: Array = array(np.int8, MOST_SWAPS)


class Engine(Struct):
    width: int
    height: int
    kinds: int
    multiplier: int
    moves_left: int
    """Counting the one to be made; 0 if there is no limit, or it is not known."""
    blazing: bool
    gems: Array = array(np.int8, MAX_SIDE, MAX_SIDE)
    """By row and column: a kind from 1, or 0 for a gem that is not known."""
    marks: Array = array(np.int8, MAX_SIDE, MAX_SIDE)
    landing: Array = array(np.int8, MAX_SIDE, MAX_SIDE)
    obstacles: Array = array(np.int8, MAX_SIDE, MAX_SIDE)
    locks: Array = array(np.int64, WORDS)
    """The locks that never break, as the words of a bit plane."""
    scoring: Scoring
    values: Values
    budget: Budget
    beam: Beam
    swaps: Swaps
    dice: Dice
