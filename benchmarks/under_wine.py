"""Runs Gridsight as a Windows program: the signature, the screens' suite, and a game of WineMine.

python -m benchmarks.under_wine FOLDER

It needs Wine, micromamba and uv. The Windows Python and Wine's files are kept in FOLDER.
"""

import json
import subprocess
import sys
from pathlib import Path, PureWindowsPath

from harness.desktop import Desktop

ROOT = Path(__file__).parents[1]
# Without Microsoft's own ucrtbase, importing NumPy aborts.
OVERRIDES = "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b"


def install(python: Path, *more: str) -> None:
    if not (python / "python.exe").exists():
        create = ["micromamba", "create", "-qy", "-p", python, "--platform", "win-64"]
        subprocess.run([*create, "-c", "conda-forge", "python=3.11"], check=True)
    target = [
        "--python-platform",
        "x86_64-pc-windows-msvc",
        "--target",
        python / "Lib/site-packages",
    ]
    # Later builds of pydantic need a library that Wine 8 lacks.
    wanted = ["-r", ROOT / "pyproject.toml", "pytest", "pytest-timeout", "pydantic==2.7.0"]
    pip = [sys.executable, "-m", "uv", "pip", "install", "-q", "--only-binary", ":all:"]
    subprocess.run([*pip, "--python-version", "3.11", *target, *wanted, *more], check=True)


def on_drive_z(path: Path) -> str:
    return str(PureWindowsPath("Z:", path))


def main(folder: Path) -> int:
    install(python := folder / "python")
    (folder / "ready").unlink(missing_ok=True)
    with Desktop(folder) as desktop:
        desktop.env |= {"WINEPREFIX": str(folder / "wine"), "WINEDEBUG": "-all"}
        settings = {
            "WINEDLLOVERRIDES": OVERRIDES,
            "WINEPATH": on_drive_z(python / "Library/bin"),
            "PYTHONPATH": on_drive_z(ROOT / "src"),
            "PYTHONPYCACHEPREFIX": on_drive_z(folder / "bytecode"),
            "GRIDSIGHT_CACHE": on_drive_z(folder / "kernels"),
            "GRIDSIGHT_HOME": on_drive_z(folder / "gridsight"),
            "GRIDSIGHT_TEST_THIS_DESKTOP": "1",
        }

        def run(*arguments: str) -> tuple[int, str]:
            # Under Wine, Python can use pipes but not a Unix terminal.
            pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE) | {
                "stderr": subprocess.STDOUT
            }
            process = desktop.start("wine", *arguments, env=settings, cwd=ROOT, **pipes)
            said = process.communicate()[0].decode(errors="replace")
            print(said, flush=True)
            return process.returncode, said

        desktop.start("wine", "winecfg", "-v", "win10", env=settings).wait()
        module = (str(python / "python.exe"), "-m")
        differs, _ = run(*module, "harness.signature")
        suite = (
            "pytest",
            "-q",
            "--noconftest",
            "-p",
            "no:cacheprovider",
            "tests/contracts/test_screens.py",
            "tests/contracts/test_windows_kinds.py",
        )
        failed, _ = run(*module, *suite, "-k", "not page")
        desktop.open_game("winemine", "expert")
        play = ("play", "minesweeper", "--window", "WineMine", "--until-win", "--quiet", "--json")
        _, said = run(*module, "gridsight", *play)
        results = [json.loads(line)["result"] for line in said.splitlines() if line.startswith("{")]
        print(f"Results: {results}. The last screen: {desktop.screenshot(folder / 'last.png')}")
    return int(bool(differs or failed) or results[-1:] != ["won"])


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    sys.exit(main(Path(sys.argv[1]).resolve()))
