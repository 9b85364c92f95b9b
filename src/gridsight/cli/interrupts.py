"""Ctrl-C, and the system's requests to end, while the mouse or a browser is in use."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager

from gridsight.core.control import Control

_CAUSES = {
    "SIGINT": "Ctrl-C was pressed",
    "SIGBREAK": "Ctrl-Break was pressed",
    "SIGTERM": "it was asked to end",
    "SIGHUP": "its terminal was closed",
}
_REPEAT_SECONDS = 1.0
"""A second signal within this time is a double press, not a demand to end at once."""


@contextmanager
def stopping_at_signals(control: Control) -> Iterator[None]:
    """Makes the first signal stop play between clicks, and a later one interrupt at once."""
    first_at: float | None = None

    def stop(number: int, _: object) -> None:
        nonlocal first_at
        if first_at is None:
            first_at = time.monotonic()
            control.stop(_CAUSES[signal.Signals(number).name])
        elif time.monotonic() - first_at > _REPEAT_SECONDS:
            raise KeyboardInterrupt

    known = [getattr(signal, name) for name in _CAUSES if hasattr(signal, name)]
    # `nohup` has asked for a hang-up to be ignored.
    heeded = [n for n in known if n == signal.SIGINT or signal.getsignal(n) != signal.SIG_IGN]
    before = {number: signal.signal(number, stop) for number in heeded}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
