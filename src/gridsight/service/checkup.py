"""The checks that `doctor` makes of this machine."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum

from gridsight.adviser.servers import list_models
from gridsight.core.errors import GridsightError, Unavailable
from gridsight.core.home import data_folder
from gridsight.history.store import open_store
from gridsight.screens.aim import check_aim
from gridsight.screens.browser import open_page
from gridsight.screens.desktop import open_desktop
from gridsight.service.settings import load_settings, settings_path


class Status(StrEnum):
    OK = "ok"
    ABSENT = "absent"
    """It is not there, but only an optional feature needs it."""
    MISSING = "MISSING"


@dataclass(frozen=True)
class Check:
    name: str
    status: Status
    detail: str


class _Optional(Exception):
    """Something is missing that only an optional feature needs."""


def _permissions() -> str:
    if sys.platform == "darwin":
        from gridsight.screens.macos import require_permissions

        require_permissions()
        return "Screen Recording and Accessibility are granted"
    else:  # noqa: RET505 (mypy skips other platforms only in branches)
        return "none is needed"


def _desktop() -> str:
    with closing(open_desktop()) as screen:
        area = screen.area()
        return f"{area.width}×{area.height} pixels; the stop key is {screen.stop_key or 'taken'}"


def _scale() -> str:
    with closing(open_desktop(keys=False)) as screen:
        return screen.scaling()


def _pointer() -> str:
    with closing(open_desktop(keys=False)) as screen:
        return f"it landed where it was sent, at {check_aim(screen)} places"


def _browser() -> str:
    with open_page("about:blank", True, (200, 200)) as page:
        return str(page.evaluate("navigator.userAgent.match(/Chrome.[0-9]+/)[0]"))


def _data_folder() -> str:
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=data_folder(), buffering=0) as file:
            file.write(b"room")
    except OSError as error:
        raise Unavailable(
            f"{data_folder()} cannot be written ({error.strerror}); set GRIDSIGHT_HOME"
        ) from None
    return str(data_folder())


def _history() -> str:
    with open_store() as store:
        store.check()
        return f"sound; runs stored: {len(store.runs())}"


def _settings() -> str:
    load_settings()
    return f"{settings_path()} {'is sound' if settings_path().exists() else 'is not used'}"


def _model_server() -> str:
    chosen = {}
    try:
        chosen = load_settings().general
        models = list_models(chosen.get("model_url"), chosen.get("provider"))
    except GridsightError as error:
        if "model" in chosen:
            raise
        raise _Optional(f"only --model needs one: {error}") from None
    return f"it has {', '.join(models) or 'no model'}"


_CHECKS: dict[str, Callable[[], str]] = {
    "permissions": _permissions,
    "desktop": _desktop,
    "scale": _scale,
    "pointer": _pointer,
    "browser": _browser,
    "data folder": _data_folder,
    "history": _history,
    "settings": _settings,
    "model server": _model_server,
}
_NEEDS = {
    "desktop": "permissions",
    "scale": "desktop",
    "pointer": "desktop",
    "history": "data folder",
}


def check_machine() -> Iterator[Check]:
    """Yields each check as it is made. One is left out if a check that it needs has failed."""
    passed = set()
    for name, check in _CHECKS.items():
        if name in _NEEDS and _NEEDS[name] not in passed:
            continue
        try:
            outcome = Check(name, Status.OK, check())
            passed.add(name)
        except _Optional as lack:
            outcome = Check(name, Status.ABSENT, str(lack))
        except GridsightError as error:
            outcome = Check(name, Status.MISSING, str(error))
        yield outcome
