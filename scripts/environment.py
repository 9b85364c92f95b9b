"""Installs what the two README commands need. Standard library only, for a fresh machine."""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / "python"

_APT_LOCK = threading.Lock()


def run(*command: object, **settings: str) -> None:
    """Ends this script too if the command fails, with the same status."""
    process = subprocess.Popen(list(map(str, command)), cwd=ROOT, env=os.environ | settings)
    interrupted = False
    while process.returncode is None:
        try:
            process.wait()
        except KeyboardInterrupt:
            # The command has had the same Ctrl-C, and may need time to save its work.
            interrupted = True
    if interrupted or process.returncode:
        sys.exit(130 if interrupted else process.returncode)


def succeeds(*command: object) -> bool:
    try:
        return not subprocess.run(list(map(str, command)), capture_output=True).returncode
    except OSError:
        return False


def has_apt() -> bool:
    return shutil.which("apt-get") is not None


def install_system_packages(*names: str) -> None:
    """Installs with apt on Debian and its kin. Elsewhere it only says what is wanted."""
    if not has_apt():
        print(f"Not installing (no apt here): {' '.join(names)}", flush=True)
        return
    missing = [name for name in names if not _is_installed(name)]
    if not missing:
        return
    print(f"Installing with apt: {' '.join(missing)}", flush=True)
    if os.geteuid() and not shutil.which("sudo"):
        sys.exit(
            "That needs root, and there is no sudo. Install those packages, then run this again."
        )
    apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    with _APT_LOCK:
        run(*apt, "update", "-qq")
        run(*apt, "install", "-y", "-qq", "--no-install-recommends", *missing)


def _is_installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}", package]
    return subprocess.run(query, capture_output=True, text=True).stdout == "installed"


def install_project(with_tools: bool) -> None:
    """Installs the pinned versions into .venv, unless that is already done."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Gridsight needs Python 3.11 or later; run this with a newer Python.")
    on_arm_windows = sysconfig.get_platform() == "win-arm64"
    suitable = ((3, 14),) if with_tools else ((3, 12), (3, 13), (3, 14))
    if on_arm_windows and sys.version_info[:2] not in suitable:
        sys.exit("On Arm Windows the libraries are not built for this Python; use `py -3.14`.")
    pins = ROOT / "requirements-dev.txt"
    wanted = hashlib.sha256(pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    marks = [ENVIRONMENT / name for name in ("installed-tools", "installed")[: 2 - with_tools]]
    if any(mark.exists() and mark.read_text() == wanted for mark in marks):
        return
    print(f"Installing Gridsight into {ENVIRONMENT}", flush=True)
    if not succeeds(PYTHON, "-m", "pip", "--version"):
        if not succeeds(sys.executable, "-m", "ensurepip", "--version"):
            install_system_packages("python3-venv")
        run(sys.executable, "-m", "venv", ENVIRONMENT)
    pinning = ["--requirement" if with_tools else "--constraint", pins]
    if (sys.platform == "darwin" or on_arm_windows) and not with_tools:
        # The pinned OpenCV needs macOS 15, and the pinned llvmlite has no wheel for Arm Windows.
        pinning = []
    run(PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", *pinning, "-e", ROOT)
    marks[-1].write_text(wanted)


def install_browser() -> None:
    look = "from gridsight.screens.browser import installed_browser as b; raise SystemExit(not b())"
    if succeeds(PYTHON, "-c", look):
        return
    # Ubuntu's chromium package is only a pointer to a snap.
    if Path("/etc/debian_version").exists() and "ubuntu" not in Path("/etc/os-release").read_text():
        install_system_packages("chromium", "chromium-sandbox")
    else:
        with_libraries = ["--with-deps"] if has_apt() else []
        run(PYTHON, "-m", "playwright", "install", *with_libraries, "chromium")
