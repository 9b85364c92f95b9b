"""Proposes where a grid may be, and its pitch, from how edges repeat."""

import math
from collections import defaultdict
from functools import cache
from itertools import chain, zip_longest
from typing import NamedTuple, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.core.geometry import Point
from gridsight.vision.edges import ALONG, Edges

# A window's side, and the pitches that it looks for.
_WINDOWS = ((128, 11, 30), (256, 18, 64), (512, 36, 132), (768, 110, 200))
_BAND = 64
_PITCH_STEP = 1.008
_NEAR_STEPS = 4
_WEAKEST = 0.25
_MOST_OBLONG = 1.45

Floats = NDArray[np.float32]


class Proposal(NamedTuple):
    strength: float
    centre: Point
    across: float
    down: float
    reach: int
    """Half the side of the window in which it was measured."""

    def repeats(self, other: "Proposal") -> bool:
        """Says whether the two have one pitch, and were measured in much the same place."""
        apart = max(abs(self.centre.x - other.centre.x), abs(self.centre.y - other.centre.y))
        unlike = max(abs(self.across / other.across - 1), abs(self.down / other.down - 1))
        return unlike < 0.04 and apart < 3 * self.across


def propose(edges: Edges) -> list[Proposal]:
    """Gives proposals from edges, light and colour in turn.

    A gem has two sides, so its edges may repeat twice a cell. Its light and colour do not, and nor
    are they misled by a GIF's dither.
    """
    planes = zip(*map(_planes, edges.pixels, edges.strengths), strict=True)
    ranked = [_ranked(_bands(upright), _bands(level)) for upright, level in planes]
    return list(filter(None, chain.from_iterable(zip_longest(*ranked))))


def _planes(pixels: np.ndarray, strengths: np.ndarray) -> tuple[np.ndarray, ...]:
    blue, green, red = cv2.split(pixels)
    light = cv2.max(cv2.max(blue, green), red)
    return strengths, light, cv2.subtract(light, cv2.min(cv2.min(blue, green), red))


def _ranked(upright: Floats, level: Floats) -> list[Proposal]:
    """Gives strong ones first, but each pitch in turn, so that text cannot crowd out a board."""
    by_pitch: dict[tuple[int, int], list[Proposal]] = defaultdict(list)
    for window, low, high in _WINDOWS:
        for proposal in _scan(upright, level, window, low, high):
            across, down = (round(math.log(pitch, 1.06)) for pitch in proposal[2:4])
            by_pitch[across, down].append(proposal)
    ranked = [
        (proposal.strength / (1 + 0.5 * rank), proposal)
        for group in by_pitch.values()
        for rank, proposal in enumerate(sorted(group, reverse=True))
    ]
    return [proposal for _, proposal in sorted(ranked, reverse=True)]


def _bands(plane: np.ndarray) -> Floats:
    """Gives the sum of each column from the top down to every `_BAND` pixels."""
    rows = _BAND // ALONG
    bands = [plane[top : top + rows].sum(0, np.uint16) for top in range(0, len(plane), rows)]
    return ALONG * np.cumsum([0 * bands[0], *bands], axis=0, dtype=np.float32)


def _scan(upright: Floats, level: Floats, window: int, low: int, high: int) -> list[Proposal]:
    width, height = upright.shape[1], level.shape[1]
    xs, ys = _starts(width, window), _starts(height, window)
    pitches, comb = _comb(window, low, high)
    across = _comb_scores(upright, xs, ys, window, comb)
    down = _comb_scores(level, ys, xs, window, comb).swapaxes(0, 1)
    proposals = []
    for row, column in np.argwhere(np.minimum(across.max(2), down.max(2)) >= _WEAKEST).tolist():
        x, y, one, other = xs[column], ys[row], across[row, column], down[row, column]
        centre = Point((x + min(x + window, width)) // 2, (y + min(y + window, height)) // 2)
        for i, j in _pitch_pairs(one, other):
            strength = math.sqrt(max(one[i], 0) * max(other[j], 0))
            if strength >= _WEAKEST:
                oblong = abs(i - j) > 2 * _NEAR_STEPS
                weight = 0.7 if oblong else 1
                proposals.append(
                    Proposal(strength * weight, centre, pitches[i], pitches[j], window // 2)
                )
    return proposals


def _starts(length: int, window: int) -> range:
    step = min(window // 2, 2 * _BAND)
    return range(0, max(length - window + step, 1), step)


def _comb_scores(bands: Floats, starts: range, besides: range, window: int, comb: Floats) -> Floats:
    """Gives how well each window repeats at each pitch, by `besides`, `starts` and pitch."""
    first = np.array(besides) // _BAND
    profiles = (
        bands[np.minimum(first + window // _BAND, len(bands) - 1)]
        - bands[np.minimum(first, len(bands) - 1)]
    )
    # Blurring forgives uneven tiles; taking out the slow part leaves what repeats.
    smooth = cv2.GaussianBlur(profiles, (0, 1), 0.5 + window / 256)
    varying = np.pad(smooth - cv2.blur(profiles, (window // 4 + 1, 1)), ((0, 0), (0, window)))
    windows = varying[:, np.add.outer(starts, np.arange(window))].reshape(-1, window)
    spectra = cv2.dft(np.pad(windows, ((0, 0), (0, window))), flags=cv2.DFT_ROWS)
    power = cv2.mulSpectrums(spectra, spectra, cv2.DFT_ROWS, conjB=True)
    lags = cv2.idft(power, flags=cv2.DFT_ROWS | cv2.DFT_SCALE | cv2.DFT_REAL_OUTPUT)[:, :window]
    scores = lags @ comb / (lags[:, :1] + 100 * window)
    return cast(Floats, scores.reshape(len(besides), len(starts), -1))


@cache
def _comb(window: int, low: int, high: int) -> tuple[list[float], Floats]:
    """Gives, for each pitch, weights that add lags at its multiples and take away those between."""
    pitches = np.exp(np.arange(np.log(low), np.log(high), np.log(_PITCH_STEP)))
    lags, comb = np.arange(window), np.zeros((window, len(pitches)), np.float32)
    for column, pitch in zip(comb.T, pitches, strict=True):
        teeth = min(4, int(0.6 * window / pitch))
        for tooth in range(1, teeth + 1):
            for lag, weight in ((tooth * pitch, 1), ((tooth - 0.5) * pitch, -0.5)):
                column += weight / teeth * np.maximum(1 - abs(lags - lag), 0)
    return pitches.tolist(), comb


def _peaks(scores: Floats, most: int) -> list[int]:
    rising, falling = scores[1:-1] > scores[:-2], scores[1:-1] >= scores[2:]
    peaks = np.flatnonzero(rising & falling & (scores[1:-1] > 0.5 * scores.max())) + 1
    return sorted(peaks.tolist(), key=lambda peak: -scores[peak])[:most]


def _pitch_pairs(across: Floats, down: Floats) -> set[tuple[int, int]]:
    pairs = {(_top_near(across, peak), _top_near(down, peak)) for peak in _peaks(across + down, 2)}
    i, j = int(across.argmax()), int(down.argmax())
    if _PITCH_STEP ** abs(i - j) < _MOST_OBLONG:
        pairs.add((i, j))
    return pairs


def _top_near(scores: Floats, index: int) -> int:
    start = max(index - _NEAR_STEPS, 0)
    return start + int(scores[start : index + _NEAR_STEPS + 1].argmax())
