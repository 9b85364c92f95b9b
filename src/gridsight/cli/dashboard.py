"""`gridsight dashboard`, which is also what `gridsight` alone does."""

import sys

from gridsight.cli.interrupts import stopping_at_signals
from gridsight.cli.options import NoOpenFlag, PortOption


def dashboard(port: PortOption = 0, no_open: NoOpenFlag = False) -> None:
    from gridsight.cli.opening import open_for_person
    from gridsight.core.control import Control
    from gridsight.dashboard.server import serve
    from gridsight.service.preloading import preloading
    from gridsight.service.settings import load_settings

    load_settings()
    with stopping_at_signals(control := Control()), serve(port) as served, preloading():
        print("Ctrl-C stops. The dashboard is at", file=sys.stderr)
        print(served.url, flush=True)
        if not no_open:
            open_for_person(served.url)
        control.sleep(float("inf"))
