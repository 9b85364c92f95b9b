"""Pixels through wlr-screencopy, in the shape that `Capture` takes from mss."""

import math
import tempfile
from functools import partial
from typing import Any, NamedTuple

import cv2
import numpy as np

from gridsight.core.errors import Unavailable
from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.screens.wayland.wire import Wire, numbers_in, text_in

INTERFACE = "zwlr_screencopy_manager_v1"

_OUTPUT_WITH_NAMES, _NAME = 4, 4
_CAPTURE_REGION, _COPY, _DESTROY_FRAME = 1, 0, 1
_BUFFER, _FLAGS, _READY, _FAILED = range(4)
_CREATE_POOL, _CREATE_BUFFER, _DESTROY_POOL, _DESTROY_BUFFER = 0, 0, 1, 0
_UPSIDE_DOWN = 1
_BLUE_FIRST = (0, 1)
_RED_FIRST = tuple(int.from_bytes(code, "little") for code in (b"AB24", b"XB24"))


class Output(NamedTuple):
    name: str
    box: Box
    """The monitor's place, in the compositor's units."""
    scale: float
    transform: str


class Screencopy:
    """Captures all monitors as one picture, at the scale of the finest."""

    def __init__(self, wire: Wire, outputs: list[Output]) -> None:
        self._wire, self._outputs = wire, outputs
        self._manager, self._memory = wire.bind(INTERFACE), wire.bind("wl_shm")
        names: dict[int, str] = {}

        def on_event(index: int, opcode: int, body: bytes) -> None:
            if opcode == _NAME:
                names[index] = text_in(body)

        bound = [
            wire.bind("wl_output", _OUTPUT_WITH_NAMES, index, partial(on_event, index))
            for index in range(len(wire.offered["wl_output"]))
        ]
        wire.sync()
        self._ids = {name: bound[index] for index, name in names.items()}
        self.scale = max(output.scale for output in outputs)
        lefts, tops, rights, bottoms = zip(*(output.box for output in outputs), strict=True)
        self.layout = Box(min(lefts), min(tops), max(rights), max(bottoms))
        size = {"width": self.layout.width, "height": self.layout.height}
        self.monitors = [{"left": self.layout.left, "top": self.layout.top, **size}]
        self.with_pointer = False

    def grab(self, edges: tuple[int, int, int, int]) -> Image:
        whole = self._pixels(wanted := Box(*edges), self.scale)
        picture = np.zeros((whole.height, whole.width, 4), np.uint8)
        for output in self._outputs:
            if not (shared := wanted.overlap(output.box)).empty:
                left, top, right, bottom = self._pixels(shared, self.scale).moved(
                    -whole.left, -whole.top
                )
                part = self._part_of(output, shared.moved(-output.box.left, -output.box.top))
                picture[top:bottom, left:right] = cv2.resize(part, (right - left, bottom - top))
        return picture

    def close(self) -> None:
        self._wire.close()

    @staticmethod
    def _pixels(box: Box, scale: float) -> Box:
        return Box(*(round(edge * scale) for edge in box))

    def _part_of(self, output: Output, box: Box) -> Image:
        if output.scale == math.floor(output.scale) and output.transform == "normal":
            return self._copy(output, box)
        # The compositor rounds a region at a fractional scale, and misplaces one when turned.
        left, top, right, bottom = self._pixels(box, output.scale)
        return self._copy(output, Box(0, 0, output.box.width, output.box.height))[
            top:bottom, left:right
        ]

    def _copy(self, output: Output, box: Box) -> Image:
        wire, events = self._wire, dict[int, bytes]()
        frame, region = wire.new_id(events.__setitem__), (box.left, box.top, box.width, box.height)
        source = self._ids.get(output.name, 0)
        wire.send(self._manager, _CAPTURE_REGION, frame, self.with_pointer, source, *region)
        try:
            wire.wait_until(lambda: events)
            pixels = None if _FAILED in events else self._fill(frame, events)
        finally:
            wire.send(frame, _DESTROY_FRAME)
        if pixels is None:
            raise Unavailable("the screen could not be captured; has a monitor changed?")
        quarter_turns = int(output.transform.removeprefix("flipped").strip("-normal") or 0) // 90
        upright = np.rot90(pixels, quarter_turns)
        return np.ascontiguousarray(upright[:, ::-1] if "flipped" in output.transform else upright)

    def _fill(self, frame: int, events: dict[int, bytes]) -> Any:
        wire, (kind, width, height, stride) = self._wire, numbers_in(events[_BUFFER], 4)
        if kind not in _BLUE_FIRST + _RED_FIRST:
            raise Unavailable("the screen has more than 8 bits a colour; set render_bit_depth 8")
        pool, buffer = wire.new_id(), wire.new_id()
        with tempfile.TemporaryFile(dir="/dev/shm") as file:
            file.truncate(size := stride * height)
            wire.send(self._memory, _CREATE_POOL, pool, size, file=file.fileno())
            wire.send(pool, _CREATE_BUFFER, buffer, 0, width, height, stride, kind)
            wire.send(frame, _COPY, buffer)
            wire.wait_until(lambda: _READY in events or _FAILED in events)
            wire.send(buffer, _DESTROY_BUFFER)
            wire.send(pool, _DESTROY_POOL)
            pixels = np.frombuffer(file.read(), np.uint8).reshape(height, -1, 4)[:, :width]
        if _FAILED in events:
            return None
        pixels = pixels[::-1] if numbers_in(events[_FLAGS], 1)[0] & _UPSIDE_DOWN else pixels
        return pixels[..., [2, 1, 0, 3]] if kind in _RED_FIRST else pixels
