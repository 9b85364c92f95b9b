"""Finds, describes and raises X11 windows, with or without a window manager."""

from contextlib import suppress
from typing import Any

from Xlib import X, Xatom, error
from Xlib.protocol import event

from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Window

_HIDDEN = Box(0, 0, 0, 0)
_FROM_A_PAGER = 2
"""Window managers grant a pager's request for focus, but not always an application's."""


class X11Windows:
    """Queries X11's windows. One may close between any two requests, so `XError`s are ignored."""

    def __init__(self, display: Any) -> None:
        self._display, self._root = display, display.screen().root
        self._clients: set[int] = set()

    def all(self) -> list[Window]:
        shown: list[Any] = []
        for top_level in reversed(self._root.query_tree().children):
            with suppress(error.XError):
                attributes = top_level.get_attributes()
                if attributes.map_state == X.IsViewable and attributes.win_class == X.InputOutput:
                    shown.append(self._client_in(top_level) or top_level)
        managed = self._property(self._root, "_NET_CLIENT_LIST") or []
        hidden = [self._window(id_) for id_ in set(managed) - {window.id for window in shown}]
        windows = []
        for window in shown + hidden:
            with suppress(error.XError):
                windows.append(self._describe(window, window in shown))
        return windows

    def at(self, point: Point) -> int | None:
        """Gives the program's window at a point; or over a title bar, the window manager's
        frame."""
        window, top_level = self._root, None
        with suppress(error.XError):
            while window := window.translate_coords(self._root, point.x, point.y).child:
                if self._is_client(window):
                    return int(window.id)
                top_level = top_level or int(window.id)
        return top_level

    def box_of(self, id_: int) -> Box | None:
        with suppress(error.XError):
            window = self._window(id_)
            size, corner = window.get_geometry(), self._root.translate_coords(window, 0, 0)
            return Box(corner.x, corner.y, corner.x + size.width, corner.y + size.height)
        return None

    def focused(self) -> int | None:
        window = self._display.get_input_focus().focus
        if window == X.PointerRoot:
            pointer = self._root.query_pointer()
            return self.at(Point(pointer.root_x, pointer.root_y))
        with suppress(error.XError):
            while window and window != self._root:
                parent = window.query_tree().parent
                if self._is_client(window) or parent == self._root:
                    return int(window.id)
                window = parent
        return None

    def activate(self, id_: int) -> None:
        window = self._window(id_)
        if self._property(self._root, "_NET_SUPPORTING_WM_CHECK"):
            request = event.ClientMessage(
                window=window,
                client_type=self._display.get_atom("_NET_ACTIVE_WINDOW"),
                data=(32, [_FROM_A_PAGER, X.CurrentTime, 0, 0, 0]),
            )
            self._root.send_event(request, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        else:
            window.configure(stack_mode=X.Above)
            window.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        self._display.sync()

    def _window(self, id_: int) -> Any:
        return self._display.create_resource_object("window", id_)

    def _property(self, window: Any, name: str) -> Any:
        reply = window.get_full_property(self._display.get_atom(name), X.AnyPropertyType, 256)
        return reply.value if reply else None

    def _is_client(self, window: Any) -> bool:
        if window.id not in self._clients and self._property(window, "WM_STATE") is not None:
            self._clients.add(window.id)
        return window.id in self._clients

    def _client_in(self, frame: Any) -> Any:
        level = [frame]
        for _ in range(3):
            # The client is nearly always the topmost child, which comes last.
            if client := next(filter(self._is_client, reversed(level)), None):
                return client
            level = [child for window in level for child in window.query_tree().children]
        return None

    def _describe(self, window: Any, shown: bool) -> Window:
        owner = window.get_property(Xatom.WM_TRANSIENT_FOR, Xatom.WINDOW, 0, 1)
        return Window(
            id=window.id,
            title=_text(
                self._property(window, "_NET_WM_NAME") or self._property(window, "WM_NAME")
            ),
            box=(shown and self.box_of(window.id)) or _HIDDEN,
            program=_text(self._property(window, "WM_CLASS")).replace("\0", " ").strip(),
            parent=int(owner.value[0]) if owner and len(owner.value) else None,
        )


def _text(value: object) -> str:
    if not isinstance(value, bytes):
        return ""
    try:
        return value.decode()
    except UnicodeDecodeError:
        return value.decode("latin-1")
