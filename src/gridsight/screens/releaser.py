"""Lets go of the mouse button if this program is killed in the middle of a drag.

A second, idle program is told of each press and release, and acts when the telling stops.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gridsight.core.screen import Button

DOWN = {Button.PRIMARY: b"p", Button.SECONDARY: b"s"}
UP = b"u"
_WATCHDOG = "gridsight.screens.release_on_exit"


class Releaser:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    @contextmanager
    def tracking(self, down: bool, button: Button) -> Iterator[None]:
        """Wraps a press or a release, and tells the other program whether the button is down."""
        self._tell(DOWN[button])
        yield
        if not down:
            self._tell(UP)

    def _tell(self, state: bytes) -> None:
        with suppress(OSError):
            self._process = self._process or subprocess.Popen(
                [sys.executable, "-P", "-m", _WATCHDOG],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                # It must outlive our terminal. On Windows that takes a hidden console of its own.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            assert self._process.stdin
            self._process.stdin.write(state)

    def close(self) -> None:
        if self._process:
            self._process.communicate()
