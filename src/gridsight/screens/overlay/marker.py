"""Keeps marks on a pane, and gives pictures of the screen as it would be without them.

The pixels under a mark are remembered from before it was drawn. They are trusted only while the
rest of its tile looks the same. Once that changes, the mark is lifted for another picture.
"""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from gridsight.core.geometry import Box
from gridsight.core.screen import Frames, Image
from gridsight.screens.overlay.pane import Pane
from gridsight.screens.overlay.sprites import Mask, Sprite

_STILL_SECONDS, _LONGEST_DOWN_SECONDS = 0.25, 1.5
_LINGER_SECONDS = 2.0
"""How long a mark that was lifted may still turn up in a picture."""
_REDRAW_SECONDS, _MOST_REDRAWS = 0.03, 20
_SAME_COLOUR = 40


@dataclass(frozen=True)
class _Under:
    """What a sprite's box showed without it, and when."""

    pixels: Image
    since: float


class Marker(Frames):
    def __init__(
        self,
        frames: Frames,
        pane: Pane,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._frames, self._pane, self._clock, self._sleep = frames, pane, clock, sleep
        self._wanted: frozenset[Sprite] = frozenset()
        self._up: dict[Sprite, _Under] = {}
        self._lifted: dict[Sprite, _Under] = {}
        self._settling: dict[Sprite, _Under] = {}
        self._drawn: frozenset[Sprite] = frozenset()

    def want(self, sprites: Iterable[Sprite]) -> None:
        """Sets the marks, to be drawn when the next picture is taken. Any thread may call it."""
        self._wanted = frozenset(sprites)

    def refresh(self) -> None:
        """Draws the marks that are wanted, without waiting for someone to take a picture."""
        if sprites := [*self._wanted, *self._up]:
            box = _around(sprite.box for sprite in sprites).overlap(self.area())
            self.grab(self.area() if box.empty else box)

    def area(self) -> Box:
        return self._frames.area()

    def grab(self, box: Box) -> Image:
        area, now = self.area(), self._clock()
        wanted = {sprite for sprite in self._wanted if sprite.box.overlap(area) == sprite.box}
        if self._drawn and not self._pane.is_showing():
            self._up, self._drawn = {}, frozenset()
        self._lift(self._up.keys() - wanted)
        self._lifted = {
            sprite: under
            for sprite, under in self._lifted.items()
            if now - under.since < _LINGER_SECONDS and sprite.box.overlap(area) == sprite.box
        }
        if not (wanted or self._lifted):
            self._draw()
            return self._frames.grab(box)
        whole = _around([box, *(sprite.box for sprite in [*wanted, *self._lifted])])
        frame = self._clean_frame(whole)
        self._raise(wanted - self._up.keys(), frame, whole)
        return _part(frame, whole, box)

    def _clean_frame(self, whole: Box) -> Image:
        was_lifted = self._draw()
        for _ in range(_MOST_REDRAWS):
            if was_lifted:
                self._sleep(_REDRAW_SECONDS)
            frame = self._frames.grab(whole).copy()
            self._lift([s for s in self._up if self._has_changed(s, _part(frame, whole, s.box))])
            lingering = [s for s in self._lifted if self._shows(s, frame, whole)]
            if not (was_lifted := self._draw() or bool(lingering)):
                break
        # A screen that is slow to redraw still gives no mark away.
        for sprite, under in [*((s, self._lifted[s]) for s in lingering), *self._up.items()]:
            mask = self._spread(sprite)
            _part(frame, whole, sprite.box)[mask] = under.pixels[mask]
        return frame

    def _has_changed(self, sprite: Sprite, pixels: Image) -> bool:
        return _differ(pixels, self._up[sprite].pixels, ~self._spread(sprite))

    def _shows(self, sprite: Sprite, frame: Image, whole: Box) -> bool:
        mask = sprite.mask
        for other in self._up:
            if other.box == sprite.box:
                mask = mask & ~self._spread(other)
        gaps = cv2.absdiff(_part(frame, whole, sprite.box), sprite.picture[..., :3].copy())
        return bool(mask.any() and (gaps.max(axis=2)[mask] < _SAME_COLOUR).mean() > 0.5)

    def _spread(self, sprite: Sprite) -> Mask:
        if not self._pane.blur:
            return sprite.mask
        reach = np.ones((2 * self._pane.blur + 1,) * 2, np.uint8)
        return cv2.dilate(sprite.mask.astype(np.uint8), reach) > 0

    def _lift(self, sprites: Iterable[Sprite]) -> None:
        for sprite in list(sprites):
            self._lifted[sprite] = _Under(self._up.pop(sprite).pixels, self._clock())

    def _raise(self, sprites: set[Sprite], frame: Image, whole: Box) -> None:
        """Draws new marks at once, and those that were lifted once their tiles are at rest."""
        now, earlier, self._settling = self._clock(), self._settling, {}
        for sprite in sprites:
            under = _Under(_part(frame, whole, sprite.box).copy(), now)
            if (seen := earlier.get(sprite)) and not _differ(under.pixels, seen.pixels):
                under = _Under(under.pixels, seen.since)
            lifted = self._lifted.get(sprite)
            is_still = now - under.since >= _STILL_SECONDS
            if not lifted or is_still or now - lifted.since >= _LONGEST_DOWN_SECONDS:
                self._up[sprite] = under
            else:
                self._settling[sprite] = under
        self._draw()

    def _draw(self) -> bool:
        """Brings the pane up to date, and says whether a mark was taken off it."""
        before, self._drawn = self._drawn, frozenset(self._up)
        if self._drawn == before:
            return False
        if self._drawn:
            box = _around(sprite.box for sprite in self._drawn)
            picture = np.zeros((box.height, box.width, 4), np.uint8)
            for sprite in self._drawn:
                _part(picture, box, sprite.box)[sprite.mask] = sprite.picture[sprite.mask]
            self._pane.show(box, picture)
        else:
            self._pane.hide()
        return bool(before - self._drawn)


def _differ(one: Image, other: Image, where: Mask | None = None) -> bool:
    """Says whether a few pixels differ much, or many a little. A faint shimmer is neither."""
    gaps = cv2.absdiff(one, other).max(axis=2)
    gaps = gaps if where is None else gaps[where]
    return bool((gaps > 24).sum() > 0.005 * gaps.size or (gaps > 2).sum() > 0.3 * gaps.size)


def _around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def _part(image: Image, whole: Box, box: Box) -> Image:
    """Gives a view of `box` in an image that shows `whole`."""
    left, top, right, bottom = box.moved(-whole.left, -whole.top)
    return image[top:bottom, left:right]
