"""Receives a shared monitor's pictures, and the pointer's place, from PipeWire.

The newest buffer is kept and not copied, so a frame that nobody looks at costs nothing.
"""

import ctypes
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, cast

import cv2

from gridsight.core.errors import Unavailable
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Image
from gridsight.screens.wayland import libpipewire as pw
from gridsight.screens.wayland import pods
from gridsight.screens.wayland.buffers import SharedBuffer

_PROPERTIES = "media.type=Video media.category=Capture media.role=Screen"
_PICTURE_SECONDS = 10


def _list_of(parameters: list[bytes]) -> tuple[Any, int]:
    return (ctypes.c_char_p * len(parameters))(*parameters), len(parameters)


def _made(handle: int | None) -> int:
    if not handle:
        raise Unavailable("PipeWire cannot be reached; check that it is installed and running")
    return handle


class Stream:
    def __init__(self, connection: int, node: int, serial: int | None) -> None:
        """Takes over `connection`. Newer portals name the node by a `serial` as well."""
        self.pointer: Point | None = None
        """It is where the pointer was last reported on this monitor, in pixels."""
        self._library = library = pw.library()
        self._news = threading.Condition()
        self._format = pods.VideoFormat(0, 0, False)
        self._buffers: dict[int, SharedBuffer] = {}
        self._kept: SharedBuffer | None = None
        self._pixels: Image | None = None
        self._time = 0
        self._failure: str | None = None
        self._hook = pw.Hook()
        self._events = pw.StreamEvents(
            state_changed=pw.OnState(self._on_state),
            param_changed=pw.OnParameter(self._on_parameter),
            add_buffer=pw.OnBuffer(self._on_addition),
            remove_buffer=pw.OnBuffer(self._on_removal),
            process=pw.OnProcess(self._on_buffers),
        )
        with ExitStack() as opened:
            thread = _made(library.pw_thread_loop_new(b"gridsight", None))
            opened.callback(library.pw_thread_loop_destroy, thread)
            loop = library.pw_thread_loop_get_loop(thread)
            context = _made(library.pw_context_new(loop, None, 0))
            opened.callback(library.pw_context_destroy, context)
            core = _made(library.pw_context_connect_fd(context, connection, None, 0))
            wanted = f"{_PROPERTIES} target.object={serial}" if serial else _PROPERTIES
            properties = library.pw_properties_new_string(wanted.encode())
            self._stream = stream = _made(library.pw_stream_new(core, b"Gridsight", properties))
            opened.callback(library.pw_stream_destroy, stream)
            library.pw_stream_add_listener(stream, self._hook, ctypes.byref(self._events), None)
            flags = pw.AUTOCONNECT | pw.MAP_BUFFERS | pw.DONT_RECONNECT
            formats = _list_of([pods.formats_accepted()])
            library.pw_stream_connect(stream, pw.INPUT, node, flags, *formats)
            library.pw_thread_loop_start(thread)
            opened.callback(library.pw_thread_loop_stop, thread)
            self._opened = opened.pop_all()

    def area(self) -> Box:
        with self._picture() as pixels:
            return Box(0, 0, pixels.shape[1], pixels.shape[0])

    def grab(self, box: Box) -> Image:
        with self._picture() as pixels:
            part = pixels[max(box.top, 0) : box.bottom, max(box.left, 0) : box.right]
            if part.shape[:2] != (box.height, box.width):
                raise Unavailable("the shared monitor has changed its size; run this again")
            order = cv2.COLOR_RGBA2BGR if self._format.red_first else cv2.COLOR_BGRA2BGR
            return cast(Image, cv2.cvtColor(part, order))

    def wait_for(self, condition: Callable[[], object], seconds: float) -> bool:
        """Tests the condition whenever a frame comes, and says whether it came to hold."""
        with self._news:
            return bool(self._news.wait_for(condition, seconds))

    @contextmanager
    def _picture(self) -> Iterator[Image]:
        """Lends the newest frame, which is PipeWire's own memory."""
        with self._news:
            self._news.wait_for(lambda: self._pixels is not None or self._failure, _PICTURE_SECONDS)
            if self._failure or self._pixels is None:
                cause = self._failure or "none came"
                raise Unavailable(f"PipeWire gives no picture of the screen ({cause}); try again")
            yield self._pixels

    # PipeWire calls the rest on its own thread.

    def _on_state(self, _data: int, _old: int, state: int, error: bytes | None) -> None:
        if state in (pw.STATE_ERROR, pw.STATE_UNCONNECTED):
            with self._news:
                self._failure = (error or b"the stream ended").decode(errors="replace")
                self._news.notify_all()

    def _on_parameter(self, _data: int, parameter: int, pod: int | None) -> None:
        if parameter == pods.FORMAT and pod:
            body = ctypes.string_at(pod + 8, ctypes.c_uint32.from_address(pod).value)
            with self._news:
                self._format = pods.video_format(body)
                self._give_back_the_picture()
            self._library.pw_stream_update_params(self._stream, *_list_of(pods.buffers_wanted()))

    def _on_addition(self, _data: int, address: int) -> None:
        self._buffers[address] = SharedBuffer(address)

    def _on_removal(self, _data: int, address: int) -> None:
        with self._news:
            if self._buffers.pop(address, None) is self._kept:
                self._kept = self._pixels = None

    def _on_buffers(self, _data: int) -> None:
        with self._news:
            while address := self._library.pw_stream_dequeue_buffer(self._stream):
                buffer = self._buffers[address]
                self.pointer = buffer.pointer or self.pointer
                if buffer.has_picture:
                    self._give_back_the_picture()
                    self._kept, self._time = buffer, buffer.time
                    self._pixels = buffer.pixels(self._format)
                else:
                    self._rescue_a_picture(before=buffer.time)
                    self._library.pw_stream_queue_buffer(self._stream, address)
            self._news.notify_all()

    def _rescue_a_picture(self, before: int) -> None:
        """Copies the newest picture that was drawn but never delivered.

        On a busy machine PipeWire drops a frame that another follows closely. If that other holds
        only the pointer, a screen that has come to rest would be shown wrongly for good.
        """
        drawn = (buffer for buffer in self._buffers.values() if buffer.has_picture)
        if lost := [buffer for buffer in drawn if self._time < buffer.time < before]:
            newest = max(lost, key=lambda buffer: buffer.time)
            self._give_back_the_picture()
            self._time, self._pixels = newest.time, newest.pixels(self._format).copy()

    def _give_back_the_picture(self) -> None:
        if self._kept:
            self._library.pw_stream_queue_buffer(self._stream, self._kept.address)
        self._kept = self._pixels = None

    def close(self) -> None:
        self._opened.close()
