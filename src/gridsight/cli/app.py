"""The start of the packaged app, which is the command line, a double click and Python in one."""

import html
import multiprocessing
import os
import runpy
import sys
import tempfile
import webbrowser
from pathlib import Path

import gridsight
from gridsight import __main__ as command_line
from gridsight.core.errors import GridsightError, Stopped
from gridsight.core.home import cache_folder
from gridsight.core.text import sentence

_HELPERS = ("gridsight", "playwright", "webbrowser")
"""The packages whose modules Gridsight starts as programs, through `sys.executable`."""
_PACKAGE = Path(gridsight.__file__).resolve().parent


def main() -> None:
    multiprocessing.freeze_support()
    _leave_the_system_its_own_libraries()
    # Playwright would look for a browser inside the app, but download it to somewhere else.
    os.environ.setdefault("PLAYWRIGHT_BROWSERS_PATH", str(cache_folder() / "browsers"))
    match sys.argv[2:] if sys.argv[1:2] == ["-P"] else sys.argv[1:]:
        case []:
            _open_as_if_double_clicked()
        case ["-m", module, *arguments] if module.partition(".")[0] in _HELPERS:
            sys.argv[1:] = arguments
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case [script, *arguments] if _is_our_script(script):
            sys.argv[1:] = arguments
            runpy.run_path(script, run_name="__main__")
        case _:
            command_line.main()


def _leave_the_system_its_own_libraries() -> None:
    """Keeps a browser that we start from loading the app's libraries in place of its own."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        # The app's own helpers then have to find those libraries afresh.
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def _is_our_script(word: str) -> bool:
    return word.endswith(".py") and Path(word).resolve().is_relative_to(_PACKAGE)


def _open_as_if_double_clicked() -> None:
    from gridsight.cli.dashboard import serve_until_stopped
    from gridsight.cli.main import prepare_process

    prepare_process()
    try:
        serve_until_stopped(0, opening=True, as_an_app=True)
    except (Stopped, KeyboardInterrupt):
        pass
    except (GridsightError, OSError) as error:
        print(f"gridsight: {error}", file=sys.stderr)
        _show_in_a_browser(sentence(str(error)))
        sys.exit(getattr(error, "exit_status", GridsightError.exit_status))


def _show_in_a_browser(problem: str) -> None:
    """After a double click there is no terminal, or it closes before it can be read."""
    handle, path = tempfile.mkstemp(".html", "gridsight-")
    with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as page:
        page.write('<!doctype html><meta charset="utf-8"><title>Gridsight</title>')
        page.write(f"<h1>Gridsight could not start</h1><p>{html.escape(problem)}</p>")
    webbrowser.open(Path(path).as_uri())
