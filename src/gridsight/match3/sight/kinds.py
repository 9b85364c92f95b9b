"""Learns a board's kinds of gem from the board itself, and names each cell."""

import colorsys
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gridsight.match3 import position as signs
from gridsight.match3.formats import multiplier_shown_by
from gridsight.match3.position import COLOUR_NAMES, LETTERS, MAX_KINDS, UNKNOWN, Position
from gridsight.match3.sight.gem_classes import (
    COLOUR_SIZE,
    CUBE,
    NO_GEM,
    SAME_KIND,
)
from gridsight.match3.sight.sighting import Floats, Sighting
from gridsight.match3.sight.specials import specials_among
from gridsight.match3.sight.twins import ALIKE, UNLIKE, Repeats, differences, repeats_in

_HUES = {"R": 355, "O": 28, "Y": 55, "G": 120, "C": 180, "B": 212, "P": 292}
_MERGED, _SPLIT = 0.75 * SAME_KIND, 0.25 * SAME_KIND
"""Groups that are nearer than the first are one kind, unless they are further apart than the second
and both are tight, or repeat pictures that are unlike."""
_LARGE = 4
_FURTHEST, _LEAD = 1.6 * SAME_KIND, 0.35 * SAME_KIND
"""A gem is named if it is that near to a kind, and that much nearer than to any other. A very near
one needs less of a lead, since two kinds may look much alike."""
_STRANGE = 0.03


@dataclass(frozen=True)
class Kinds:
    letters: str
    looks: Floats
    middles: Floats
    repeats: Repeats

    def signs(self, seen: Sighting) -> NDArray[np.str_]:
        """In reading order."""
        return self._signs(self.repeats.corrected(seen))

    def _signs(self, seen: Sighting) -> NDArray[np.str_]:
        chances, multiplier = seen.chances, seen.multipliers()
        gaps = np.square(seen.looks[:, None] - self.looks)
        # A multiplier has its kind's colour, but need not have its shape.
        distances = np.where(multiplier[:, None], gaps[..., :COLOUR_SIZE].sum(2), gaps.sum(2))
        # A gem that is one kind's picture exactly is not of a kind whose picture is far from it.
        apart = differences(seen.middles, self.middles)
        distances += _FURTHEST * ((apart > UNLIKE) & (apart.min(axis=1, keepdims=True) < ALIKE))
        nearest, second = np.sort(np.pad(distances, ((0, 0), (0, 1)), constant_values=99))[:, :2].T
        named = (nearest < _FURTHEST) & (second - nearest > np.minimum(_LEAD, 0.3 + 3 * nearest))
        named &= chances[:, NO_GEM] + chances[:, CUBE] < 0.5
        cells = np.where(named, np.array(list(self.letters))[distances.argmin(axis=1)], UNKNOWN)
        # What is like none of the kinds is unlikely to be a gem of any colour.
        gem = 1 - chances[:, CUBE] - chances[:, NO_GEM]
        gem[nearest >= _FURTHEST] *= _STRANGE
        cells[chances[:, CUBE] > 1.5 * (gem + chances[:, NO_GEM])] = signs.CUBE
        return cells

    def position(self, seen: Sighting) -> Position:
        """Under plain rules."""
        seen = self.repeats.corrected(seen)
        cells = self._signs(seen)
        specials = specials_among(seen, cells)
        rows = tuple(map("".join, cells.reshape(-1, seen.width).tolist()))
        return Position(rows, specials=specials, multiplier=multiplier_shown_by(specials) or 1)


def learn_kinds(seen: Sighting) -> Kinds | None:
    """None if there are no plain gems to learn from."""
    repeats = repeats_in(seen)
    plain = np.flatnonzero(repeats.ordinary(seen))
    if not len(plain):
        return None
    looks, middles, colours = seen.looks[plain], seen.middles[plain], seen.colours()[plain]
    kept: list[list[int]] = []
    for group in sorted(_groups(looks, middles), key=len, reverse=True)[:MAX_KINDS]:
        # One or two odd gems are more often something drawn over a gem than a rare kind.
        clear = _FURTHEST * (1.5 if len(group) == 1 else 1) if len(group) < 3 else 0
        if all(np.square(_usual(looks, [group]) - _usual(looks, [k])).sum() > clear for k in kept):
            kept.append(group)
    letters = _letters_for(list(_usual(colours, kept)))
    return Kinds(letters, _usual(looks, kept), _usual(middles, kept), repeats)


def _usual(values: Floats, groups: list[list[int]]) -> Floats:
    return np.array([np.median(values[group], axis=0) for group in groups])


def _groups(looks: Floats, middles: Floats) -> list[list[int]]:
    """Joins the two nearest groups, again and again; cells with one picture first."""
    groups, centres = [[index] for index in range(len(looks))], looks.copy()
    pictures = differences(middles, middles)
    gaps = np.square(centres[:, None] - centres).sum(axis=2)
    np.fill_diagonal(gaps, np.inf)
    twins = (pictures < ALIKE) & (gaps < _MERGED)
    while gaps.min() < _MERGED:
        waiting = twins & (gaps < _MERGED)
        nearest = np.where(waiting, gaps, np.inf) if waiting.any() else gaps
        one, other = divmod(int(nearest.argmin()), len(gaps))
        if _distinct(looks, pictures, groups[one], groups[other], gaps[one, other]):
            gaps[one, other] = gaps[other, one] = np.inf
            continue
        groups[one], groups[other] = groups[one] + groups[other], []
        centres[one] = looks[groups[one]].mean(axis=0)
        apart = np.where(list(map(bool, groups)), np.square(centres - centres[one]).sum(1), np.inf)
        gaps[one], gaps[:, one] = apart, apart
        gaps[other], gaps[:, other], gaps[one, one] = np.inf, np.inf, np.inf
    return list(filter(None, groups))


def _distinct(
    looks: Floats, pictures: Floats, one: list[int], other: list[int], gap: float
) -> bool:
    fewest, both = min(len(one), len(other)), (one, other)
    repeated = all(np.median(pictures[np.ix_(group, group)]) < ALIKE for group in both)
    unlike = fewest >= _LARGE - 1 and repeated and np.median(pictures[np.ix_(one, other)]) > UNLIKE
    tight = fewest >= _LARGE and gap > 12 * max(looks[group].var(axis=0).sum() for group in both)
    return bool(gap > _SPLIT and (unlike or tight))


def _letters_for(colours: list[Floats]) -> str:
    """The surest matches of a colour to a letter are made first; the rest get spare letters."""
    costs = sorted(
        (_unlikeness(colour, letter), index, letter)
        for index, colour in enumerate(colours)
        for letter in COLOUR_NAMES
    )
    chosen: dict[int, str] = {}
    for cost, index, letter in costs:
        if cost < 50 and index not in chosen and letter not in chosen.values():
            chosen[index] = letter
    spare = iter(LETTERS[len(COLOUR_NAMES) :])
    return "".join(chosen.get(index) or next(spare) for index in range(len(colours)))


def _unlikeness(colour: Floats, letter: str) -> float:
    """Roughly in degrees of hue."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(colour[::-1] / 255).tolist())
    if letter in "WK":
        return (
            160 * saturation * value
            + 80 * max(0.55 - value if letter == "W" else value - 0.3, 0)
            + 5
        )
    # Cyan is not one of the usual letters, so blue takes it if it can.
    return (
        abs((360 * hue - _HUES[letter] + 180) % 360 - 180)
        + 35 * (letter == "C")
        + 300 * max(0.25 - saturation, 0)
    )
