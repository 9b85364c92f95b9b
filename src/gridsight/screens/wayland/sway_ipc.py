"""What Wayland will not tell, asked of sway itself: windows, monitors and the stop key."""

import json
import select
import socket
import struct
from collections.abc import Iterator
from typing import Any

from gridsight.core.errors import Unavailable

RUN_COMMAND, SUBSCRIBE, GET_OUTPUTS, GET_TREE, GET_CONFIG = 0, 2, 3, 4, 9

Node = dict[str, Any]

_HEADER = struct.Struct("=6sII")
_GONE = "sway does not answer; has it closed?"


class SwayIpc:
    def __init__(self, path: str) -> None:
        self._socket = socket.socket(socket.AF_UNIX)  # type: ignore[attr-defined, unused-ignore]
        self._socket.settimeout(5)
        try:
            self._socket.connect(path)
        except OSError:
            self.close()
            raise Unavailable(_GONE) from None

    def ask(self, kind: int, text: str = "") -> Any:
        try:
            self._socket.sendall(_HEADER.pack(b"i3-ipc", len(text.encode()), kind) + text.encode())
        except OSError:
            raise Unavailable(_GONE) from None
        return self._message()

    def events(self) -> Iterator[Node]:
        """Gives the events that have come since a SUBSCRIBE."""
        while select.select([self._socket], [], [], 0)[0]:
            yield self._message()

    def close(self) -> None:
        self._socket.close()

    def _message(self) -> Any:
        length = _HEADER.unpack(self._read(_HEADER.size))[1]
        return json.loads(self._read(length).decode(errors="replace"))

    def _read(self, count: int) -> bytes:
        data = b""
        while len(data) < count:
            try:
                more = self._socket.recv(count - len(data))
            except OSError:
                more = b""
            if not more:
                raise Unavailable(_GONE)
            data += more
        return data


def windows_in(tree: Node) -> list[Node]:
    """Lists windows front first: full-screen, floating, tiled, and then those out of sight."""
    found: list[tuple[tuple[bool, ...], Node]] = []

    def walk(node: Node, full: bool, floating: bool) -> None:
        full = full or (node["type"] != "workspace" and bool(node.get("fullscreen_mode")))
        if "pid" in node:
            found.append(((bool(node.get("visible")), full, floating), node))
        for child in node["nodes"]:
            walk(child, full, floating)
        for child in node.get("floating_nodes") or ():
            walk(child, full, True)

    walk(tree, False, False)
    return [node for _, node in sorted(found, key=lambda pair: pair[0])][::-1]
