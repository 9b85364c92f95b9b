"""Ctrl-C, and the system's requests to end, while the mouse or a browser is in use."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from gridsight.core.control import Control

_CAUSES = {
    "SIGINT": "Ctrl-C was pressed",
    "SIGBREAK": "Ctrl-Break was pressed",
    "SIGTERM": "it was asked to end",
    "SIGHUP": "its terminal was closed",
}


@contextmanager
def stopping_at_signals(control: Control) -> Iterator[None]:
    """The first stops between clicks, so no button stays down; a second does not wait."""

    def stop(number: int, _: object) -> None:
        control.stop(_CAUSES[signal.Signals(number).name])
        signal.signal(number, signal.default_int_handler)

    known = [getattr(signal, name) for name in _CAUSES if hasattr(signal, name)]
    # `nohup` has asked for a hang-up to be ignored.
    heeded = [n for n in known if n == signal.SIGINT or signal.getsignal(n) != signal.SIG_IGN]
    before = {number: signal.signal(number, stop) for number in heeded}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
