"""The checks that `doctor` makes of this machine."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from gridsight.adviser.servers import list_models
from gridsight.core.errors import GridsightError, Unavailable
from gridsight.core.home import data_folder
from gridsight.core.screen import Desktop
from gridsight.core.series import Series
from gridsight.core.writing import try_writing
from gridsight.history.store import open_store
from gridsight.screens.aim import check_aim
from gridsight.screens.desktop import has_display, open_desktop
from gridsight.service.games import all_games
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


def _size_and_keys(desktop: Desktop) -> str:
    area, key = desktop.area(), desktop.stop_key
    keys = f"the stop key is {key}" if key else "there is no stop key"
    return f"{area.width}×{area.height} pixels; {keys}"


def _pointer(desktop: Desktop) -> str:
    return f"it landed where it was sent, at {check_aim(desktop)} places"


def _browser() -> str:
    from gridsight.screens.browser import is_root, open_page

    with open_page("about:blank", True, (200, 200)) as page:
        version = page.evaluate("navigator.userAgent.match(/Chrome.[0-9]+/)[0]")
    return f"{version}, {'with no sandbox, since this is root' if is_root() else 'in its sandbox'}"


def _browser_window() -> str:
    from gridsight.screens.page_trial import try_a_window

    if not has_display():
        raise _Optional("there is no display, so a browser can play only unseen")
    return f"a click landed on its mark, at a scale of {try_a_window()}"


def _solver() -> str:
    simulated = [game for game in all_games().values() if game.simulation]
    for game in simulated:
        assert game.simulation
        game.simulation().simulator_for(Series(game.name, seed=0)).play(0, 1)
    return f"it played a game of {' and of '.join(game.name for game in simulated)}"


def _data_folder() -> str:
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        try_writing(data_folder())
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


def _outcome(name: str, check: Callable[[], str]) -> Check:
    try:
        return Check(name, Status.OK, check())
    except _Optional as lack:
        return Check(name, Status.ABSENT, str(lack))
    except GridsightError as error:
        return Check(name, Status.MISSING, str(error))
    # Windows gives either for a library that it cannot load.
    except (ImportError, OSError) as error:
        runtime = ", and Microsoft's Visual C++ Redistributable" * (sys.platform == "win32")
        detail = f"a part would not load ({error}); install Gridsight again{runtime}"
        return Check(name, Status.MISSING, detail)


def check_permissions() -> Check:
    return _outcome("permissions", _permissions)


def _desktop_checks() -> list[Check]:
    """Opens the desktop only once, since that may ask for the person's consent."""
    opened: list[Desktop] = []
    with ExitStack() as stack:

        def connect() -> str:
            opened.append(stack.enter_context(closing(open_desktop())))
            return _size_and_keys(opened[0])

        checks = [_outcome("desktop", connect)]
        for desktop in opened:
            checks.append(_outcome("scale", desktop.scaling))
            checks.append(_outcome("pointer", partial(_pointer, desktop)))
    return checks


def check_machine() -> Iterator[Check]:
    """Yields each check as it is made. One is left out if a check that it needs has failed."""
    yield (permissions := check_permissions())
    if permissions.status is Status.OK:
        yield from _desktop_checks()
    yield (browser := _outcome("browser", _browser))
    if browser.status is Status.OK:
        yield _outcome("browser window", _browser_window)
    yield _outcome("solver", _solver)
    yield (folder := _outcome("data folder", _data_folder))
    if folder.status is Status.OK:
        yield _outcome("history", _history)
    yield _outcome("settings", _settings)
    yield _outcome("model server", _model_server)
