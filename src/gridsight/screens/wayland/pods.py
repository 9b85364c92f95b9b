"""PipeWire's binary parameters ("pods"). Its own builder is C macros, which ctypes cannot call."""

import struct
from typing import NamedTuple

FORMAT = 4
"""The id of the parameter that says which format was agreed."""
HEADER_DATA, POINTER_DATA = 1, 5
"""The types of a buffer's metadata that hold its time and the pointer's place."""

_ID, _INT, _RECTANGLE, _FRACTION, _OBJECT, _CHOICE = 3, 4, 10, 11, 15, 19
_RANGE, _ONE_OF, _FLAGS = 1, 3, 4
_FORMAT_OBJECT, _BUFFERS_OBJECT, _META_OBJECT = 0x40003, 0x40004, 0x40005
_OFFERED_FORMATS, _BUFFERS, _META = 3, 5, 6
_MEDIA_TYPE, _MEDIA_SUBTYPE, _VIDEO, _RAW = 1, 2, 2, 1
_PIXELS, _SIZE, _RATE = 0x20001, 0x20003, 0x20004
_BGRX, _BGRA, _RGBX, _RGBA = 8, 12, 7, 11
_BUFFER_COUNT, _BUFFER_KIND, _META_TYPE, _META_SIZE = 1, 6, 1, 2
_IN_MEMORY = 1 << 1 | 1 << 2
"""A pointer or a file to map, and not the graphics card's memory."""
_LARGEST_SIDE = 16384
_HEADER_BYTES = 32
_USUAL_POINTER, _SMALLEST_POINTER, _LARGEST_POINTER = 2**15, 28, 2**23
"""In bytes. Compositors insist on room for the pointer's picture too."""


class VideoFormat(NamedTuple):
    width: int
    height: int
    red_first: bool


def _words(*numbers: int) -> bytes:
    return struct.pack(f"={len(numbers)}I", *numbers)


def _pod(kind: int, body: bytes) -> bytes:
    return _words(len(body), kind) + body + bytes(-len(body) % 8)


def _id(value: int) -> bytes:
    return _pod(_ID, _words(value))


def _choice(how: int, kind: int, *numbers: int) -> bytes:
    """Takes the preferred value first. A rectangle or a fraction is two numbers."""
    size = 8 if kind in (_RECTANGLE, _FRACTION) else 4
    return _pod(_CHOICE, _words(how, 0, size, kind, *numbers))


def _object(kind: int, parameter: int, properties: dict[int, bytes]) -> bytes:
    body = b"".join(_words(key, 0) + value for key, value in properties.items())
    return _pod(_OBJECT, _words(kind, parameter) + body)


def formats_accepted() -> bytes:
    properties = {
        _MEDIA_TYPE: _id(_VIDEO),
        _MEDIA_SUBTYPE: _id(_RAW),
        _PIXELS: _choice(_ONE_OF, _ID, _BGRX, _BGRX, _BGRA, _RGBX, _RGBA),
        _SIZE: _choice(_RANGE, _RECTANGLE, 1920, 1080, 1, 1, _LARGEST_SIDE, _LARGEST_SIDE),
        _RATE: _choice(_RANGE, _FRACTION, 0, 1, 0, 1, 1000, 1),
    }
    return _object(_FORMAT_OBJECT, _OFFERED_FORMATS, properties)


def buffers_wanted() -> list[bytes]:
    # One is always kept, for its picture, so the compositor needs others to draw in.
    buffers = {
        _BUFFER_COUNT: _choice(_RANGE, _INT, 8, 3, 16),
        _BUFFER_KIND: _choice(_FLAGS, _INT, _IN_MEMORY),
    }
    pointer = {
        _META_TYPE: _id(POINTER_DATA),
        _META_SIZE: _choice(_RANGE, _INT, _USUAL_POINTER, _SMALLEST_POINTER, _LARGEST_POINTER),
    }
    header = {_META_TYPE: _id(HEADER_DATA), _META_SIZE: _pod(_INT, _words(_HEADER_BYTES))}
    metas = [_object(_META_OBJECT, _META, meta) for meta in (header, pointer)]
    return [_object(_BUFFERS_OBJECT, _BUFFERS, buffers), *metas]


def video_format(body: bytes) -> VideoFormat:
    """Reads the body of an agreed format."""
    values, at = {}, 8
    while at < len(body):
        key, _, size, kind = struct.unpack_from("=4I", body, at)
        # An agreed value may still be wrapped as a choice, whose first value it then is.
        values[key] = at + (32 if kind == _CHOICE else 16)
        at += 16 + size + -size % 8
    width, height = struct.unpack_from("=2I", body, values[_SIZE])
    (pixels,) = struct.unpack_from("=I", body, values[_PIXELS])
    return VideoFormat(width, height, pixels in (_RGBX, _RGBA))
