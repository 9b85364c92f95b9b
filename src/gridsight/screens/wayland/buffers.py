"""Reads one of the buffers that a compositor and this program share."""

import ctypes

import numpy as np

from gridsight.core.geometry import Point
from gridsight.core.screen import Image
from gridsight.screens.wayland import libpipewire as pw
from gridsight.screens.wayland import pods


class SharedBuffer:
    def __init__(self, address: int) -> None:
        self.address = address
        contents = pw.Buffer.from_address(address).contents[0]
        self._plane = contents.planes[0]
        self._metas = {meta.type: meta.data for meta in contents.metas[: contents.meta_count]}

    @property
    def has_picture(self) -> bool:
        """When only the pointer has moved, the picture is left empty or is marked as corrupt."""
        chunk = self._plane.chunk[0]
        return bool(self._plane.data and chunk.size and not chunk.flags & pw.CORRUPTED)

    @property
    def time(self) -> int:
        """Gives the time at which it was filled, or 0 if the compositor does not say."""
        header = self._metas.get(pods.HEADER_DATA)
        return pw.HeaderMeta.from_address(header).time if header else 0

    @property
    def pointer(self) -> Point | None:
        address = self._metas.get(pods.POINTER_DATA)
        if address and (pointer := pw.PointerMeta.from_address(address)).id:
            return Point(pointer.x, pointer.y)
        return None

    def pixels(self, video: pods.VideoFormat) -> Image:
        """Gives a view of the shared memory, with four channels. It dies with the buffer."""
        memory = (ctypes.c_uint8 * self._plane.size).from_address(self._plane.data)
        chunk = self._plane.chunk[0]
        strides = (chunk.stride or 4 * video.width, 4, 1)
        return np.ndarray((video.height, video.width, 4), np.uint8, memory, chunk.offset, strides)
