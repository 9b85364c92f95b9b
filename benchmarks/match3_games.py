"""Plays match-3 by pixels against `--player greedy`, and takes each score from the game itself.

python -m benchmarks.match3_games kdiamond|gweled|bundled FOLDER [--games N] [--at-once N]

Each game's figures and last picture go into FOLDER, so a run that is cut off goes on from there.
KDiamond stores no score until a game ends: check those of cut games against their pictures.
"""

import argparse
import json
import statistics
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import cv2

from benchmarks.figures import mean_ratio, rate, spread
from gridsight.core.advice import SOLVER
from gridsight.core.control import Control
from gridsight.core.events import Event, GameEnded
from gridsight.core.loop import Loop
from gridsight.match3.following.follower import Match3Follower
from gridsight.match3.players import player_named
from gridsight.screens.following.table import ScreenTable
from gridsight.screens.guard import Guard
from gridsight.screens.targets import Target
from harness.desktop import Desktop
from harness.pages import open_bundled

PLAYERS = (SOLVER, "greedy")
SECONDS = {"kdiamond": 300, "gweled": 60}
FIRST_SEED = 1000


def play_real(name: str, player: str, picture: Path) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as home, Desktop(home) as desktop:
        desktop.open_match3(name)
        options = ("--screen", "--games", 1, "--seconds", SECONDS[name], "--player", player)
        out, said = desktop.gridsight("play", "match3", "--json", *options).communicate()
        desktop.screenshot(picture)
        picture.with_suffix(".txt").write_text(said)
        game = json.loads(out)
        game["read_score"] = game["score"]
        if name == "gweled":
            game["score"] = desktop.gweled_score()
        elif game["result"] == "finished":
            game["score"] = desktop.kdiamond_score()
        return game


def play_bundled(player: str, seed: int, picture: Path) -> dict[str, Any]:
    events: list[Event] = []
    control = Control()
    with open_bundled("match3", seed) as page:
        table = ScreenTable(Guard(page.as_screen(), control), Target(), Match3Follower())
        Loop(table, player_named(player, "normal"), [events.append], control).run()
        cv2.imwrite(str(picture), table.picture())
        record = page.evaluate("({score: game.score, phase: game.phase, ...game.record})")
    [game] = [event for event in events if isinstance(event, GameEnded)]
    return {**record, "read_score": game.score, "result": game.result, "moves": game.moves}


def played(name: str, player: str, number: int, folder: Path) -> dict[str, Any]:
    path = folder / f"{name}-{player}-{number}.json"
    if not path.exists():
        picture = path.with_suffix(".png")
        if name in SECONDS:
            game = play_real(name, player, picture)
        else:
            game = play_bundled(player, FIRST_SEED + number, picture)
        path.write_text(json.dumps(game))
    return dict(json.loads(path.read_text()))


def report(player: str, games: list[dict[str, Any]]) -> None:
    scores = [game["score"] for game in games]
    print(f"{player}: {scores}, mean {statistics.mean(scores):.0f}, {spread(scores, 'points')}")
    ended = [game["score"] == game["read_score"] for game in games if game["result"] == "finished"]
    print(f"  {len(ended)} came to their end, and it read {sum(ended)} of those scores right")
    if "valid" in games[0]:
        valid, swaps = (sum(game[key] for game in games) for key in ("valid", "swaps"))
        print(f"  valid swaps: {valid / swaps:.1%}, {rate(valid, swaps)}")
        print(f"  longest stall: {spread([game['longestStall'] for game in games], 's')}")


def main(name: str, folder: Path, count: int, greedy: int, at_once: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # The players take turns, so that both meet the same load.
    turns = [(player, number) for number in range(count) for player in PLAYERS]
    turns = [(player, number) for player, number in turns if player == SOLVER or number < greedy]
    with ProcessPoolExecutor(at_once) as pool:
        futures = [pool.submit(played, name, *turn, folder) for turn in turns]
        games = [future.result() for future in futures]
    by_player: dict[str, list[dict[str, Any]]] = {player: [] for player in PLAYERS}
    for (player, _), game in zip(turns, games, strict=True):
        by_player[player].append(game)
    for player, its_games in by_player.items():
        report(player, its_games)
    ours, theirs = ([game["score"] for game in by_player[player]] for player in PLAYERS)
    print(f"ratio of means: {mean_ratio(ours, theirs)}")
    print(f"ratio of medians: {statistics.median(ours) / statistics.median(theirs):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=[*SECONDS, "bundled"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--greedy", type=int, help="its games; by default, as many")
    parser.add_argument("--at-once", type=int, default=1)
    options = parser.parse_args()
    main(
        options.name,
        options.folder,
        options.games,
        options.greedy or options.games,
        options.at_once,
    )
