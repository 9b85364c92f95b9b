"""Lets go of the mouse button if this program is killed in the middle of a drag.

A second, idle program is told of each press and release, and acts when the telling stops.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

_DOWN, _UP = b"d", b"u"


class Releaser:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    @contextmanager
    def minding(self, down: bool) -> Iterator[None]:
        """Around a press or a release."""
        self._tell(_DOWN)
        yield
        if not down:
            self._tell(_UP)

    def _tell(self, state: bytes) -> None:
        with suppress(OSError):
            self._process = self._process or subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            assert self._process.stdin
            self._process.stdin.write(state)

    def close(self) -> None:
        if self._process:
            self._process.communicate()


if __name__ == "__main__":
    last = _UP
    while told := sys.stdin.buffer.read(1):
        last = told
    if last == _DOWN:
        from gridsight.screens.desktop import open_desktop

        with closing(open_desktop(keys=False)) as screen:
            screen.hold(False)
