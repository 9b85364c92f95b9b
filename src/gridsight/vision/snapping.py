"""Moves rough grid lines onto the edges between tiles."""

from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.core.screen import Image
from gridsight.vision.edges import ALONG, Edges
from gridsight.vision.lattice import Lattice, Lines, pitch_of

Floats = NDArray[np.float64]

_FINE = 4
"""Samples a pixel."""
_REACH = 0.18
"""How far a line may move, in cells."""


def snapped(lattice: Lattice, edges: Edges) -> Lattice:
    return Lattice(
        _snap(lattice.xs, _line_profile(edges.strengths[0], lattice.ys)),
        _snap(lattice.ys, _line_profile(edges.strengths[1], lattice.xs)),
    )


def _line_profile(edges: Image, crossing: Lines) -> Floats:
    """Gives edge strength by column, from only those edges that run most of a tile's length."""
    strip = edges[max(round(crossing[0] / ALONG), 0) : round(crossing[-1] / ALONG)]
    long = cv2.erode(strip, np.ones((round(0.7 * pitch_of(crossing) / ALONG), 1), np.uint8))
    return cast(Floats, cv2.reduce(long, 0, cv2.REDUCE_AVG, dtype=cv2.CV_64F)[0])


def _snap(lines: Lines, profile: Floats) -> Lines:
    pitch = pitch_of(lines)
    # A gap or a bevel has several edges; blurred, they make one peak at its middle.
    blurred = cv2.GaussianBlur(profile[None], (0, 1), 0.11 * pitch)[0]
    reach = round(_REACH * pitch * _FINE)
    offsets = np.arange(-reach, reach + 1) / _FINE
    # The outer lines merge with the frame, so they follow the inner ones.
    inner = np.array(lines[1:-1])
    responses = np.interp(inner[:, None] + offsets, np.arange(len(blurred)), blurred)
    responses /= responses.max(axis=1).mean() + 1e-9
    path = _smooth_path(responses, offsets / pitch)
    # A line that hardly stands out says little about where it is.
    clarity = np.maximum(responses[np.arange(len(inner)), path] - responses.min(axis=1), 1e-3)
    return _regular(
        inner + offsets[path], np.minimum(clarity / np.quantile(clarity, 0.8), 1), pitch
    )


def _smooth_path(responses: Floats, shifts: Floats) -> list[int]:
    """Gives the shift for each line that best trades edge strength against changes of shift."""
    bending = 60 * (shifts[:, None] - shifts) ** 2
    responses = responses - shifts**2
    best, came_from = responses[0], []
    for response in responses[1:]:
        options = best - bending
        came_from.append(options.argmax(axis=1))
        best = response + options.max(axis=1)
    path = [int(best.argmax())]
    for choices in reversed(came_from):
        path.append(int(choices[path[-1]]))
    return path[::-1]


def _regular(inner: Floats, trust: Floats, pitch: float) -> Lines:
    """Gives all the lines: evenly spaced if the inner ones nearly are, else along a local fit."""
    index, every = np.arange(1, len(inner) + 1), np.arange(len(inner) + 2)
    even = np.polyval(np.polyfit(index, inner, 1, w=trust**2), every)
    if np.quantile(abs(even[1:-1] - inner) * trust**2, 0.9) > max(0.6, 0.025 * pitch):
        nearness = np.exp(-(((index - every[:, None]) / 3.5) ** 2))
        fits = [np.polyfit(index, inner, 1, w=weights * trust**2 + 1e-6) for weights in nearness]
        return tuple(float(np.polyval(fit, at)) for fit, at in zip(fits, every, strict=True))
    whole = round(pitch_of(tuple(even)))
    exact = np.round(np.median(even - whole * every)) + whole * every
    if abs(pitch_of(tuple(even)) - whole) * len(inner) < 1:
        even = exact
    return tuple(even.tolist())
