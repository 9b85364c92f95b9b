"""Checks that every dependency has a wheel for each platform, so that none needs a compiler.

Run it with the Python in .venv, which has uv.
"""

import os
import subprocess
import sys

from environment import ROOT

PLATFORMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "aarch64-manylinux_2_28",
    "x86_64-manylinux_2_28",
)
OLDEST_MACOS_BY_PYTHON = {"3.11": "13", "3.12": "13", "3.13": "13", "3.14": "13", "3.15": "14"}
KNOWN_GAPS = {("x86_64-apple-darwin", "3.14"), ("x86_64-apple-darwin", "3.15")}
KNOWN_GAPS |= {("aarch64-pc-windows-msvc", "3.11"), ("aarch64-pc-windows-msvc", "3.15")}
"""llvmlite has no wheels for these."""


def lack(platform: str, python: str) -> str:
    resolve = [sys.executable, "-m", "uv", "pip", "compile", "--only-binary", ":all:", "--quiet"]
    target = ["--python-platform", platform, "--python-version", python]
    # As scripts/demo.py installs.
    unpinned = "apple" in platform or platform == "aarch64-pc-windows-msvc"
    pins = [] if unpinned else ["--constraint", ROOT / "requirements-dev.txt"]
    done = subprocess.run(
        [*resolve, *target, *pins, "--all-extras", ROOT / "pyproject.toml"],
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{OLDEST_MACOS_BY_PYTHON[python]}.0"},
        capture_output=True,
        text=True,
        check=False,
    )
    return done.stderr.strip() if done.returncode else ""


if __name__ == "__main__":
    lacks = {
        (name, python): lack(name, python)
        for name in PLATFORMS
        for python in OLDEST_MACOS_BY_PYTHON
    }
    for (name, python), problem in lacks.items():
        print(f"{name}, Python {python}: {problem or 'ok'}")
    sys.exit(any(problem for target, problem in lacks.items() if target not in KNOWN_GAPS))
