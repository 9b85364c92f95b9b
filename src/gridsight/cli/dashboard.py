"""`gridsight dashboard`, which is also what `gridsight` alone does."""

import sys

from gridsight.cli.interrupts import stopping_at_signals
from gridsight.cli.options import NoOpenFlag, PortOption

UNATTENDED_SECONDS = 120
"""A browser that has yet to start may take most of that to open the page."""


def dashboard(port: PortOption = 0, no_open: NoOpenFlag = False) -> None:
    serve_until_stopped(port, opening=not no_open)


def serve_until_stopped(port: int, opening: bool, as_an_app: bool = False) -> None:
    """An app can be ended from its page. With no terminal, it also ends once that is closed."""
    from gridsight.cli.opening import open_for_person
    from gridsight.core.control import Control
    from gridsight.dashboard.server import serve
    from gridsight.service.guiding import is_first_run
    from gridsight.service.preloading import preloading
    from gridsight.service.settings import load_settings

    load_settings()
    with stopping_at_signals(control := Control()), serve(port) as served, preloading():
        served.guide.owner = control if as_an_app else None
        print("Ctrl-C stops. The dashboard is at", file=sys.stderr)
        print(served.url, flush=True)
        if opening:
            open_for_person(served.url + ("#/guide" if is_first_run() else ""))
        ends_alone = as_an_app and not sys.stderr.isatty()
        for _ in control.polls(float("inf"), 1):
            if ends_alone and served.guide.seconds_unattended() > UNATTENDED_SECONDS:
                return
