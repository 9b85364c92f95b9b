"""Asks the person to share a monitor, the pointer and the keyboard, and remembers their consent."""

import logging
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from gridsight.core.control import Control
from gridsight.core.errors import Unavailable
from gridsight.core.home import data_folder
from gridsight.screens.wayland.bus import Bus, Options, new_token, plain

KEYBOARD, POINTER = 1, 2

_REMOTE, _CAST = "RemoteDesktop", "ScreenCast"
_MONITOR = 1
"""A shared window would be shown even while covered, and a click on it would reach the cover."""
_POINTER_BESIDE_THE_PICTURE = 4
_UNTIL_REVOKED = 2
_FIRST_VERSION_TO_REMEMBER = 2
_TOKEN = re.compile(r"[\w-]+")

_log = logging.getLogger(__name__)


def token_path() -> Path:
    return data_folder() / "screen-consent"


def require_portals(bus: Bus) -> None:
    """Raises unless this desktop can share its screen and its pointer. It shows no dialog."""
    with suppress(Unavailable):
        devices = bus.properties(_REMOTE).get("AvailableDeviceTypes", 0)
        if devices & POINTER and bus.properties(_CAST).get("AvailableSourceTypes", 0) & _MONITOR:
            return
    raise Unavailable(
        "this desktop offers no remote desktop portal (on GNOME it is xdg-desktop-portal-gnome, "
        "and on KDE xdg-desktop-portal-kde)"
    )


class Sharing:
    """One session of the portals. It lasts until the bus is closed, or the person ends it."""

    def __init__(self, bus: Bus, control: Control) -> None:
        self._bus = bus
        created = bus.request(
            control, _REMOTE, "CreateSession", "", session_handle_token=new_token()
        )
        self._session = session = created["session_handle"]
        devices, sources = self._devices_wanted(), self._sources_wanted()
        # A token is good once, and one that the portal refuses must not be offered for ever.
        self.forget()
        bus.request(control, _REMOTE, "SelectDevices", "o", session, **devices)
        bus.request(control, _CAST, "SelectSources", "o", session, **sources)
        if "restore_token" not in devices:
            _log.info("Your desktop will ask: share the game's monitor, and allow interaction.")
        granted = bus.request(control, _REMOTE, "Start", "os", session, "")
        if not granted.get("streams"):
            raise Unavailable("no monitor was shared; run this again, and choose the game's")
        self.node, details = granted["streams"][0]
        self.details = plain(details)
        self.devices: int = granted.get("devices", 0)
        if token := granted.get("restore_token"):
            self._remember(token)

    def _devices_wanted(self) -> Options:
        wanted: Options = {"types": ("u", KEYBOARD | POINTER)}
        if self._bus.properties(_REMOTE).get("version", 0) >= _FIRST_VERSION_TO_REMEMBER:
            wanted["persist_mode"] = ("u", _UNTIL_REVOKED)
            with suppress(OSError, ValueError):
                token = token_path().read_text("ascii")
                if _TOKEN.fullmatch(token):
                    wanted["restore_token"] = ("s", token)
        return wanted

    def _sources_wanted(self) -> Options:
        wanted: Options = {"types": ("u", _MONITOR), "multiple": ("b", False)}
        if self._bus.properties(_CAST).get("AvailableCursorModes", 0) & _POINTER_BESIDE_THE_PICTURE:
            wanted["cursor_mode"] = ("u", _POINTER_BESIDE_THE_PICTURE)
        return wanted

    def _remember(self, token: str) -> None:
        try:
            token_path().parent.mkdir(parents=True, exist_ok=True)
            handle = os.open(token_path(), os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
            with os.fdopen(handle, "w") as file:
                file.write(token)
        except OSError as error:
            _log.warning("Your consent could not be kept (%s).", error.strerror)

    def forget(self) -> None:
        """Makes the desktop ask again the next time."""
        with suppress(OSError):
            token_path().unlink()

    def was_ended(self) -> bool:
        return self._bus.session_was_closed()

    def open_pipewire(self) -> int:
        """Gives a connection to PipeWire on which only the shared monitor can be seen."""
        return self._bus.call(_CAST, "OpenPipeWireRemote", "oa{sv}", self._session, {}).to_raw_fd()

    def notify(self, event: str, signature: str, *values: Any) -> None:
        self._bus.call(
            _REMOTE, f"Notify{event}", f"oa{{sv}}{signature}", self._session, {}, *values
        )
