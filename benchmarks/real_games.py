"""Plays real games under Xvfb, and audits every click that the X server saw.

python -m benchmarks.real_games gnome-mines kmines sgt-mines xdemineur winemine --games 20
"""

import argparse
import json
import statistics
import tempfile
from typing import Any

from benchmarks.figures import rate, spread
from tests.support.click_log import ClickLog
from tests.support.desktop import SIZES, Desktop


def audit(games: list[dict[str, Any]], presses: list[Any], box: list[int]) -> str:
    left, top, right, bottom = box
    on_board = [press for press in presses if left <= press[1] < right and top <= press[2] < bottom]
    off_board, repeats = len(presses) - len(on_board), 0
    unaccounted = len(on_board) - sum(game["moves"] for game in games)
    for game in games:
        own, on_board = on_board[: game["moves"]], on_board[game["moves"] :]
        repeats += len(own) - len(set(own))
    return (
        f"{len(presses)} clicks: {repeats} repeated, {unaccounted} on the board but not reported, "
        f"{off_board} off it (the face)"
    )


def measure(name: str, count: int, theme: str | None) -> None:
    with tempfile.TemporaryDirectory() as home, Desktop(home) as desktop:
        desktop.open_game(name, "expert", theme)
        shot = desktop.screenshot(desktop.home / "fresh.png")
        box = json.loads(desktop.gridsight("read", shot, "--json").communicate()[0])["box"]
        with ClickLog(desktop.env["DISPLAY"]) as log:
            bot = desktop.gridsight("play", "minesweeper", "--screen", "--games", count, "--json")
            out, said = bot.communicate()
        games = [json.loads(line) for line in out.splitlines()]
        wins = [game for game in games if game["result"] == "won"]
        losses = [game for game in games if game["result"] == "lost"]
        print(f"{name}: exit status {bot.returncode}; won {rate(len(wins), max(len(games), 1))}")
        if bot.returncode:
            print(f"  {said.splitlines()[-1]}")
        if name in ("gnome-mines", "kmines"):
            print(f"  wins in the game's own record: {desktop.recorded_wins(name)}")
    print(f"  losses not on a declared guess: {sum(not g['last_move']['guess'] for g in losses)}")
    print(f"  {audit(games, log.presses, box)}")
    print(f"  a win, first click to last: {spread([game['seconds'] for game in wins], 's')}")
    for stage in ("observe", "decide", "act") if wins else ():
        print(f"    {stage}: {statistics.median(game['spent'][stage] for game in wins):.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=SIZES)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--theme")
    options = parser.parse_args()
    for name in options.names:
        measure(name, options.games, options.theme)
