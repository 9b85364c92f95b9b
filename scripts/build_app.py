"""Builds the app for this system, tries it, and packs it into dist/. Its users need no Python.

It installs the project afresh into build/, so that only what the project needs goes in. With
`--installed` it uses this Python as it is, which must have Gridsight and PyInstaller.
"""

import platform
import shutil
import sys
import tarfile
from pathlib import Path

from app.trial import try_app
from environment import PROGRAMS, ROOT, run

PYINSTALLER = "pyinstaller==6.22.3"
BUILD, DIST = ROOT / "build" / "app", ROOT / "dist"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
FOLDER = "Gridsight.app" if SYSTEM == "macos" else "Gridsight"
PROGRAM = {"windows": "gridsight.exe", "macos": "Contents/MacOS/gridsight"}.get(SYSTEM, "gridsight")


def fresh_python() -> Path:
    run(sys.executable, "-m", "venv", "--clear", BUILD / "python")
    python = BUILD / "python" / PROGRAMS.name / "python"
    pins = ("--constraint", ROOT / "requirements-dev.txt")
    install = (python, "-m", "pip", "install", "--quiet", "--no-compile", "--prefer-binary")
    run(*install, *pins, f"{ROOT}[anthropic]", PYINSTALLER, PYTHONPATH="")
    return python


def packed(folder: Path) -> Path:
    DIST.mkdir(exist_ok=True)
    name = DIST / f"gridsight-{SYSTEM}-{platform.machine().lower()}"
    if SYSTEM == "macos":
        # Python's zipfile would turn the bundle's links into copies, and so break its signature.
        run("ditto", "-c", "-k", "--keepParent", folder, f"{name}.zip")
        return Path(f"{name}.zip")
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(name), "zip", folder.parent, folder.name))
    with tarfile.open(path := Path(f"{name}.tar.gz"), "w:gz", compresslevel=6) as archive:
        archive.add(folder, folder.name)
    return path


def main(installed: bool) -> None:
    python = sys.executable if installed else fresh_python()
    made = BUILD / SYSTEM
    places = ("--workpath", made / "work", "--distpath", made)
    quietly = ("--noconfirm", "--clean", "--log-level", "WARN")
    recipe = ROOT / "scripts" / "app" / "gridsight.spec"
    run(python, "-m", "PyInstaller", *quietly, *places, recipe, PYTHONPATH="")
    try_app(made / FOLDER / PROGRAM)
    archive = packed(made / FOLDER)
    print(f"{archive}: {archive.stat().st_size / 2**20:.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["--installed"]):
        sys.exit(__doc__)
    main(installed=bool(sys.argv[1:]))
