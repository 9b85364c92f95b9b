"""Learns a board's kinds of gem from the board itself, and gives each cell its cheapest sign.

Costs are negative log-chances. A cell is in doubt when its runner-up costs little more.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gridsight.core.geometry import Cell
from gridsight.match3 import position as signs
from gridsight.match3.formats import multiplier_shown_by
from gridsight.match3.position import MAX_KINDS, UNKNOWN, Position
from gridsight.match3.sight.gem_classes import (
    BLOCKER,
    COLOUR_SIZE,
    CUBE,
    HOLE,
    NO_GEM,
    PLAIN,
    SAME_KIND,
)
from gridsight.match3.sight.grouping import TWINS, Mask, differences, lines_in, merged, twin_groups
from gridsight.match3.sight.letters import letters_for
from gridsight.match3.sight.sighting import Sighting
from gridsight.match3.sight.specials import specials_among
from gridsight.vision.features import Floats

_OTHERS = {signs.CUBE: CUBE, signs.HOLE: HOLE, signs.BLOCKER: BLOCKER, UNKNOWN: NO_GEM}
_MARGIN = 1.5
_STRANGER = 1.6 * SAME_KIND
"""The cost of a gem that is of none of the kinds."""
_UNEXPECTED = 3.0
"""The cost of a hole or a blocker on a board that has no others."""
_WALLED_IN, _WALL_LINE = 15.0, 1.0
_CUBE_PRIOR = 0.2
"""Real boards hold hypercubes this much less often than those that the network learned from."""
_RARE = 2
"""So few gems of a kind may be something else: a booster, or a gem with something over it."""
_USUAL_KINDS = 7
"""Few games have more, so a further kind must be plainly gems."""
_SUREST = 1e-3
"""The least chance that the network is wrong about a theme that it has never seen."""


class Reading(NamedTuple):
    likeliest: Position
    """Under plain rules. A doubtful cell holds its likeliest sign."""
    doubtful: set[Cell]

    @property
    def position(self) -> Position:
        """Gives the position, with each doubtful cell unknown."""
        return self.likeliest.with_signs(dict.fromkeys(self.doubtful, UNKNOWN))


@dataclass(frozen=True)
class Kinds:
    letters: str
    embeddings: Floats
    pictures: Floats
    repeated: Mask
    """Whether so many cells showed a kind that its picture is a gem, whatever the network says."""
    walls: Mask
    """The cells that seemed to be holes or blockers."""
    unsure: Mask
    """The cells of a picture that may as well be a blocker as a gem."""

    def read(
        self, seen: Sighting, may_be_wall: Mask | bool = True, has_specials: bool = False
    ) -> Reading:
        options = np.array([*self.letters, *_OTHERS])
        costs = np.hstack([self._kind_costs(seen), self._other_costs(seen, may_be_wall)])
        cells = options[costs.argmin(axis=1)]
        is_wall = np.isin(cells, list(signs.WALLS))
        rivals = (options != cells[:, None]) & ~(
            is_wall[:, None] & np.isin(options, list(signs.WALLS))
        )
        margins = np.where(rivals, costs, np.inf).min(axis=1) - costs.min(axis=1)
        # In some themes, every gem looks a little like a hypercube, and so may a tool in a wall.
        cubes = seen.chances[:, CUBE]
        needed = (0.95 if is_wall.any() else 0.5) + 20 * cubes[cells != signs.CUBE].mean()
        clear_cube = (cells == signs.CUBE) & (cubes > needed)
        rare = ((cells[:, None] == cells).sum(axis=1) <= _RARE) & ~clear_cube
        doubtful = (margins < _MARGIN + 2 * is_wall) | rare
        specials = specials_among(seen, cells, has_specials)
        rows = tuple(map("".join, cells.reshape(-1, seen.width).tolist()))
        position = Position(rows, specials=specials, multiplier=multiplier_shown_by(specials) or 1)
        return Reading(position, seen.cells(doubtful))

    def holds_a_gem(self, seen: Sighting) -> Mask:
        """Gives the cells that plainly show one of these kinds."""
        alike = differences(seen.pictures, self.pictures).min(axis=1) < 2 * TWINS
        return np.asarray(alike & (self._kind_costs(seen).min(axis=1) < SAME_KIND / 2))

    def _kind_costs(self, seen: Sighting) -> Floats:
        gaps = np.square(seen.embeddings[:, None] - self.embeddings)
        # A multiplier has its kind's colour, but need not have its shape.
        costs = np.where(seen.multipliers()[:, None], gaps[..., :COLOUR_SIZE].sum(2), gaps.sum(2))
        apart = differences(seen.pictures, self.pictures)
        nearest = apart.min(axis=1, keepdims=True)
        costs += (nearest < TWINS) * np.minimum((apart - nearest) / 3, _STRANGER)
        gem = -np.log(_gem_chances(seen) + _SUREST**2)[:, None]
        return np.asarray(costs + np.where((apart < TWINS) & self.repeated, -_STRANGER / 2, gem))

    def _other_costs(self, seen: Sighting, may_be_wall: Mask | bool) -> Floats:
        chances = seen.chances[:, list(_OTHERS.values())]
        strangers = _gem_chances(seen) * np.exp(-_STRANGER)
        usual = self.walls.sum() > _RARE
        chances[:, 1:3] *= np.reshape(may_be_wall, (-1, 1)) * (1 if usual else np.exp(-_UNEXPECTED))
        # Among walls, what is no gem of any kind is more likely a wall than something passing.
        chances[:, 2] += usual * may_be_wall * (2 * chances[:, 3] + 12 * strangers + self.walls / 2)
        chances[:, 3] += strangers
        chances[:, 0] *= _CUBE_PRIOR
        if not usual and len(self.letters) >= _USUAL_KINDS:
            # With every kind accounted for, a strange thing at rest is likeliest a hypercube.
            chances[:, 0] += 2 * strangers + seen.chances[:, BLOCKER] / 2
        return np.asarray(-np.log(chances + 1e-12))


def learn_kinds(seen: Sighting) -> Kinds | None:
    """Gives None if there are no plain gems to learn from."""
    twins = twin_groups(seen)
    odds = _odds_of_kinds(seen, twins)
    plain = [group for group, each in zip(twins, odds, strict=True) if each > 0]
    if not plain:
        return None
    unsure = [
        g for g, each in zip(twins, odds, strict=True) if abs(each) < _MARGIN and g.sum() > _RARE
    ]
    walls = seen.chances[:, [HOLE, BLOCKER]].sum(axis=1) > 0.5
    walls &= ~np.any(plain, axis=0)
    groups: list[Mask] = []
    gems = _gem_chances(seen)
    ranked = sorted(merged(seen, plain), key=lambda g: g.sum() <= _RARE or gems[g].mean() < 0.8)
    for group in ranked[:MAX_KINDS]:
        if len(groups) >= _USUAL_KINDS and (group.sum() <= _RARE or gems[group].mean() < 0.8):
            walls |= group & (group.sum() > _RARE)
            continue
        gaps = np.square(
            _medians(seen.embeddings, [*groups, group]) - _medians(seen.embeddings, [group])
        )
        apart = gaps.sum(axis=1)[:-1].min(initial=np.inf) > _STRANGER and walls.sum() <= _RARE
        if not groups or group.sum() > _RARE or apart:
            groups.append(group)
    unsure += [
        group for group in groups if 2 * sum((group & u).sum() for u in unsure) > group.sum()
    ]
    # A kind far scarcer than the rest may be another kind's special gems.
    unsure += [g for g in groups if 2.5 * g.sum() < np.median(np.sum(groups, axis=1))]
    commonest = [max(twins, key=lambda twin: (twin & group).sum()) for group in groups]
    return Kinds(
        letters_for(list(_medians(seen.colours(), groups))),
        _medians(seen.embeddings, groups),
        _medians(seen.pictures, commonest),
        np.array([group.sum() > _RARE for group in commonest]),
        walls,
        np.any([np.zeros_like(walls), *unsure], axis=0),
    )


def _odds_of_kinds(seen: Sighting, twins: list[Mask]) -> Floats:
    """Gives the log-odds that each group of twins is plain gems. Gems come in numbers."""
    counts, gems = np.sum(twins, axis=1), _gem_chances(seen) + seen.chances[:, CUBE]
    # Special gems are rare, so many of one picture are plain, however special they look.
    chances = np.array(
        [(gems if g.sum() > _RARE + 1 else seen.chances[:, PLAIN])[g].mean() for g in twins]
    ).clip(_SUREST, 1 - _SUREST)
    odds = np.log(chances / (1 - chances))
    # The network may think little of a whole theme, so a group is judged beside the best.
    best = np.quantile(np.repeat(odds, counts), 0.7)
    walls = seen.chances[:, [HOLE, BLOCKER]].sum(axis=1)
    among_walls = (walls > 0.95).sum() > _RARE
    odds += max(0, 4 - best) * (counts > _RARE) + 0.25 * np.minimum(counts - 3, 8) - among_walls
    # Gems are well mixed, so a picture that stands only beside walls is likely one of them.
    around = np.pad(walls.reshape(-1, seen.width), 1, "reflect")
    beside = (around[2:, 1:-1] + around[:-2, 1:-1] + around[1:-1, 2:] + around[1:-1, :-2]) / 4
    odds -= [_WALLED_IN * max(beside.ravel()[group].mean() - 0.4, 0) for group in twins]
    # Walls may stand in lines of three, and gems at rest do not.
    odds -= [_WALL_LINE * lines_in(g, seen.width) * (walls[g].mean() > 0.05) for g in twins]
    return np.asarray(odds, np.float32)


def _gem_chances(seen: Sighting) -> Floats:
    return np.asarray(np.delete(seen.chances, list(_OTHERS.values()), axis=1).sum(axis=1))


def _medians(values: Floats, groups: list[Mask]) -> Floats:
    return np.array([np.median(values[group], axis=0) for group in groups])
