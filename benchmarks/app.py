"""Unpacks the app as a user would, times a double click, and has it win a real game.

python -m benchmarks.app linux FOLDER ROOT
python -m benchmarks.app wine FOLDER

`linux` runs what scripts/build_app.py left in dist/, as nobody, in ROOT: a system with libxcb and
no Python, such as debootstrap makes. It needs root. `wine` first builds the app with a Windows
Python, and needs what benchmarks.under_wine does. Scratch files go to FOLDER.
"""

import json
import platform
import shutil
import statistics
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path

from benchmarks import under_wine
from benchmarks.install import ROOT, megabytes
from benchmarks.under_wine import on_drive_z
from harness.desktop import Desktop, wait_for

STARTS = 5
PLACE = "My gämes"
_NOBODY = 65534
_ENTER = (
    'mount --rbind /proc "$0/proc" && mount --rbind /dev "$0/dev" && '
    f'exec chroot --userspec={_NOBODY}:{_NOBODY} "$0" env -i "$@"'
)
_PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}

Start = Callable[..., subprocess.Popen[bytes]]


def unpack(archive: Path, parent: Path) -> None:
    shutil.rmtree(parent, ignore_errors=True)
    shutil.unpack_archive(archive, parent)
    packed = archive.stat().st_size / 2**20
    print(f"{archive.name}: {packed:.0f} MB, and {megabytes(parent):.0f} MB unpacked", flush=True)


def time_the_dashboard(start: Start) -> None:
    """Times a start with no arguments, until the page has the games that it waits for."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    seconds = []
    for _ in range(STARTS):
        began, app = time.perf_counter(), start()
        url = app.stdout.readline().decode().strip()
        for path in ("/?", "/api/choices?"):
            direct.open(url.replace("/?", path)).read()
        seconds.append(time.perf_counter() - began)
        direct.open(url.replace("/?", "/api/guide/quit?"), b"").read()
        assert app.wait(120) == 0
    later = statistics.median(seconds[1:])
    print(f"To the dashboard: {seconds[0]:.1f} s at first, then {later:.1f} s", flush=True)


def win(desktop: Desktop, start: Start) -> None:
    app = start("play", "minesweeper", "--screen", "--until-win", "--quiet", "--json")
    out, said = (part.decode(errors="replace") for part in app.communicate(timeout=900))
    results = [json.loads(line)["result"] for line in out.splitlines()]
    print(f"Results: {results}. The last screen: {desktop.screenshot(desktop.home / 'last.png')}")
    if results[-1:] != ["won"]:
        sys.exit(said)


def in_a_root(folder: Path, root: Path) -> None:
    if found := [*root.glob("usr/**/python*[0-9]"), *root.glob("usr/**/libpython*")]:
        sys.exit(f"{root} has a Python: {found[0]}")
    unpack(ROOT / "dist" / f"gridsight-linux-{platform.machine()}.tar.gz", root / "opt" / PLACE)
    shutil.rmtree(home := root / "home" / "player", ignore_errors=True)
    home.mkdir()
    shutil.chown(home, _NOBODY, _NOBODY)
    with Desktop(folder) as desktop:

        def start(*arguments: str) -> subprocess.Popen[bytes]:
            own = ("HOME=/home/player", "PATH=/usr/bin", f"DISPLAY={desktop.env['DISPLAY']}")
            inside = ("unshare", "--mount", "sh", "-c", _ENTER, root, *own)
            return desktop.start(*inside, f"/opt/{PLACE}/Gridsight/gridsight", *arguments, **_PIPES)

        time_the_dashboard(start)
        shutil.rmtree(folder / ".local", ignore_errors=True)
        desktop.open_game("gnome-mines", "expert")
        win(desktop, start)
        print(
            f"Wins in GNOME Mines' file: {wait_for(lambda: desktop.recorded_wins('gnome-mines'))}"
        )


def build_under_wine(folder: Path) -> None:
    python, wanted = folder / "python", ("--reinstall-package", "gridsight", "pyinstaller")
    wheels = [sys.executable, "-m", "uv", "build", "-q", "--wheel", "--clear", "-o", folder / "whl"]
    subprocess.run([*wheels, ROOT], check=True)
    under_wine.install(python, *wanted, f"{next(folder.glob('whl/*.whl'))}[anthropic]")
    with _wine_desktop(folder / "builder") as desktop:
        script = (str(python / "python.exe"), "scripts/build_app.py", "--installed")
        path = {"WINEPATH": on_drive_z(python / "Library/bin")}
        pipes = _PIPES | {"stderr": subprocess.STDOUT}
        build = desktop.start("wine", *script, env=path, cwd=ROOT, **pipes)
        print(build.communicate()[0].decode(errors="replace"), flush=True)
    if build.returncode:
        sys.exit(build.returncode)


def _wine_desktop(home: Path) -> Desktop:
    shutil.rmtree(home, ignore_errors=True)
    desktop = Desktop(home)
    desktop.env = {k: v for k, v in desktop.env.items() if not k.startswith(("PYTHON", "GRIDS"))}
    desktop.env |= {"WINEPREFIX": str(home / "wine"), "WINEDEBUG": "-all"}
    desktop.env |= {"WINEDLLOVERRIDES": under_wine.OVERRIDES}
    desktop.start("wine", "winecfg", "-v", "win10").wait()
    # Windows has Microsoft's C runtime, so the app brings none. Wine's own lacks what NumPy needs.
    shutil.copy(home.parent / "python" / "ucrtbase.dll", home / "wine/drive_c/windows/system32")
    return desktop


def in_a_new_wine(folder: Path) -> None:
    with _wine_desktop(folder / "player") as desktop:
        place = desktop.home / "wine" / "drive_c" / PLACE
        unpack(ROOT / "dist" / "gridsight-windows-amd64.zip", place)

        def start(*arguments: str) -> subprocess.Popen[bytes]:
            # Wine would open the page in a browser of its own, or in this machine's.
            settings = {"WINEDLLOVERRIDES": f"winebrowser.exe,iexplore.exe=;{under_wine.OVERRIDES}"}
            program = rf"C:\{PLACE}\Gridsight\gridsight.exe"
            return desktop.start("wine", program, *arguments, env=settings, **_PIPES)

        time_the_dashboard(start)
        desktop.open_game("winemine", "intermediate")
        win(desktop, start)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["linux", scratch, system]:
            in_a_root(Path(scratch).resolve(), Path(system).resolve())
        case ["wine", scratch]:
            (where := Path(scratch).resolve()).mkdir(parents=True, exist_ok=True)
            build_under_wine(where)
            in_a_new_wine(where)
        case _:
            sys.exit(__doc__)
