"""A private headless sway, with Xwayland."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from harness.desktop import Desktop, wait_for

_NOBODY = 65534


class Sway(Desktop):
    def __init__(self, home, *outputs):
        """Takes each output as the rest of a line of sway's settings."""
        self._outputs = outputs or ("resolution 1280x800",)
        super().__init__(home)

    def _start_display(self, size):
        self._folder = Path(tempfile.mkdtemp())
        outputs = (f"output HEADLESS-{n} {line}" for n, line in enumerate(self._outputs, 1))
        settings = [
            *outputs,
            "xwayland force",
            "focus_on_window_activation focus",
            "focus_follows_mouse no",
            'for_window [title=".*"] floating enable',
            "exec env > env.new && mv env.new env",
        ]
        (self._folder / "settings").write_text("\n".join(settings))
        self.env["XDG_RUNTIME_DIR"] = str(self._folder)
        self.env.pop("DISPLAY", None)
        own = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "HOME": str(self._folder)}
        own |= {"WLR_HEADLESS_OUTPUTS": str(len(self._outputs)), "WLR_LIBINPUT_NO_DEVICES": "1"}
        user = {}
        if os.geteuid() == 0:
            # Sway will not run as root, and its Xwayland lets in only its own user until told.
            user = {"user": _NOBODY, "group": _NOBODY, "extra_groups": []}
            os.chown(self._folder, _NOBODY, _NOBODY)
            Path("/tmp/.X11-unix").mkdir(exist_ok=True)
            Path("/tmp/.X11-unix").chmod(0o1777)
        self.start("sway", "-c", "settings", env=own, cwd=self._folder, **user)
        wait_for((self._folder / "env").exists)
        told = dict(
            line.partition("=")[::2] for line in (self._folder / "env").read_text().splitlines()
        )
        self.env |= {name: told[name] for name in ("DISPLAY", "WAYLAND_DISPLAY", "SWAYSOCK")}
        if user:
            self.start("xhost", "+SI:localuser:root", **user).wait(20)

    def __exit__(self, *_):
        super().__exit__()
        shutil.rmtree(self._folder)

    def command(self, *words):
        return json.loads(
            subprocess.check_output(["swaymsg", "-r", *map(str, words)], env=self.env)
        )

    def _window_count(self):
        return json.dumps(self.command("-t", "get_tree")).count('"pid"')

    def open_window(self, *command, env=None):
        before = self._window_count()
        self.start(*command, env=env)
        wait_for(lambda: self._window_count() > before, 60)
        time.sleep(1.5)

    def screenshot(self, path):
        subprocess.run(["grim", path], env=self.env, check=True)
        return path
