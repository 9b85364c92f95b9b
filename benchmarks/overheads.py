"""What an onlooker costs the bot: a dashboard tab that has stopped reading, or `--record`.

python -m benchmarks.overheads tab|record [PAIRS]

Runs with and without it take turns, on the same games. Those recorded are Tatham's Mines at expert,
and the bundled game at intermediate.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx2
import psutil

from benchmarks.figures import mean_ratio, spread
from harness.desktop import Desktop

GRIDSIGHT = (sys.executable, "-m", "gridsight")
_GAMES = 200


@contextmanager
def stalled_tab(url: str) -> Iterator[None]:
    """Opens the WebSocket with the smallest buffer, and then reads nothing."""
    parts = urlsplit(url)
    with socket.socket() as tab:
        tab.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        tab.connect((parts.hostname, parts.port))
        request = (
            f"GET /api/events?{parts.query} HTTP/1.1\r\nHost: {parts.netloc}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
        )
        tab.sendall(request.encode())
        assert tab.recv(12).endswith(b"101")
        yield


def seconds_for_games(url: str) -> float:
    def address(route: str) -> str:
        return url.replace("/?", f"/api/{route}?")

    form, start = {"place": "simulator", "games": _GAMES, "seed": 1000}, time.perf_counter()
    with httpx2.Client(trust_env=False) as client:
        client.post(address("play"), json=form).raise_for_status()
        while client.get(address("state")).json()["play"]["totals"].get("games") != _GAMES:
            time.sleep(0.2)
    seconds = time.perf_counter() - start
    time.sleep(0.5)
    return seconds


def with_a_stalled_tab(pairs: int) -> None:
    times, memory = ([], []), []
    with psutil.Popen([*GRIDSIGHT, "dashboard", "--no-open"], stdout=subprocess.PIPE) as server:
        try:
            seconds_for_games(url := server.stdout.readline().decode().strip())
            for _ in range(pairs):
                times[0].append(seconds_for_games(url))
                with stalled_tab(url):
                    times[1].append(seconds_for_games(url))
            with stalled_tab(url):
                for _ in range(pairs):
                    seconds_for_games(url)
                    memory.append(round(server.memory_info().rss / 2**20))
        finally:
            server.terminate()
    report(f"{_GAMES} simulated expert games", *times)
    print(f"MB after each {_GAMES} more, with one tab stalled throughout: {memory}")


def seconds_for_a_game(folder: Path, place: str, seed: int, record: bool) -> float:
    """Times one game, from the first click to the last."""
    options = ["--quiet", "--json", *["--record", str(folder / "game.mp4")] * record]
    with ExitStack() as stack:
        settings = dict(os.environ)
        if place == "desktop":
            desktop = stack.enter_context(Desktop(tempfile.mkdtemp(dir=folder)))
            desktop.open_window("sgt-mines", f"30x16n99#{seed}")
            settings, options = desktop.env, [*options, "--screen"]
        else:
            options += ["--headless", "--no-guess", "--level", "intermediate", "--seed", str(seed)]
        command = [*GRIDSIGHT, "play", "minesweeper", *options]
        game = json.loads(subprocess.check_output(command, env=settings, stderr=subprocess.DEVNULL))
    (folder / "game.mp4").unlink(missing_ok=not record)
    return game["seconds"]


def while_recording(folder: Path, pairs: int) -> None:
    for place in ("desktop", "browser"):
        times = [
            [seconds_for_a_game(folder, place, 1000 + number, record) for record in (False, True)]
            for number in range(pairs)
        ]
        report(f"A game in the {place}", *zip(*times, strict=True))


def report(what: str, without: list[float], beside: list[float]) -> None:
    print(f"{what}: {spread(without, 's')} without, {spread(beside, 's')} with")
    ratios = [slowed / plain for plain, slowed in zip(without, beside, strict=True)]
    print(f"  mean ratio within a pair: {mean_ratio(ratios, [1.0])}", flush=True)


if __name__ == "__main__":
    count = int(sys.argv[2]) if sys.argv[2:] else 8
    with tempfile.TemporaryDirectory() as home:
        os.environ["GRIDSIGHT_HOME"] = home
        with_a_stalled_tab(count) if sys.argv[1] == "tab" else while_recording(Path(home), count)
