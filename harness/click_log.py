"""Every mouse button event and key press on an X display, as the server saw it."""

import threading

from Xlib import X, display
from Xlib.ext import record
from Xlib.protocol import rq


class ClickLog:
    def __init__(self, name):
        self.presses, self.releases = [], []
        self.pressed_at, self.keys_at = [], []
        """By the server's clock, in milliseconds."""
        self._control, self._stream = display.Display(name), display.Display(name)
        quiet = dict.fromkeys(
            ["core_requests", "core_replies", "delivered_events", "errors"], (0, 0)
        )
        quiet |= dict.fromkeys(["ext_requests", "ext_replies"], (0, 0, 0, 0))
        quiet |= dict.fromkeys(["client_started", "client_died"], False)
        wanted = quiet | {"device_events": (X.KeyPress, X.ButtonRelease)}
        self._context = self._stream.record_create_context(0, [record.AllClients], [wanted])
        self._listening = threading.Event()
        self._thread = threading.Thread(
            target=self._stream.record_enable_context,
            args=(self._context, self._on_event),
            daemon=True,
        )

    def __enter__(self):
        self._thread.start()
        assert self._listening.wait(10)
        return self

    def __exit__(self, *_):
        self._control.record_disable_context(self._context)
        self._control.sync()
        self._thread.join(10)
        self._control.close()

    def _on_event(self, reply):
        self._listening.set()
        data = reply.data if reply.category == record.FromServer else b""
        while data:
            event, data = rq.EventField(None).parse_binary_value(
                data, self._stream.display, None, None
            )
            if event.type == X.KeyPress:
                self.keys_at.append(event.time)
            elif event.type == X.ButtonPress:
                self.pressed_at.append(event.time)
                self.presses.append((event.detail, event.root_x, event.root_y))
            elif event.type == X.ButtonRelease:
                self.releases.append((event.detail, event.root_x, event.root_y))
