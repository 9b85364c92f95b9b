"""Sorts a board's cells into groups that each show one thing.

Three things say whether two groups are one kind: their embeddings, their pixels, and the rule
that a board at rest has no line of three. Each gives log-odds, and they are added.
"""

import numpy as np

from gridsight.match3.sight.gem_classes import SAME_KIND
from gridsight.match3.sight.sighting import Sighting
from gridsight.vision.features import Floats

Mask = np.ndarray

TWINS = 11
"""Pictures are twins if they differ by fewer levels of colour, on average."""

_LINE_ODDS, _MOST_LINES = 2.5, 2
_LARGE, _TWO_SPRITES, _ONE_SPRITE_GAP = 3, 8.0, 0.5


def differences(pictures: Floats, others: Floats) -> Floats:
    """Gives the mean difference in levels of colour between each picture and each other."""
    ones, twos = (each.reshape(len(each), -1) for each in (pictures, others))
    return np.asarray(np.abs(ones[:, None] - twos).mean(axis=2))


def lines_in(cells: Mask, width: int) -> int:
    """Counts the places at which three of these cells stand in a line."""
    grid = cells.reshape(-1, width)
    return sum(int((g[2:] & g[1:-1] & g[:-2]).sum()) for g in (grid, grid.T))


def twin_groups(seen: Sighting) -> list[Mask]:
    """Gives the groups of cells that show one picture, the largest first."""
    squares = np.square(seen.embeddings[:, None] - seen.embeddings).sum(axis=2)
    # A small gem leaves most of its cell bare, so the middles must agree too.
    middles = _middles(seen)
    alike = np.maximum(differences(seen.pictures, seen.pictures), differences(middles, middles))
    alike = (alike < TWINS) & (squares < SAME_KIND / 2)
    left, groups = np.ones(len(alike), np.bool_), []
    while left.any():
        groups.append(alike[((alike & left).sum(axis=1) * left).argmax()] & left)
        left &= ~groups[-1]
    return groups


def merged(seen: Sighting, groups: list[Mask]) -> list[Mask]:
    """Joins the nearest two groups that are likely one kind, until no two are."""
    groups = list(groups)
    # Some games leave lines standing, and then the rule says nothing.
    line_odds = _LINE_ODDS / (1 + sum(lines_in(group, seen.width) for group in groups))
    while len(groups) > 1:
        centres = np.array([seen.embeddings[group].mean(axis=0) for group in groups])
        gaps = np.square(centres[:, None] - centres).sum(axis=2)
        pairs = np.argwhere(np.triu(gaps < SAME_KIND, 1)).tolist()
        for one, other in sorted(pairs, key=lambda pair: gaps[tuple(pair)]):
            both = groups[one], groups[other]
            if _odds_of_two_kinds(seen, both, gaps[one, other], line_odds) < 0:
                groups[one] = groups[one] | groups.pop(other)
                break
        else:
            break
    return sorted(groups, key=np.count_nonzero, reverse=True)


def _middles(seen: Sighting) -> Floats:
    return seen.pictures[:, 1:-1, 1:-1]


def _are_two_sprites(seen: Sighting, both: tuple[Mask, Mask]) -> bool:
    """Says whether each group repeats its own picture exactly, and no chequered ground is why."""
    squares = np.add(*np.divmod(np.arange(len(seen.pictures)), seen.width)) % 2
    chequered = all(len(set(squares[group].tolist())) == 1 for group in both)
    if chequered or min(map(np.count_nonzero, both)) <= _LARGE:
        return False
    middles = [_middles(seen)[group] for group in both]
    usual = [np.median(each, axis=0) for each in middles]
    spread = max(np.abs(each - mid).mean() for each, mid in zip(middles, usual, strict=True))
    return bool(np.abs(usual[0] - usual[1]).mean() > 4 * spread + 4)


def _odds_of_two_kinds(
    seen: Sighting, both: tuple[Mask, Mask], gap: float, line_odds: float
) -> float:
    odds = gap - 0.75 * SAME_KIND
    if min(map(np.count_nonzero, both)) < _LARGE:
        return odds
    odds += _TWO_SPRITES * (gap > _ONE_SPRITE_GAP and _are_two_sprites(seen, both))
    new_lines = lines_in(both[0] | both[1], seen.width) - sum(lines_in(g, seen.width) for g in both)
    spread = max(seen.embeddings[group].var(axis=0).sum() for group in both)
    # Two tight groups are told apart by a smaller gap than two single gems are.
    tightness = np.log1p(gap**2 / (4 * spread + 0.1))
    return float(odds + tightness + line_odds * min(new_lines, _MOST_LINES) * min(1, 4 * gap))
