"""The calls and structs of the system's PipeWire library that a video stream needs."""

import ctypes
from ctypes import CFUNCTYPE, POINTER, Structure, c_char_p, c_int, c_size_t, c_void_p
from ctypes import c_int32 as i32
from ctypes import c_int64 as i64
from ctypes import c_uint32 as u32
from functools import cache

from gridsight.core.errors import Unavailable

INPUT = 0
AUTOCONNECT, MAP_BUFFERS, DONT_RECONNECT = 1, 1 << 2, 1 << 7
STATE_ERROR, STATE_UNCONNECTED = -1, 0
CORRUPTED = 1

_LIBRARY = "libpipewire-0.3.so.0"


class Chunk(Structure):
    _fields_ = (("offset", u32), ("size", u32), ("stride", i32), ("flags", i32))


class Plane(Structure):
    _fields_ = (
        ("type", u32),
        ("flags", u32),
        ("file", i64),
        ("map_offset", u32),
        ("size", u32),
        ("data", c_void_p),
        ("chunk", POINTER(Chunk)),
    )


class Meta(Structure):
    _fields_ = (("type", u32), ("size", u32), ("data", c_void_p))


class HeaderMeta(Structure):
    _fields_ = (("flags", u32), ("offset", u32), ("time", i64))


class PointerMeta(Structure):
    _fields_ = (("id", u32), ("flags", u32), ("x", i32), ("y", i32))


class Contents(Structure):
    _fields_ = (
        ("meta_count", u32),
        ("plane_count", u32),
        ("metas", POINTER(Meta)),
        ("planes", POINTER(Plane)),
    )


class Buffer(Structure):
    _fields_ = (("contents", POINTER(Contents)),)


OnState = CFUNCTYPE(None, c_void_p, c_int, c_int, c_char_p)
OnParameter = CFUNCTYPE(None, c_void_p, u32, c_void_p)
OnBuffer = CFUNCTYPE(None, c_void_p, c_void_p)
OnProcess = CFUNCTYPE(None, c_void_p)


class StreamEvents(Structure):
    """Version 0, which every release takes."""

    _fields_ = (
        ("version", u32),
        ("destroy", c_void_p),
        ("state_changed", OnState),
        ("control_info", c_void_p),
        ("io_changed", c_void_p),
        ("param_changed", OnParameter),
        ("add_buffer", OnBuffer),
        ("remove_buffer", OnBuffer),
        ("process", OnProcess),
        ("drained", c_void_p),
    )


Hook = c_void_p * 8
"""Room for the entry by which PipeWire lists a listener."""

_CALLS = {
    "pw_init": (None, c_void_p, c_void_p),
    "pw_thread_loop_new": (c_void_p, c_char_p, c_void_p),
    "pw_thread_loop_get_loop": (c_void_p, c_void_p),
    "pw_thread_loop_start": (c_int, c_void_p),
    "pw_thread_loop_stop": (None, c_void_p),
    "pw_thread_loop_destroy": (None, c_void_p),
    "pw_context_new": (c_void_p, c_void_p, c_void_p, c_size_t),
    "pw_context_connect_fd": (c_void_p, c_void_p, c_int, c_void_p, c_size_t),
    "pw_context_destroy": (None, c_void_p),
    "pw_properties_new_string": (c_void_p, c_char_p),
    "pw_stream_new": (c_void_p, c_void_p, c_char_p, c_void_p),
    "pw_stream_add_listener": (None, c_void_p, c_void_p, c_void_p, c_void_p),
    "pw_stream_connect": (c_int, c_void_p, c_int, u32, c_int, c_void_p, u32),
    "pw_stream_update_params": (c_int, c_void_p, c_void_p, u32),
    "pw_stream_dequeue_buffer": (c_void_p, c_void_p),
    "pw_stream_queue_buffer": (c_int, c_void_p, c_void_p),
    "pw_stream_destroy": (None, c_void_p),
}


@cache
def library() -> ctypes.CDLL:
    try:
        loaded = ctypes.CDLL(_LIBRARY)
    except OSError:
        raise Unavailable(f"PipeWire's library ({_LIBRARY}) is not installed") from None
    for name, (result, *parameters) in _CALLS.items():
        call = getattr(loaded, name)
        call.restype, call.argtypes = result, parameters
    loaded.pw_init(None, None)
    return loaded
