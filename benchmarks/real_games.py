"""Plays real games under Xvfb, and audits every click that the X server saw.

python -m benchmarks.real_games gnome-mines kmines sgt-mines xdemineur winemine --games 20
"""

import argparse
import json
import statistics
import tempfile
from collections import deque
from typing import Any

from benchmarks.figures import rate, spread
from gridsight.history.records import PlayedGame
from gridsight.history.store import open_store
from harness.click_log import ClickLog
from harness.desktop import SIZES, Desktop


def audit(games: list[PlayedGame], presses: list[Any], board: dict[str, Any]) -> str:
    """Lines up the presses with the moves that were reported."""
    left, top, right, bottom = board["box"]
    waiting = deque(
        (
            (x - left) * board["width"] // (right - left),
            (y - top) * board["height"] // (bottom - top),
        )
        for _, x, y in presses
    )
    between = strays = repeats = 0
    for game in games:
        cells = [made.move.cells[0] for made in game.moves]
        repeats += len(cells) - len(set(cells))
        for place, cell in enumerate(cells):
            while waiting.popleft() != cell:
                between, strays = between + (place == 0), strays + (place > 0)
    return (
        f"{len(presses)} clicks: {repeats} repeated, {strays} stray in a game, "
        f"{between + len(waiting)} between games (a face or an end card)"
    )


def measure(name: str, count: int, theme: str | None) -> None:
    with tempfile.TemporaryDirectory() as home, Desktop(home) as desktop:
        desktop.open_game(name, "expert", theme)
        shot = desktop.screenshot(desktop.home / "fresh.png")
        board = json.loads(desktop.gridsight("read", shot, "--json").communicate()[0])
        with ClickLog(desktop.env["DISPLAY"]) as log:
            bot = desktop.gridsight("play", "minesweeper", "--screen", "--games", count, "--json")
            out, said = bot.communicate()
        games = [json.loads(line) for line in out.splitlines()]
        with open_store(desktop.home / "gridsight" / "history.sqlite") as store:
            played = list(store.played(1))
        wins = [game for game in games if game["result"] == "won"]
        losses = [game for game in games if game["result"] == "lost"]
        print(f"{name}: exit status {bot.returncode}; won {rate(len(wins), max(len(games), 1))}")
        if bot.returncode:
            print(f"  {said.splitlines()[-1]}")
        if name in ("gnome-mines", "kmines"):
            print(f"  wins in the game's own record: {desktop.recorded_wins(name)}")
    print(f"  losses not on a declared guess: {sum(not g['last_move']['guess'] for g in losses)}")
    print(f"  {audit(played, log.presses, board)}")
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
