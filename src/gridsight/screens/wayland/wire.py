"""The little of Wayland's wire format that we need. The libraries for it want a compiler."""

import os
import socket
import struct
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from gridsight.core.errors import Unavailable

Handler = Callable[[int, bytes], None]
"""Is given an event's opcode and its body."""

_DISPLAY, _SYNC, _GET_REGISTRY, _BIND = 1, 0, 1, 0
_ERROR, _DELETE_ID, _GLOBAL = 0, 1, 0
_HEADER = struct.Struct("=II")
_PATIENCE_SECONDS = 5
_GONE = "the Wayland compositor does not answer; is the screen asleep, or has it closed?"


def numbers_in(body: bytes, count: int) -> tuple[int, ...]:
    return struct.unpack_from(f"={count}I", body)


def text_in(body: bytes, offset: int = 0) -> str:
    (length,) = numbers_in(body[offset:], 1)
    return body[offset + 4 : offset + 3 + length].decode(errors="replace")


def _packed(value: int | str) -> bytes:
    if isinstance(value, int):
        return struct.pack("=I", value % 2**32)
    text = value.encode() + b"\0"
    return _packed(len(text)) + text + bytes(-len(text) % 4)


class Wire:
    def __init__(self) -> None:
        path = Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("WAYLAND_DISPLAY", ""))
        self._socket = socket.socket(socket.AF_UNIX)  # type: ignore[attr-defined, unused-ignore]
        self._socket.settimeout(_PATIENCE_SECONDS)
        self._received, self._free_ids, self._last_id = b"", list[int](), _DISPLAY
        self._handlers: dict[int, Handler] = {_DISPLAY: self._on_display_event}
        self.offered: dict[str, list[tuple[int, int]]] = defaultdict(list)
        """The name and the version of each global, by its interface."""
        try:
            self._socket.connect(str(path))
        except OSError:
            self.close()
            raise Unavailable(
                f"no Wayland compositor is at {path}; check WAYLAND_DISPLAY"
            ) from None
        self._registry = self.new_id(self._on_registry_event)
        self.send(_DISPLAY, _GET_REGISTRY, self._registry)
        self.sync()

    def compositor(self) -> tuple[int, int]:
        """Gives the compositor's process id and user id."""
        peer = self._socket.getsockopt(socket.SOL_SOCKET, getattr(socket, "SO_PEERCRED", 17), 12)
        process, user, _ = numbers_in(peer, 3)
        return process, user

    def new_id(self, handler: Handler | None = None) -> int:
        if not self._free_ids:
            self._last_id += 1
            self._free_ids.append(self._last_id)
        if handler:
            self._handlers[self._free_ids[-1]] = handler
        return self._free_ids.pop()

    def bind(
        self, interface: str, version: int = 1, index: int = 0, handler: Handler | None = None
    ) -> int:
        name, bound = self.offered[interface][index][0], self.new_id(handler)
        self.send(self._registry, _BIND, name, interface, version, bound)
        return bound

    def send(self, target: int, opcode: int, *values: int | str, file: int | None = None) -> None:
        body = b"".join(map(_packed, values))
        message = _HEADER.pack(target, (_HEADER.size + len(body)) << 16 | opcode) + body
        try:
            if file:
                socket.send_fds(self._socket, [message], [file])  # type: ignore[attr-defined, unused-ignore]
            else:
                self._socket.sendall(message)
        except OSError:
            raise Unavailable(_GONE) from None

    def sync(self) -> None:
        """Returns once the compositor has dealt with all that was sent."""
        done: list[int] = []
        self.send(_DISPLAY, _SYNC, self.new_id(lambda opcode, _: done.append(opcode)))
        self.wait_until(lambda: done)

    def wait_until(self, condition: Callable[[], object]) -> None:
        while not condition():
            target, word = _HEADER.unpack(self._read(_HEADER.size))
            body = self._read((word >> 16) - _HEADER.size)
            if handler := self._handlers.get(target):
                handler(word & 0xFFFF, body)

    def close(self) -> None:
        self._socket.close()

    def _read(self, count: int) -> bytes:
        while len(self._received) < count:
            try:
                more = self._socket.recv(4096)
            except OSError:
                more = b""
            if not more:
                raise Unavailable(_GONE)
            self._received += more
        taken, self._received = self._received[:count], self._received[count:]
        return taken

    def _on_display_event(self, opcode: int, body: bytes) -> None:
        if opcode == _ERROR:
            raise Unavailable(f"the Wayland compositor refused ({text_in(body, 8)}); try again")
        if opcode == _DELETE_ID:
            self._free_ids += numbers_in(body, 1)
            self._handlers.pop(self._free_ids[-1], None)

    def _on_registry_event(self, opcode: int, body: bytes) -> None:
        if opcode == _GLOBAL:
            name, version = numbers_in(body[:4] + body[-4:], 2)
            self.offered[text_in(body, 4)].append((name, version))
