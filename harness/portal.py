"""Stands in for version 2 of the RemoteDesktop portal, which remembers consent.

Debian 12's is version 1. This follows the interface's own description, and shares no picture.
"""

import socket
import subprocess
import threading
import uuid
from contextlib import suppress

from jeepney import (
    DBusAddress,
    HeaderFields,
    MessageType,
    message_bus,
    new_error,
    new_method_return,
    new_signal,
)
from jeepney.io.blocking import open_dbus_connection

from harness.gnome import BUS_SETTINGS

_PATH = "/org/freedesktop/portal/desktop"


class RememberingPortal:
    def __init__(self, folder):
        self.dialogs, self.tokens, self._devices = 0, set(), {}
        (folder / "bus.xml").write_text(BUS_SETTINGS.format(folder / "bus"))
        command = ["dbus-daemon", "--nofork", "--print-address", f"--config-file={folder}/bus.xml"]
        self._daemon = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self._daemon.stdout.readline().strip()
        self._bus = open_dbus_connection(self.address)
        self._bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.portal.Desktop"))
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def _serve(self):
        with suppress(OSError):
            while True:
                call = self._bus.receive()
                if call.header.message_type is MessageType.method_call:
                    self._answer(call, call.header.fields[HeaderFields.member])

    def _answer(self, call, method):
        if method == "GetAll":
            offered = {"version": 2, "AvailableDeviceTypes": 7, "AvailableSourceTypes": 3}
            body = {name: ("u", value) for name, value in offered.items()}
            return self._bus.send(new_method_return(call, "a{sv}", (body,)))
        options = {name: value for name, (_, value) in call.body[-1].items()}
        if method == "SelectSources" and options.keys() & {"persist_mode", "restore_token"}:
            return self._bus.send(new_error(call, "org.freedesktop.portal.Error.InvalidArgument"))
        if method == "SelectDevices":
            self._devices = options
            try:
                uuid.UUID(options.get("restore_token", str(uuid.uuid4())))
            except ValueError:
                refusal = new_error(call, "org.freedesktop.portal.Error.InvalidArgument")
                return self._bus.send(refusal)
        results = {"CreateSession": {"session_handle": ("s", f"{_PATH}/session/one")}}
        outcome = self._start() if method == "Start" else results.get(method, {})
        caller = call.header.fields[HeaderFields.sender]
        request = f"{_PATH}/request/{caller[1:].replace('.', '_')}/{options['handle_token']}"
        self._bus.send(new_method_return(call, "o", (request,)))
        sender = DBusAddress(request, interface="org.freedesktop.portal.Request")
        response = new_signal(sender, "Response", "ua{sv}", (0, outcome))
        response.header.fields[HeaderFields.destination] = caller
        return self._bus.send(response)

    def _start(self):
        given = self._devices.get("restore_token")
        self.dialogs += given not in self.tokens
        self.tokens.discard(given)
        results = {"devices": ("u", 3), "streams": ("a(ua{sv})", [(40, {})])}
        if self._devices.get("persist_mode") == 2:
            self.tokens.add(token := str(uuid.uuid4()))
            results["restore_token"] = ("s", token)
        return results

    def close(self):
        self._bus.sock.shutdown(socket.SHUT_RDWR)
        self._thread.join()
        self._bus.close()
        self._daemon.terminate()
        self._daemon.communicate()
