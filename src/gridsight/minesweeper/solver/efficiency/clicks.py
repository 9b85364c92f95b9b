"""Scores each safe click: an open, or a chord with the flags that it needs.

A click's features say what it opens and costs, and how it changes what other chords could save.
Their weights are tuned by self-play in `training.efficiency`.
"""

import numpy as np

from gridsight.core.compiled.kernels import entry_kernel, kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.efficiency.prospects import (
    BARE,
    BLOCKED,
    FLAG_COST,
    FLAGGED,
    Prospects,
    is_hidden,
    survey,
    undecided_around,
)
from gridsight.minesweeper.solver.kernels.state.board import (
    CELLS,
    MINED,
    NO_CELL,
    OPEN,
    SAFE,
    UNDECIDED,
)

BIAS, WORTH, OPENED, FLAGS, FLOODS, TELLS, TELLS_MUCH, OWN_SAVING, OWN_SAVING_NOW = range(9)
BEST_BEFORE, BEST_READY_BEFORE, BEST_AFTER, BEST_OPENED, CHEAP_CELLS, OVERTAKEN = range(9, 15)
GAINS, LOSSES = 15, 21
"""Each begins six features: for rivals that are ready or not, at three levels of saving."""
FEATURES = 27


class Chooser(Struct):
    prospects: Prospects
    weights: Array = array(np.float64, 2, FEATURES)
    """For an open, and for a chord."""
    features: Array = array(np.float64, FEATURES)
    rivals: int
    rival: Array = array(np.int32, 25)
    """The cells on which a later chord is changed by this click."""
    listed: Array = array(np.int8, CELLS)
    taken: Array = array(np.float64, CELLS)
    """The worth that this click takes from a chord there."""
    flagged: Array = array(np.float64, CELLS)
    """The cost of the flags that this click gives to a chord there."""


@kernel
def can_chord(view: Prospects, number: int) -> bool:
    """Says whether every cell around a number is settled, and a chord would open some."""
    opens = False
    for way in range(8):
        cell = number + view.step[way]
        if view.known[cell] == UNDECIDED or (is_hidden(view, cell) and view.marks[cell] == BLOCKED):
            return False
        if view.known[cell] == SAFE:
            if view.marks[cell] != BARE:
                return False
            opens = True
    return opens


@kernel
def _touch_rivals(chooser: Chooser, cell: int, centre: int, taken: float, flagged: float) -> None:
    view = chooser.prospects
    for way in range(8):
        rival = cell + view.step[way]
        if view.known[rival] < MINED and rival != centre:
            if not chooser.listed[rival]:
                chooser.listed[rival], chooser.rival[chooser.rivals] = True, rival
                chooser.taken[rival] = chooser.flagged[rival] = 0.0
                chooser.rivals += 1
            chooser.taken[rival] += taken
            chooser.flagged[rival] += flagged


@kernel
def _add_opened(chooser: Chooser, cell: int, centre: int) -> None:
    view, features = chooser.prospects, chooser.features
    undecided = undecided_around(view, cell)
    features[WORTH] += view.worth[cell]
    features[OPENED] += 1
    features[FLOODS] += (1 - features[FLOODS]) * view.blank[cell]
    features[TELLS] = max(features[TELLS], min(undecided, 1))
    features[TELLS_MUCH] += undecided / 4
    features[BEST_OPENED] = max(features[BEST_OPENED], view.saving[cell])
    best = 0.0
    for way in range(8):
        rival = cell + view.step[way]
        if view.known[rival] < MINED and rival != centre:
            best = max(best, (1 - view.chances[rival]) * view.saving[rival])
    features[CHEAP_CELLS] += view.worth[cell] * best / (1 + best)
    _touch_rivals(chooser, cell, centre, view.worth[cell], 0.0)


@kernel
def _add_rivals(chooser: Chooser, own_saving: float) -> None:
    view, features = chooser.prospects, chooser.features
    for index in range(chooser.rivals):
        rival = chooser.rival[index]
        chooser.listed[rival] = False
        is_ready = view.known[rival] != UNDECIDED and not undecided_around(view, rival)
        share, before = 1 - view.chances[rival], view.saving[rival]
        lessened = before - chooser.taken[rival]
        after = lessened + chooser.flagged[rival]
        for level in range(3):
            floor, place = level - 1.0, 3 * is_ready + level
            features[LOSSES + place] += share * (max(before, floor) - max(lessened, floor)) / 4
            features[GAINS + place] += share * (max(after, floor) - max(lessened, floor)) / 4
        if chooser.taken[rival]:
            best = BEST_READY_BEFORE if is_ready else BEST_BEFORE
            features[best] = max(features[best], share * before)
        if chooser.flagged[rival]:
            features[BEST_AFTER] = max(features[BEST_AFTER], share * after)
    best_rival = max(features[BEST_BEFORE], features[BEST_READY_BEFORE])
    features[OVERTAKEN] = max(best_rival - max(own_saving, 0.0), 0.0)


@kernel
def _score(chooser: Chooser, centre: int) -> float:
    view, features = chooser.prospects, chooser.features
    chooser.rivals = 0
    for feature in range(FEATURES):
        features[feature] = 0.0
    features[BIAS], is_chord = 1.0, int(view.known[centre] == OPEN)
    for way in range(8 * is_chord):
        cell = centre + view.step[way]
        if view.known[cell] == SAFE:
            _add_opened(chooser, cell, centre)
        elif view.known[cell] == MINED and view.marks[cell] != FLAGGED:
            features[FLAGS] += 1
            _touch_rivals(chooser, cell, centre, 0.0, view.settings[FLAG_COST])
    if not is_chord:
        _add_opened(chooser, centre, centre)
    features[OWN_SAVING] = max(view.saving[centre], -1.0)
    if not undecided_around(view, centre):
        features[OWN_SAVING_NOW] = max(view.saving[centre], 0.0)
    _add_rivals(chooser, view.saving[centre])
    score = 0.0
    for feature in range(FEATURES):
        score += chooser.weights[is_chord, feature] * features[feature]
    return score


@kernel
def best_click(chooser: Chooser) -> int:
    """Gives a safe cell to open or a number to chord on; NO_CELL if no cell is safe."""
    view, best, highest = chooser.prospects, NO_CELL, -np.inf
    survey(view)
    for cell in range(view.end):
        if view.known[cell] == SAFE or (view.known[cell] == OPEN and can_chord(view, cell)):
            score = _score(chooser, cell)
            if score > highest:
                best, highest = cell, score
    return best


@entry_kernel
def choose_click(chooser: Chooser) -> int:
    return best_click(chooser)
