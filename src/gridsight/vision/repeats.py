"""Weighs cells by whether they repeat the board's own tiles.

A board draws a few pictures over and over, and what stands around it does not. The lattice network
cannot compare cells that lie far apart, so this evidence is added to what it says.
"""

import cv2
import numpy as np

from gridsight.vision.features import Floats, View

REPEAT_SIDE = 6
"""Pixels a side of the thumbnails that are compared."""

_TRUSTED, _LIKELY, _MOST_TRUSTED, _FEWEST_TRUSTED = 0.9, 0.3, 150, 12
_SAME = 2.5
"""Thumbnails that differ by no more levels of colour than this show the same picture."""
_BLEED = 5.0
"""An outer tile may differ by this much more, since what lies beside it blurs into it."""
_FOR, _AGAINST = 6.0, -3.0
"""The log-odds that a repeat adds, and that a picture unlike any of the board's does."""


def repeat_odds(view: View, scores: Floats) -> Floats:
    """Takes each cell's chance so far of belonging to a board, and gives log-odds to add to it."""
    in_picture = np.outer(view.rows_shown, view.columns_shown)
    rows, columns = scores.shape
    pictures, shown = (
        each.reshape(rows, REPEAT_SIDE, columns, REPEAT_SIDE, 3)
        .swapaxes(1, 2)
        .reshape(rows * columns, -1)
        .astype(np.float32)
        for each in (view.pixels[:-1, :-1], np.dstack([in_picture] * 3))
    )
    whole = shown.all(axis=1).reshape(rows, columns)
    # A plain board looks much like other puzzles, so its likeliest cells must do.
    enough = np.count_nonzero((scores > _TRUSTED) & whole) >= 3 * _FEWEST_TRUSTED
    trusted = np.flatnonzero((scores > (_TRUSTED if enough else _LIKELY)) & whole)
    if len(trusted) < _FEWEST_TRUSTED:
        return np.zeros_like(scores)
    trusted = trusted[:: len(trusted) // _MOST_TRUSTED + 1]
    background = _background(pictures.reshape(rows, columns, -1, 3), whole, scores).ravel()
    pictures -= pictures[trusted].mean(axis=0)
    seen, known = pictures * shown, pictures[trusted]
    squares = (seen * seen).sum(axis=1)[:, None] - 2 * seen @ known.T + shown @ (known * known).T
    # A frame repeats too, but only along its own line.
    (ys, xs), (known_ys, known_xs) = (
        np.divmod(np.arange(scores.size), columns),
        np.divmod(trusted, columns),
    )
    squares[(ys[:, None] == known_ys) | (xs[:, None] == known_xs)] = np.inf
    nearest = np.sqrt(squares.min(axis=1).clip(0, 1e9) / shown.sum(axis=1).clip(1))
    usual = np.quantile(nearest[trusted], 0.7) + _BLEED
    odds = np.interp(nearest, (_SAME, usual, 2 * usual + _SAME), (_FOR, 0, _AGAINST))
    # A sliver at the picture's edge resembles too much.
    odds = np.minimum(odds, odds * shown.mean(axis=1) ** 2)
    odds[background] = odds[background].clip(max=_AGAINST / 2)
    odds[~shown.any(axis=1)] = 3 * _AGAINST
    return np.asarray(odds.reshape(rows, columns), np.float32)


def _background(pictures: Floats, shown: np.ndarray, scores: Floats) -> np.ndarray:
    """Gives the cells of one colour that runs on to the edge of the view. A page's background
    looks just like a blank tile without lines, so such a repeat proves nothing."""
    colours = pictures.mean(axis=2)
    flat = shown & (np.abs(pictures - colours[:, :, None]).mean(axis=(2, 3)) < _SAME)
    down, across = (np.abs(np.diff(colours, axis=axis)).max(axis=2) < _SAME for axis in (0, 1))
    # Cells lie at the even places, and the links between like neighbours at the odd ones.
    linked = np.zeros(2 * np.array(flat.shape) - 1, np.uint8)
    linked[::2, ::2], linked[1::2, ::2], linked[::2, 1::2] = flat, down, across
    areas = np.asarray(cv2.connectedComponents(linked, connectivity=4)[1], np.int32)[::2, ::2]
    rim = cv2.erode(np.pad(shown, 1).astype(np.uint8), np.ones((3, 3), np.uint8))[1:-1, 1:-1] == 0
    outer = np.isin(areas, areas[rim & (scores < 0.5)])
    return flat & outer & (np.bincount(areas.ravel())[areas] > 2)
