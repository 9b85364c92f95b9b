"""A private headless mutter, with real PipeWire and GNOME's real portals, on a bus of its own."""

import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import cv2
from jeepney import DBusAddress, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from harness.desktop import SEARCH_PATH, Desktop, skip_for_want_of, wait_for
from harness.gnome_person import Person

_PORTALS = {
    "xdg-permission-store": "org.freedesktop.impl.portal.PermissionStore",
    "xdg-desktop-portal-gnome": "org.freedesktop.impl.portal.desktop.gnome",
    "xdg-desktop-portal": "org.freedesktop.portal.Desktop",
}
PROGRAMS = ("mutter", "pipewire", "wireplumber", "Xwayland", "dbus-daemon", "gnome-mines")
PROGRAMS += tuple(f"/usr/libexec/{name}" for name in _PORTALS)
# It names no folder of services, so nothing starts that this file does not start, and end.
BUS_SETTINGS = """<busconfig><type>session</type><listen>unix:path={}</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
</policy></busconfig>"""
_MUTTER = "[org/gnome/mutter]\nexperimental-features=['scale-monitor-framebuffer']\n"
_STILL = "[org/gnome/desktop/interface]\nenable-animations=false\n"
_DISPLAYS = "org.gnome.Mutter.DisplayConfig"


def gnome_or_skip(home, size="1280x800", scale=1):
    if lacking := [name for name in PROGRAMS if not shutil.which(name, path=SEARCH_PATH)]:
        skip_for_want_of(", ".join(lacking))
    return Gnome(home, size, scale)


class Gnome(Desktop):
    def __init__(self, home, size="1280x800", scale=1):
        self._scale, self._opened = scale, ExitStack()
        try:
            super().__init__(home, size)
        except BaseException:
            self.__exit__()
            raise

    def _start_display(self, size):
        self.folder = folder = Path(tempfile.mkdtemp())
        self._opened.callback(shutil.rmtree, folder)
        (folder / "bus.xml").write_text(BUS_SETTINGS.format(folder / "bus"))
        self.env.pop("DISPLAY", None)
        address = f"unix:path={folder / 'bus'}"
        self.env |= {"DBUS_SESSION_BUS_ADDRESS": address, "DBUS_SYSTEM_BUS_ADDRESS": address}
        self.env |= {"XDG_RUNTIME_DIR": str(folder), "XDG_CURRENT_DESKTOP": "GNOME"}
        self.env |= {"XDG_SESSION_TYPE": "wayland"}
        self.env |= {"GSETTINGS_BACKEND": "keyfile", "GSK_RENDERER": "cairo", "GTK_A11Y": "none"}
        bus = ("dbus-daemon", "--nofork", "--print-address", f"--config-file={folder / 'bus.xml'}")
        self.start(*bus, stdout=subprocess.PIPE).stdout.readline()
        self._bus = self._opened.enter_context(closing(open_dbus_connection(address)))
        self.pipewire = self.start("pipewire")
        wait_for((folder / "pipewire-0").exists)
        self.start("wireplumber")
        self._start_mutter(size)
        for program, name in _PORTALS.items():
            self.start(f"/usr/libexec/{program}", env=self._own_settings)
            self._wait_for_name(name)
        self.person = self._opened.enter_context(closing(Person(address, folder / "pipewire-0")))

    def _start_mutter(self, size):
        self._own_settings = {"XDG_CONFIG_HOME": str(self.folder), "LP_NUM_THREADS": "0"}
        (self.folder / "glib-2.0/settings").mkdir(parents=True)
        (self.folder / "glib-2.0/settings/keyfile").write_text(_MUTTER + _STILL)
        # Its Xwayland insists on the usual rights for this folder.
        Path("/tmp/.X11-unix").mkdir(exist_ok=True)
        if Path("/tmp/.X11-unix").stat().st_mode & 0o1777 != 0o1777:
            Path("/tmp/.X11-unix").chmod(0o1777)
        options = ("--headless", "--wayland", "--virtual-monitor", size)
        tell = ("sh", "-c", "env > env.new && mv env.new env && exec sleep infinity")
        self.start("mutter", *options, "--", *tell, env=self._own_settings, cwd=self.folder)
        wait_for((self.folder / "env").exists, 60)
        lines = (self.folder / "env").read_text().splitlines()
        told = dict(line.partition("=")[::2] for line in lines)
        self.env |= {name: told[name] for name in ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY")}
        self._wait_for_name("org.gnome.Mutter.RemoteDesktop")
        if self._scale != 1:
            self._set_scale()

    def _wait_for_name(self, name):
        wait_for(lambda: self._bus.send_and_get_reply(message_bus.NameHasOwner(name)).body[0], 60)

    def _set_scale(self):
        def call(*message):
            displays = DBusAddress("/org/gnome/Mutter/DisplayConfig", _DISPLAYS, _DISPLAYS)
            return unwrap_msg(self._bus.send_and_get_reply(new_method_call(displays, *message)))

        serial, (((connector, *_), ((mode, *_),), _),), *_ = call("GetCurrentState")
        monitor = (0, 0, self._scale, 0, True, [(connector, mode, {})])
        call("ApplyMonitorsConfig", "uua(iiduba(ssa{sv}))a{sv}", (serial, 1, [monitor], {}))

    def __exit__(self, *_):
        with self._opened:
            super().__exit__()

    def open_window(self, *command, env=None):
        before = self.person.look()
        self.start(*command, env=env)
        self.person.wait_for_a_change(before)
        time.sleep(1)

    def screenshot(self, path):
        cv2.imwrite(str(path), self.person.look())
        return path
