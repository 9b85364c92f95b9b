"""Tells hidden tiles from blank ones on a skin never seen, by the rules of the game.

A blank opens its neighbours, so a patch of empty tiles is all blank or all hidden. A patch is
hidden if the numbers around it need mines there. What the rules leave open goes by looks.
"""

from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.core.screen import Image
from gridsight.minesweeper.position import BLUNDER, DIGITS, FLAG, MINE, QUESTION
from gridsight.minesweeper.sight.masks import Mask, beside, neighbour_counts
from gridsight.minesweeper.sight.naming import EMPTY, Signs, among
from gridsight.minesweeper.sight.tile_classes import NOT_A_TILE
from gridsight.vision.clusters import pooled

_OTHER_COLOUR = 30
"""Neighbours whose colours differ by more are not of one patch, whatever the rules say."""
_NEEDED_SHARE = 0.2
"""The share of a patch's border that must need it, so that one misread does not hide a lake."""
_FEW_UNREAD = 6
_SAME_LOOK = 2.0
_RIM_MARGIN = 3
_MOST_SAMPLES = 400

Looks = NDArray[np.float32]


def find_blanks(signs: Signs, tiles: Image) -> tuple[Mask, Mask]:
    """Of the EMPTY cells in the grid `signs`: those that are open, and those hemmed in by so
    many unread tiles that the rules cannot speak."""
    empty, undecided = signs == EMPTY, np.zeros(signs.shape, np.bool_)
    if not among(signs, DIGITS).any():
        return undecided, undecided
    looks = _looks(tiles).reshape(*signs.shape, -1)
    patches = _patches(empty, looks[..., :3])
    unread = signs == NOT_A_TILE
    if unread.sum() > _FEW_UNREAD and not among(signs, MINE + BLUNDER).any():
        for patch in patches:
            border = beside(patch) & ~empty
            undecided |= patch & ((border & unread).sum() > _NEEDED_SHARE * border.sum())
    hidden = [_is_needed(patch, patch, signs) for patch in patches]
    strangeness = _rims_from(DIGITS, tiles, signs)
    if not any(hidden) and (signs == FLAG).any():
        # With every mine flagged, no number needs a hidden tile; but a flag stands on one.
        like_flag = _RIM_MARGIN * (_rims_from(FLAG, tiles, signs) + 1) < strangeness
        hidden = [bool(like_flag[patch].mean() > 0.5) for patch in patches]
    while True:
        blank = _blanks_by_look(patches, hidden, looks)
        # Two patches may each seem spare only because the other could hold the mines.
        clashing = [
            index
            for index, patch in enumerate(patches)
            if (patch & blank).any() and _is_needed(patch, blank, signs)
        ]
        if not clashing:
            return blank & ~undecided, undecided
        hidden[max(clashing, key=lambda index: np.median(strangeness[patches[index]]))] = True


def _blanks_by_look(patches: list[Mask], known_hidden: list[bool], looks: Looks) -> Mask:
    """The other patches, less those that look like the hidden ones."""
    hidden, free, blank = np.zeros((3, *looks.shape[:2]), np.bool_)
    for patch, is_hidden in zip(patches, known_hidden, strict=True):
        (hidden if is_hidden else free)[patch] = True
    if not hidden.any() or not free.any():
        return free
    from_hidden = np.zeros(hidden.shape, np.float32)
    from_hidden[free] = _distances(looks[free], looks[hidden])
    noise = max(_SAME_LOOK, 2 * _spread(looks[hidden]))
    large = [(np.median(from_hidden[patch]), patch) for patch in patches if patch.sum() >= 4]
    clear_gap = max(noise, 0.5 * max((gap for gap, _ in large), default=0))
    for gap, patch in large:
        blank |= patch & (gap > clear_gap)
    sure_blanks = looks[blank]
    for patch in (patch for patch in patches if (patch & free & ~blank).any()):
        limit = _distances(looks[patch], sure_blanks).mean() if len(sure_blanks) else noise
        if from_hidden[patch].mean() > min(limit, max(3 * noise, clear_gap)):
            blank |= patch
    # On a shaded board a pocket may be like only those blanks that were themselves in doubt.
    for patch in (patch for patch in patches if blank.any() and (patch & free & ~blank).any()):
        from_blank = _distances(looks[patch], looks[blank]).mean()
        if from_hidden[patch].mean() > 3 * max(noise, from_blank):
            blank |= patch
    return blank


def _rims_from(wanted: str, tiles: Image, signs: Signs) -> Looks:
    """How far each tile's rim is from the nearest of those that show a wanted sign."""
    rim = np.ones((8, 8), np.bool_)
    rim[1:-1, 1:-1] = False
    rims = pooled(tiles, 8)[:, rim].reshape(len(tiles), -1)
    return _distances(rims, rims[among(signs, wanted).ravel()]).reshape(signs.shape)


def _looks(tiles: Image) -> Looks:
    """The colour of the middle, then the relief against that colour."""
    blocks = pooled(tiles[:, 1:-2, 1:-2], 7)
    middle = np.median(blocks[:, 2:5, 2:5], axis=(1, 2))
    relief = (blocks - middle[:, None, None]).mean(axis=3).reshape(len(tiles), -1)
    return np.hstack([middle, relief / 4]).astype(np.float32)


def _distances(looks: Looks, samples: Looks) -> Looks:
    """From each look to the nearest sample."""
    return cast(Looks, _all_distances(looks, samples).min(axis=1))


def _all_distances(looks: Looks, samples: Looks) -> Looks:
    few = samples[:: len(samples) // _MOST_SAMPLES + 1].astype(np.float64)
    squares = (looks.astype(np.float64) ** 2).sum(1)[:, None] + (few**2).sum(1) - 2 * looks @ few.T
    return cast(Looks, np.sqrt(np.maximum(squares, 0) / 3))


def _spread(looks: Looks) -> float:
    """How far a look usually lies from its nearest fellow."""
    if len(looks) < 3:
        return 0.0
    few = looks[:: len(looks) // _MOST_SAMPLES + 1]
    return float(np.quantile(np.sort(_all_distances(few, few), axis=1)[:, 1], 0.9))


def _patches(empty: Mask, colours: Looks) -> list[Mask]:
    """Cells sit at the even places of a grid twice as fine, and links between them at the odd."""
    links = np.zeros((2 * empty.shape[0] - 1, 2 * empty.shape[1] - 1), np.uint8)
    links[::2, ::2] = empty
    across, down = (np.abs(np.diff(colours, axis=a)).max(axis=2) < _OTHER_COLOUR for a in (1, 0))
    links[::2, 1::2] = empty[:, 1:] & empty[:, :-1] & across
    links[1::2, ::2] = empty[1:] & empty[:-1] & down
    count, labels = cv2.connectedComponents(links, connectivity=4)
    return [labels[::2, ::2] == label for label in range(1, count)]


def _is_needed(patch: Mask, blank: Mask, signs: Signs) -> bool:
    """Whether the patch, as part of `blank`, starves the numbers around it or touches mines."""
    numbered, mines = among(signs, DIGITS), among(signs, MINE + BLUNDER)
    if mines.sum() > 2 and (beside(patch) & (mines | (signs == NOT_A_TILE))).sum() > 1:
        # Once the mines are shown, no number needs a hidden tile; but no blank touches a mine.
        return True
    values = np.where(numbered, signs.view(np.uint32) - ord("0"), 0)
    border = beside(patch) & numbered
    starved = border & (neighbour_counts(~numbered & ~blank) < values)
    marked = beside(patch, diagonal=False) & among(signs, FLAG + QUESTION + MINE + BLUNDER)
    against, all_told = starved.sum() + marked.sum(), border.sum() + marked.sum()
    return bool(against >= _NEEDED_SHARE * all_told)
