"""Ctrl-C while the mouse or a browser is in use."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from gridsight.core.control import Control


@contextmanager
def stopping_at_ctrl_c(control: Control) -> Iterator[None]:
    """The first Ctrl-C stops between clicks, so no button stays down; a second does not wait."""

    def stop(*_: object) -> None:
        control.stop("Ctrl-C was pressed")
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
