"""Checks that every dependency has a wheel for each platform, so that none needs a compiler.

Run it with the Python in .venv, which has uv.
"""

import os
import subprocess
import sys

from environment import ROOT

PLATFORMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "aarch64-manylinux_2_28",
    "x86_64-manylinux_2_28",
)
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
OLDEST_MACOS = "13.0"
KNOWN_GAP = ("x86_64-apple-darwin", "3.14")
"""Numba has left Intel Macs."""


def lack(platform: str, python: str) -> str:
    resolve = [sys.executable, "-m", "uv", "pip", "compile", "--only-binary", ":all:", "--quiet"]
    target = ["--python-platform", platform, "--python-version", python]
    done = subprocess.run(
        [*resolve, *target, "--all-extras", ROOT / "pyproject.toml"],
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        capture_output=True,
        text=True,
        check=False,
    )
    return done.stderr.strip() if done.returncode else ""


if __name__ == "__main__":
    lacks = {(name, python): lack(name, python) for name in PLATFORMS for python in PYTHONS}
    for (name, python), problem in lacks.items():
        print(f"{name}, Python {python}: {problem or 'ok'}")
    sys.exit(any(problem for target, problem in lacks.items() if target != KNOWN_GAP))
