"""Stands in for the person at a headless mutter: eyes, a mouse and a keyboard of their own."""

import socket
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import numpy as np
from jeepney import DBusAddress, MatchRule, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from gridsight.screens.wayland.stream import Stream
from harness.desktop import wait_for

_CAST, _REMOTE = "org.gnome.Mutter.ScreenCast", "org.gnome.Mutter.RemoteDesktop"
TAB, SPACE, ALT = 0xFF09, 0x20, 0xFFE9


class Person:
    def __init__(self, address, pipewire):
        self._bus, self._pipewire = open_dbus_connection(address), str(pipewire)
        (path,) = self._call(_REMOTE, _path_of(_REMOTE), "", "CreateSession")
        self._hands = (_REMOTE, path, ".Session")
        self._call(*self._hands, "Start")
        self.move_mouse(40, 40)
        self.press(ALT)

    def _call(self, name, path, part, *message):
        call = new_method_call(DBusAddress(path, name, name + part), *message)
        return unwrap_msg(self._bus.send_and_get_reply(call, timeout=20))

    @contextmanager
    def _eyes(self):
        (session,) = self._call(_CAST, _path_of(_CAST), "", "CreateSession", "a{sv}", ({},))
        self._call(_CAST, session, ".Session", "RecordMonitor", "sa{sv}", ("", {}))
        rule = MatchRule(type="signal", member="PipeWireStreamAdded")
        self._bus.send_and_get_reply(message_bus.AddMatch(rule))
        with self._bus.filter(rule, queue=deque()) as added:
            self._call(_CAST, session, ".Session", "Start")
            (node,) = self._bus.recv_until_filtered(added, timeout=20).body
        self._bus.send_and_get_reply(message_bus.RemoveMatch(rule))
        connection = socket.socket(socket.AF_UNIX)
        connection.connect(self._pipewire)
        with closing(Stream(connection.detach(), node, None)) as stream:
            yield lambda: stream.grab(stream.area())
        self._call(_CAST, session, ".Session", "Stop")

    def look(self):
        with self._eyes() as see:
            return see()

    def wait_for_a_change(self, before):
        """Waits until a window's worth of the screen differs from `before`, and holds still."""

        def changed():
            now = see()
            time.sleep(0.3)
            return (now != before).any(axis=2).mean() > 0.03 and np.array_equal(now, see())

        with self._eyes() as see:
            wait_for(changed, 60)

    def answering(self, start, share=True, interaction=True):
        """Calls `start`, which brings up GNOME's consent dialog; answers that; and gives what
        `start` gave."""
        before = self.look()
        with ThreadPoolExecutor(1) as beside:
            started = beside.submit(start)
            self.wait_for_a_change(before)
            if interaction:
                self.press(TAB)
                self.press(SPACE)
            self.press(ALT, ord("s" if share else "c"))
            return started.result()

    def move_mouse(self, right, down):
        self._call(*self._hands, "NotifyPointerMotionRelative", "dd", (right, down))

    def press(self, *keys):
        for down, order in ((True, keys), (False, keys[::-1])):
            for key in order:
                self._call(*self._hands, "NotifyKeyboardKeysym", "ub", (key, down))

    def close(self):
        self._bus.close()


def _path_of(name):
    return "/" + name.replace(".", "/")
