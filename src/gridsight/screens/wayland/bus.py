"""Calls the desktop's portals over the session bus."""

import os
import secrets
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from gridsight.core.control import Control
from gridsight.core.errors import Unavailable

Options = dict[str, tuple[str, Any]]
"""Each value stands beside its D-Bus signature."""

_NAME, _PATH = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"
_PREFIX = "org.freedesktop.portal."
_REPLY_SECONDS = 25
"""A portal that the call has to start may take that long."""
_ANSWER_SECONDS = 120
_GRANTED, _CANCELLED = 0, 1


def new_token() -> tuple[str, str]:
    return "s", f"gridsight{secrets.token_hex(8)}"


def plain(options: Options) -> dict[str, Any]:
    return {name: value for name, (_, value) in options.items()}


class Bus:
    """Holds one connection. The portal ends its sessions and closes their dialogs when it goes."""

    def __init__(self) -> None:
        if not (address := os.environ.get("DBUS_SESSION_BUS_ADDRESS")):
            raise Unavailable(
                "this Wayland desktop has no session bus on which to ask for the screen"
            )
        try:
            self._connection = open_dbus_connection(address, enable_fds=True)
        except (OSError, ValueError, RuntimeError) as error:
            raise Unavailable(f"the session bus does not answer ({error})") from None
        self._lock = threading.Lock()
        self._answers = self._listen("Request", "Response")
        self._closings = self._listen("Session", "Closed")

    def _listen(self, interface: str, signal: str) -> deque[Any]:
        """Collects a signal of our own requests or sessions. Some portals tell everyone."""
        ours = self._connection.unique_name.removeprefix(":").replace(".", "_")
        rule = MatchRule(
            type="signal",
            interface=_PREFIX + interface,
            member=signal,
            path_namespace=f"{_PATH}/{interface.lower()}/{ours}",
        )
        with self._talking():
            self._connection.send_and_get_reply(message_bus.AddMatch(rule), timeout=_REPLY_SECONDS)
        return self._connection.filter(rule, queue=deque()).queue

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except DBusErrorResponse as error:
            cause = error.data[0] if error.data else error.name
            raise Unavailable(f"the desktop's portal refused ({cause})") from None
        except OSError:
            raise Unavailable("the desktop's portal does not answer; log in again") from None

    def _send(self, interface: str, method: str, signature: str, *arguments: object) -> Any:
        message = new_method_call(
            DBusAddress(_PATH, _NAME, interface), method, signature, arguments
        )
        with self._talking():
            reply = unwrap_msg(self._connection.send_and_get_reply(message, timeout=_REPLY_SECONDS))
        return reply[0] if reply else None

    def call(self, portal: str, method: str, signature: str, *arguments: object) -> Any:
        return self._send(_PREFIX + portal, method, signature, *arguments)

    def properties(self, portal: str) -> dict[str, Any]:
        return plain(self._send("org.freedesktop.DBus.Properties", "GetAll", "s", _PREFIX + portal))

    def request(
        self,
        control: Control,
        portal: str,
        method: str,
        signature: str,
        *arguments: object,
        **options: tuple[str, Any],
    ) -> dict[str, Any]:
        """Makes a call whose answer comes later, perhaps from a person, and waits for that."""
        options["handle_token"] = new_token()
        self.call(portal, method, f"{signature}a{{sv}}", *arguments, options)
        for _ in control.polls(_ANSWER_SECONDS):
            self._receive()
            if self._answers:
                break
        else:
            raise Unavailable(
                "nobody answered the desktop's request to share the screen; run this again, and "
                "look for its dialog"
            )
        outcome, results = self._answers.popleft().body
        if outcome == _CANCELLED:
            raise Unavailable("sharing the screen was declined; run this again, and allow it")
        if outcome != _GRANTED:
            raise Unavailable(
                "the desktop did not share the screen; run this again and allow it, and if no "
                "dialog shows, check that PipeWire is running"
            )
        return plain(results)

    def session_was_closed(self) -> bool:
        self._receive()
        return bool(self._closings)

    def _receive(self) -> None:
        with self._talking(), suppress(TimeoutError):
            while True:
                self._connection.recv_messages(timeout=0)

    def close(self) -> None:
        self._connection.close()
