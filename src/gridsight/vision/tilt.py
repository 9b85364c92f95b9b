"""Straightens a photo of a screen, by making its lines level and upright again."""

import cv2
import numpy as np

from gridsight.core.screen import Image

_WORKING_SIDE = 640
_MOST_SLOPE = 0.16
"""About 9°: a tilt of 5°, and the spread that mild perspective adds to it."""
_TRUE_SLOPE = 0.004
_SHORTEST = 12
_GAIN = 1.2


def straightened(image: Image) -> tuple[Image, np.ndarray | None]:
    """Gives the picture to look at, and the homography to it; None if it was straight."""
    height, width = image.shape[:2]
    shrink = -(-max(height, width) // _WORKING_SIDE)
    grey = cv2.resize(
        cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), None, None, 1 / shrink, 1 / shrink, cv2.INTER_AREA
    )
    found = cv2.createLineSegmentDetector(cv2.LSD_REFINE_NONE).detect(grey)[0]
    if found is None:
        return image, None
    centre = np.array([width, height]) / 2
    ends = found.reshape(-1, 2, 2) * shrink - centre
    level, upright = (_fan(ends[..., ::order], _SHORTEST * shrink) for order in (1, -1))
    if level is None or upright is None:
        return image, None
    if (
        max(abs(slope) + abs(spread) * centre.max() / 2 for slope, spread in (level, upright))
        < 2 * _TRUE_SLOPE
    ):
        return image, None
    # The first two columns are the points at which level and upright lines meet.
    back = np.array([[1, upright[0], 0], [level[0], 1, 0], [-level[1], -upright[1], 1]])
    warp = np.linalg.inv(back) @ _shift(-centre)
    scale = np.diag([shrink, shrink, 1])
    trial = cv2.warpPerspective(
        grey,
        np.linalg.inv(scale) @ _shift(centre) @ warp @ scale,
        grey.shape[::-1],
        None,
        cv2.INTER_LINEAR,
        cv2.BORDER_REFLECT,
    )
    # Bevels and rounded corners can pass for slopes, so the proof is in the result.
    if _alignment(trial) < _GAIN * _alignment(grey):
        return image, None
    corners = cv2.perspectiveTransform(
        np.array([[(0, 0), (width, 0), (width, height), (0, height)]], float), warp
    )[0]
    low, high = corners.min(axis=0), corners.max(axis=0)
    if (high - low).max() > 2 * max(width, height):
        return image, None
    warp, size = _shift(-low) @ warp, np.ceil(high - low).astype(int).tolist()
    return np.asarray(cv2.warpPerspective(image, warp, size, flags=cv2.INTER_CUBIC), np.uint8), warp


def _alignment(grey: np.ndarray) -> float:
    """Says how sharply the picture's edges gather on rows and columns of pixels."""
    steps = [
        np.abs(np.diff(grey.astype(np.int16), axis=axis)).mean(axis=1 - axis) for axis in (0, 1)
    ]
    return float(sum(np.square(each[2:] - each[:-2]).mean() for each in steps))


def _shift(by: np.ndarray) -> np.ndarray:
    return np.array([[1, 0, by[0]], [0, 1, by[1]], [0, 0, 1]])


def _fan(ends: np.ndarray, shortest: float) -> tuple[float, float] | None:
    """Fits the nearly level segments: their slope through the middle, and its change with height.

    Gives None if they agree on nothing, and zeros if enough of them are truly level.
    """
    (run, rise), (x, y) = (ends[:, 1] - ends[:, 0]).T, ends.mean(axis=1).T
    near = (np.abs(rise) < _MOST_SLOPE * np.abs(run)) & (np.abs(run) > shortest)
    if near.sum() < 4:
        return None
    slopes, lengths = rise[near] / run[near], np.abs(run[near])
    if lengths[np.abs(slopes) < _TRUE_SLOPE / 4].sum() > lengths.sum() / 4:
        return 0.0, 0.0
    heights = y[near] - slopes * x[near]
    errors = slopes - np.median(np.repeat(slopes, (lengths // shortest).astype(int)))
    for tolerance in (0.03, 0.015, 0.008, 0.004):
        weights = lengths / (1 + (errors / tolerance) ** 2)
        spread, slope = np.polyfit(heights, slopes, 1, w=weights)
        errors = slopes - slope - spread * heights
    agreed = lengths[np.abs(errors) < 3 * _TRUE_SLOPE].sum() > lengths.sum() / 2
    return (float(slope), float(spread)) if agreed else None
