"""Chooses the cheapest labelling of a board's tiles, in which a broken rule is a cost.

Costs are negative log-chances. Like tiles are one piece of evidence and take one sign together.
A cell is in doubt when its runner-up costs little more.
"""

from typing import NamedTuple

import numpy as np

from gridsight.core.screen import Image
from gridsight.minesweeper.position import BLUNDER, COVERED, DIGITS, FLAG, HIDDEN, MINE, QUESTION
from gridsight.minesweeper.sight.context import NUMBER, ROLES, ground_colours
from gridsight.minesweeper.sight.masks import Mask, beside, joined_to, neighbour_counts, parts_of
from gridsight.minesweeper.sight.naming import Signs, among
from gridsight.minesweeper.sight.tile_classes import NOT_A_TILE, PRINTED_ZERO, START, TILE_CLASSES
from gridsight.vision.features import Floats
from gridsight.vision.similarity import distances

SIGNS = TILE_CLASSES.replace(PRINTED_ZERO, "")
MARGIN = 4.0
"""The least extra cost of the runner-up at which a cell is not in doubt."""

_BROKEN_RULE = 4.0
_LEAK, _MOST_LEAKS = 2.0, 4
"""The cost of a blank beside a hidden tile. It is capped, since some games fail to open those."""
_TWO_MEANINGS, _MOST_PRESSED = 8.0, 9
"""The cost of a blank that looks just like more hidden tiles than can be held down."""
_PLAIN, _CERTAIN, _FEWEST_REPEATS = 0.9, 0.99, 3
_ANY_TILE_A_MINE, _FEWEST_MINES = 0.3, 0.04
_TIMES_NEARER, _SAME_GROUND = 5, 2.0
_OTHER_GROUND, _POCKET_IS_HIDDEN = 10.0, 0.005
_SOME_LIKENESS = 0.02
_MOST_TRIALS, _ROUNDS = 400, 3
_MEANINGS = (COVERED + START, MINE + BLUNDER)
"""Signs that prove the same, and so are no rivals of each other."""
_RIVALS = np.array(
    [[a != b and not any(a in m and b in m for m in _MEANINGS) for a in SIGNS] for b in SIGNS]
)
_SIGNS = np.array(list(SIGNS))
_BLANK, _HIDDEN, _FLAG, _MINE = map(SIGNS.index, "0" + HIDDEN + FLAG + MINE)


class Labelling(NamedTuple):
    signs: Signs
    rivals: Signs
    margins: Floats
    """All by row and column: the best sign, the runner-up, and how much more that costs."""


def sign_chances(roles: Floats, alone: Floats) -> Floats:
    """Gives the chances of `SIGNS`. The context says whether a tile is a number, and the tile
    itself says which; one that is like no digit may be any."""
    digits = (
        alone[..., 1:9] + 0.1 * (1 - alone[..., 1:9].sum(axis=-1, keepdims=True)).clip(0) + 1e-6
    )
    digits *= roles[..., [ROLES.index(NUMBER)]] / digits.sum(axis=-1, keepdims=True)
    chances = np.concatenate([roles[..., :1], digits, roles[..., 2:]], axis=-1)
    # A digit that is beyond doubt stands, so that a board which it breaks is refused.
    certain = alone[..., 1:9].max(axis=-1) > _CERTAIN
    chances[certain] *= 1e-4
    chances[certain, 1:9] = alone[certain, 1:9]
    if chances[..., _HIDDEN].max() < _PLAIN:
        # A few games flag with a bare colour. With no other hidden tile, it is likelier to be one.
        moved = 0.9 * emptiness(alone) * chances[..., _FLAG]
        chances[..., _FLAG] -= moved
        chances[..., _HIDDEN] += moved
    if roles[..., ROLES.index(NUMBER)].max() < 0.5 and chances[..., _MINE].mean() < _FEWEST_MINES:
        # A loss at the first click shows every mine, so a few marks are places to start.
        chances[..., SIGNS.index(START)] += chances[..., _MINE]
        chances[..., _MINE] *= 0.01
    return chances


def with_mine_odds(chances: Floats, alone: Floats, odds: float) -> Floats:
    """Multiplies the chance of a mine by `odds`, as far as the tile is like no other sign."""
    mine_like = alone[..., [*map(TILE_CLASSES.index, MINE + BLUNDER + NOT_A_TILE)]] @ (1, 1, 0.3)
    factor = (_ANY_TILE_A_MINE + odds * mine_like)[..., None].astype(np.float32)
    return np.where(among(_SIGNS, MINE + BLUNDER), chances * factor, chances)


def emptiness(alone: Floats) -> Floats:
    """Gives each tile's chance of bearing no mark."""
    return alone[..., _BLANK] + alone[..., _HIDDEN]


def broken_rules(signs: Signs) -> Mask:
    """Gives the numbers that have too few cells for their mines, or too many sure mines."""
    numbered = among(signs, DIGITS)
    values = np.where(numbered, signs.view(np.uint32) - ord("0"), 0)
    room = neighbour_counts(~numbered)
    if (among(signs, MINE + BLUNDER)).any():
        # Some games draw a mine or a wrong flag over the numbers once they are lost.
        return numbered & ((room < values) | (neighbour_counts(signs == MINE) > values))
    mines = beside(numbered & (room == values) & (values > 0)) & among(
        signs, HIDDEN + FLAG + QUESTION
    )
    return numbered & ((room < values) | (neighbour_counts(mines) > values))


def overruled(signs: Signs, alone: Floats, clusters: np.ndarray) -> Mask:
    """Gives the cells whose sign goes against what the tile plainly shows: a clear digit, a
    strange picture that the board does not repeat, or nothing like the digit chosen."""
    plain, shown = alone.max(axis=2) > _PLAIN, np.array(list(TILE_CLASSES))[alone.argmax(axis=2)]
    lone = np.bincount(clusters.ravel())[clusters] < _FEWEST_REPEATS
    odd = plain & (shown != signs) & (among(shown, DIGITS[1:]) | ((shown == NOT_A_TILE) & lone))
    # With several unreadable digits, the rules may fit more than one choice of them.
    support = np.where(signs[..., None] == _SIGNS[1:9], alone[..., 1:9], 0).sum(axis=2)
    return odd | (among(signs, DIGITS[1:]) & (support < _SOME_LIKENESS))


def share_accounted_for(signs: Signs) -> float:
    """Gives the share of the numbers beside which enough mines and flags are shown."""
    numbered = among(signs, DIGITS[1:])
    shown = neighbour_counts(among(signs, MINE + BLUNDER + FLAG))[numbered]
    return float((shown >= signs[numbered].astype(int)).mean()) if numbered.any() else 1.0


def hidden_like_open(signs: Signs, tiles: Image) -> Mask:
    """Gives the hidden tiles that have an open tile's ground, where most hidden tiles do not."""
    grounds = ground_colours(tiles).reshape(*signs.shape, -1)
    hidden, opened = signs == HIDDEN, among(signs, DIGITS)
    found = np.zeros(signs.shape, np.bool_)
    if hidden.any() and opened.any():
        gaps = distances(grounds[hidden], grounds[opened]).min(axis=1)
        found[hidden] = gaps < min(np.median(gaps) / _TIMES_NEARER - 0.5, _SAME_GROUND)
    return found


def with_walled_in_blanks(chances: Floats, tiles: Image, empty: Mask) -> Floats:
    """Leans towards blanks for plain tiles that lie as only a flood does, where none is yet seen.

    They are of a colour that no other hidden tile has, and numbers wall them in and need none.
    """
    signs = _SIGNS[chances.argmax(axis=2)]
    plain = empty & (signs == HIDDEN)
    outside = joined_to(beside(~plain & ~among(signs, DIGITS)), plain)
    pockets = [each for each in parts_of(plain & ~outside) if each.sum() < plain.sum() / 2]
    if (signs == "0").any() or not pockets:
        return chances
    grounds, chances = ground_colours(tiles).reshape(*signs.shape, -1), chances.copy()
    for pocket in pockets:
        is_apart = distances(grounds[pocket], grounds[plain & ~pocket]).min() > _OTHER_GROUND
        if is_apart and not broken_rules(np.where(pocket, "0", signs)).any():
            # One such tile may be lit by the pointer, so it is only put in doubt.
            chances[pocket, _BLANK] = chances[pocket, _HIDDEN]
            chances[pocket, _HIDDEN] *= _POCKET_IS_HIDDEN if pocket.sum() > 1 else 1
    return chances


def decode(chances: Floats, clusters: np.ndarray, empty: Mask) -> Labelling:
    """Takes the chances of `SIGNS`, the clusters of like tiles, and the tiles that bear no mark."""
    # The context may set one tile apart from its likes, as it does a pressed one among blanks.
    groups = np.unique(clusters * len(SIGNS) + chances.argmax(axis=2), return_inverse=True)[1]
    groups = groups.reshape(clusters.shape)
    own = np.zeros((groups.max() + 1, len(SIGNS)), np.float32)
    np.add.at(own, groups, chances)
    own = -np.log(own / own.sum(axis=1, keepdims=True) + 1e-7)
    hidden, blank = (
        np.bincount(clusters.ravel(), chances.argmax(axis=2).ravel() == sign)[clusters]
        for sign in (_HIDDEN, _BLANK)
    )
    own[np.unique(groups[hidden > np.minimum(blank, _MOST_PRESSED)]), _BLANK] += _TWO_MEANINGS
    chosen, costs = own.argmin(axis=1), own
    for _ in range(_ROUNDS):
        costs, changed = _sweep(own, chosen, groups, empty)
        if not changed:
            break
    extra = costs - costs[np.arange(len(costs)), chosen][:, None]
    extra[~_RIVALS[chosen]] = np.inf
    return Labelling(
        _SIGNS[chosen][groups], _SIGNS[extra.argmin(axis=1)][groups], extra.min(axis=1)[groups]
    )


def _sweep(own: Floats, chosen: np.ndarray, groups: np.ndarray, empty: Mask) -> tuple[Floats, bool]:
    """Moves each group in turn to its cheapest sign. Gives all costs, the rules included."""

    def faults() -> tuple[Mask, Mask]:
        signs = _SIGNS[chosen][groups]
        leaks = (signs == "0") & empty & beside(signs == HIDDEN, diagonal=False)
        return broken_rules(signs), leaks

    costs, changed, trials, (broken, leaks) = own.copy(), False, 0, faults()
    suspects = np.zeros(len(own), np.bool_)
    suspects[groups[broken | leaks | beside(broken | leaks)]] = True
    at_stake = _BROKEN_RULE * broken.sum() + _LEAK * min(leaks.sum(), _MOST_LEAKS)
    gains = own[np.arange(len(own)), chosen] + MARGIN + suspects * at_stake
    within_reach = (own < gains[:, None]) & _RIVALS[chosen]
    for group in np.flatnonzero(within_reach.any(axis=1)):
        if (trials := trials + within_reach[group].sum()) > _MOST_TRIALS:
            break
        held, before = chosen[group], np.sum(faults(), axis=(1, 2))
        for sign in np.flatnonzero(within_reach[group]):
            chosen[group] = sign
            more_broken, more_leaks = np.sum(faults(), axis=(1, 2)) - before
            cost = _BROKEN_RULE * more_broken + _LEAK * more_leaks.clip(-_MOST_LEAKS, _MOST_LEAKS)
            # Calling a tile unreadable must not pay, or it would explain away every conflict.
            costs[group, sign] += max(cost, 0) if SIGNS[sign] == NOT_A_TILE else cost
        chosen[group] = costs[group].argmin()
        changed |= chosen[group] != held
    return costs, changed
