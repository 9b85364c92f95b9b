"""The checks that `doctor` makes of this machine."""

import tempfile
from collections.abc import Callable
from contextlib import closing

from gridsight.cli.output import print_json
from gridsight.core.errors import GridsightError, Unavailable
from gridsight.core.home import data_folder
from gridsight.screens.browser import open_page
from gridsight.screens.desktop import open_desktop


def _desktop() -> str:
    with closing(open_desktop()) as screen:
        area = screen.area()
        return f"{area.width}×{area.height} pixels; the stop key is {screen.stop_key or 'taken'}"


def _browser() -> str:
    with open_page("about:blank", True, (200, 200)) as page:
        return str(page.evaluate("navigator.userAgent.match(/Chrome.[0-9]+/)[0]"))


def _data_folder() -> str:
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=data_folder()).close()
    except OSError as error:
        raise Unavailable(
            f"{data_folder()} cannot be written ({error.strerror}); set GRIDSIGHT_HOME"
        ) from None
    return str(data_folder())


_CHECKS: dict[str, Callable[[], str]] = {
    "desktop": _desktop,
    "browser": _browser,
    "data folder": _data_folder,
}


def check_machine(as_json: bool) -> bool:
    passed = []
    for name, check in _CHECKS.items():
        try:
            ok, detail = True, check()
        except GridsightError as error:
            ok, detail = False, str(error)
        passed.append(ok)
        if as_json:
            print_json({"check": name, "ok": ok, "detail": detail})
        else:
            print(f"{'ok' if ok else 'MISSING':<8} {name}: {detail}")
    if not as_json:
        print(
            "If a game is not read, run `gridsight doctor --screen` or `gridsight doctor SHOT.png`."
        )
    return all(passed)
