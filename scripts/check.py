"""Installs what the tests need, then runs the linters and the tests.

`--all` adds the other systems' types and the tests marked `long`, which would take two slow cores
past 20 minutes. Further arguments go to pytest.
"""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import (
    PROGRAMS,
    PYTHON,
    has_apt,
    install_browser,
    install_project,
    install_system_packages,
    run,
    succeeds,
)

DESKTOP = ("xvfb", "openbox", "xdotool", "xterm", "xclip", "dbus", "dbus-x11")
WAYLAND = ("sway", "xwayland", "grim", "x11-xserver-utils")
PORTALS = ("mutter", "libgl1-mesa-dri", "pipewire", "wireplumber", "xdg-desktop-portal-gnome")
GAMES = ("gnome-mines", "kmines", "sgt-puzzles", "xdemineur", "gweled", "kdiamond")
ART_AND_FONTS = ("librsvg2-common", "adwaita-icon-theme", "fonts-dejavu-core", "xfonts-base")
EVERYTHING = "--all" in sys.argv
TWO_WORKERS = ("--numprocesses", "2", "--dist", "worksteal")
ON_THIS_DESKTOP = ("tests/contracts/test_screens.py", "tests/contracts/test_windows_kinds.py")
ONE_THREAD_EACH = {"OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}


def lint_javascript() -> None:
    """Runs ESLint. Only this check needs Node; Gridsight itself does not."""
    if not shutil.which("npm") and has_apt():
        install_system_packages("nodejs", "npm")
    if npm := shutil.which("npm"):
        run(npm, "install", "--silent", "--no-package-lock", "--no-audit", "--no-fund")
        run(npm, "run", "--silent", "lint")
    else:
        print("Not linting the JavaScript: that needs Node.js.", flush=True)


def install_games() -> None:
    if sys.platform == "linux":
        install_system_packages(*DESKTOP, *WAYLAND, *PORTALS, *GAMES, *ART_AND_FONTS)
        if not succeeds(sys.executable, "-c", "import tkinter"):
            install_system_packages("python3-tk")


def check_types() -> None:
    if succeeds(PYTHON, "-c", "import sys; sys.exit(sys.version_info >= (3, 14))"):
        for platform in ("linux", "win32", "darwin") if EVERYTHING else (sys.platform,):
            run(PYTHON, "-m", "mypy", "--platform", platform)
    else:
        print("Not checking types, which follow the NumPy pinned for Python 3.11.", flush=True)


with ThreadPoolExecutor(4) as beside:
    games = beside.submit(install_games)
    install_project(with_tools=True)
    run(PYTHON, "-m", "gridsight.core.compiled.rebuild", "--check")
    types = beside.submit(check_types)
    run(PYTHON, "-m", "compileall", "-q", "src")
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PROGRAMS / "lint-imports")
    games.result()
    install_browser()
    lint_javascript()
    types.result()
choice = [each for each in sys.argv[1:] if each != "--all"]
if not EVERYTHING:
    choice = ["-m", "not long", *choice]
# Where the games have just been installed, a test that cannot find one fails instead of skipping.
required = "1" if has_apt() else ""
settings = {"GRIDSIGHT_REQUIRE_GAMES": required, **ONE_THREAD_EACH}
# Tests that share the machine's one real mouse are kept from the workers, and run one at a time.
run(PYTHON, "-m", "pytest", *TWO_WORKERS, *choice, **settings, GRIDSIGHT_TEST_THIS_DESKTOP="")
if os.environ.get("GRIDSIGHT_TEST_THIS_DESKTOP") and sys.platform != "linux":
    run(PYTHON, "-m", "pytest", *ON_THIS_DESKTOP, **settings)
