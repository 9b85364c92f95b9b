"""Frames that PipeWire drops. They cannot be had from the real one at will, so it is acted."""

import ctypes
from unittest import mock

import pytest

from gridsight.core.geometry import Box, Point
from gridsight.screens.wayland import libpipewire as pw
from gridsight.screens.wayland import pods
from gridsight.screens.wayland.stream import Stream


class Compositor:
    def __init__(self, monkeypatch):
        self._due, self._alive, self._time, self.returned = [], [], 0, []
        library = mock.Mock()
        library.pw_stream_dequeue_buffer = lambda _: self._due.pop() if self._due else None
        library.pw_stream_queue_buffer = lambda _, address: self.returned.append(address)
        monkeypatch.setattr(pw, "library", lambda: library)
        self.stream = Stream(0, 1, None)
        self._events = library.pw_stream_add_listener.call_args.args[2]._obj
        # The first of each choice is what a compositor would agree to: BGRx, 1920×1080.
        agreed = ctypes.create_string_buffer(pods.formats_accepted())
        self._events.param_changed(None, pods.FORMAT, ctypes.addressof(agreed))

    def draw(self, grey=None, pointer=(0, 0), delivered=True):
        """Fills a new buffer. Without `grey` it holds only the pointer."""
        self._time += 1
        size = 1920 * 1080 * 4
        memory = ctypes.create_string_buffer(bytes([grey or 0]) * size)
        chunk = pw.Chunk(0, size, 1920 * 4, 0) if grey else pw.Chunk(flags=pw.CORRUPTED)
        plane = pw.Plane(size=size, data=ctypes.addressof(memory), chunk=ctypes.pointer(chunk))
        data = {
            pods.HEADER_DATA: pw.HeaderMeta(time=self._time),
            pods.POINTER_DATA: pw.PointerMeta(1, 0, *pointer),
        }
        metas = (pw.Meta * 2)(*((kind, 32, ctypes.addressof(it)) for kind, it in data.items()))
        buffer = pw.Buffer(ctypes.pointer(pw.Contents(2, 1, metas, ctypes.pointer(plane))))
        self._alive.append((memory, data, buffer))
        self._events.add_buffer(None, address := ctypes.addressof(buffer))
        if delivered:
            self._due.append(address)
            self._events.process(None)
        return address

    def shown(self):
        return int(self.stream.grab(Box(5, 5, 6, 6))[0, 0, 0])


@pytest.fixture
def compositor(monkeypatch):
    return Compositor(monkeypatch)


def test_a_frame_of_the_pointer_alone_leaves_the_picture(compositor):
    first = compositor.draw(10)
    moved = compositor.draw(pointer=(7, 8))
    assert (compositor.shown(), compositor.stream.pointer) == (10, Point(7, 8))
    compositor.draw(20)
    assert (compositor.shown(), compositor.returned) == (20, [moved, first])


def test_the_newest_dropped_picture_is_rescued_and_an_old_one_is_not(compositor):
    compositor.draw(10)
    dropped = [compositor.draw(grey, delivered=False) for grey in (20, 30)]
    compositor.draw()
    assert compositor.shown() == 30
    compositor.draw(40)
    compositor.draw()
    assert compositor.shown() == 40
    assert not set(dropped) & set(compositor.returned)
