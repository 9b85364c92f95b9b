"""Proposes where a grid may be, and its pitch, from how edges repeat."""

from collections import defaultdict
from functools import cache
from itertools import chain, zip_longest
from typing import NamedTuple, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.core.geometry import Point
from gridsight.core.screen import Image
from gridsight.vision.edges import Edges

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


def propose(image: Image, edges: Edges) -> list[Proposal]:
    """Gives proposals from edges, light and colour in turn.

    A gem has two sides, so its edges may repeat twice a cell. Its light and colour do not, and nor
    are they misled by a GIF's dither.
    """
    blue, green, red = cv2.split(image)
    light = cv2.max(cv2.max(blue, green), red)
    colour = cv2.subtract(light, cv2.min(cv2.min(blue, green), red))
    planes = [edges, *((shade, cv2.transpose(shade)) for shade in (light, colour))]
    ranked = [_ranked(_bands(upright), _bands(level)) for upright, level in planes]
    return list(filter(None, chain.from_iterable(zip_longest(*ranked))))


def _ranked(upright: Floats, level: Floats) -> list[Proposal]:
    """Gives strong ones first, but each pitch in turn, so that text cannot crowd out a board."""
    by_pitch: dict[tuple[int, int], list[Proposal]] = defaultdict(list)
    for window, low, high in _WINDOWS:
        for proposal in _scan(upright, level, window, low, high):
            pitches = np.log([proposal.across, proposal.down]) / np.log(1.06)
            by_pitch[round(pitches[0]), round(pitches[1])].append(proposal)
    ranked = [
        (proposal.strength / (1 + 0.5 * rank), proposal)
        for group in by_pitch.values()
        for rank, proposal in enumerate(sorted(group, reverse=True))
    ]
    return [proposal for _, proposal in sorted(ranked, reverse=True)]


def _bands(edges: np.ndarray) -> Floats:
    return np.array(
        [
            edges[top : top + _BAND].sum(axis=0, dtype=np.uint16)
            for top in range(0, len(edges), _BAND)
        ],
        np.float32,
    )


def _scan(upright: Floats, level: Floats, window: int, low: int, high: int) -> list[Proposal]:
    width, height = upright.shape[1], level.shape[1]
    corners = [(x, y) for y in _starts(height, window) for x in _starts(width, window)]
    pitches, comb = _comb(window, low, high)
    across = _autocorrelations(upright, corners, window) @ comb
    down = _autocorrelations(level, [(y, x) for x, y in corners], window) @ comb
    proposals = []
    for (x, y), one, other in zip(corners, across, down, strict=True):
        if min(one.max(), other.max()) < _WEAKEST:
            continue
        centre = Point((x + min(x + window, width)) // 2, (y + min(y + window, height)) // 2)
        for i, j in _pitch_pairs(one, other):
            strength = float(np.sqrt(max(one[i], 0) * max(other[j], 0)))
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


def _autocorrelations(bands: Floats, corners: list[tuple[int, int]], window: int) -> Floats:
    profiles = np.zeros((len(corners), window), np.float32)
    for profile, (start, beside) in zip(profiles, corners, strict=True):
        summed = bands[beside // _BAND : (beside + window) // _BAND, start : start + window].sum(0)
        profile[: len(summed)] = summed
    # Blurring forgives uneven tiles; taking out the slow part leaves what repeats.
    smooth = cv2.GaussianBlur(profiles, (0, 1), 0.5 + window / 256)
    varying = smooth - cv2.blur(profiles, (window // 4 + 1, 1))
    spectrum = np.abs(np.fft.rfft(varying, 2 * window)) ** 2
    correlation = np.fft.irfft(spectrum)[:, :window]
    return cast(Floats, correlation / (correlation[:, :1] + 100 * window))


@cache
def _comb(window: int, low: int, high: int) -> tuple[list[float], Floats]:
    """For each pitch, weights that add lags at its multiples and take away those between."""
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
