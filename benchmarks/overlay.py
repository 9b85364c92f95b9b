"""Plays GNOME Mines by clicking on the marks of `watch --overlay`, and reviews each game."""

import queue
import sys
import tempfile
from collections import Counter

from harness.desktop import Desktop
from harness.real_games import board_on, finish
from harness.watched import Hints, play_by_the_marks


def main(games: int) -> None:
    totals = Counter[str]()
    for _ in range(games):
        with tempfile.TemporaryDirectory() as home, Desktop(home) as desktop:
            desktop.open_game("gnome-mines", "beginner")
            board, hints = board_on(desktop), Hints(desktop, "--screen", "--overlay")
            try:
                played = play_by_the_marks(desktop, board, hints, guess_after=4, most_clicks=64)
            except queue.Empty:
                print(f"No hint showed a click. The last: {hints.seen[-1]}", file=sys.stderr)
                totals["stalled"] += 1
                continue
            hints.stop()
            (review,), _ = finish(desktop.gridsight("review", "--run", 1, "--json"))
        for fault in review["faults"]:
            print(f"{fault['kind']}: {fault['reason']}", file=sys.stderr)
        named = [fault["cell"] for fault in review["faults"] if fault["kind"] == "needless-guess"]
        totals.update(
            {
                played.state: 1,
                "clicks that opened their cell": played.clicks,
                "of them on a mark": played.through_marks,
                "disturbed readings": played.disturbed,
                "needless guesses": len(played.needless_guesses),
                "of them named": sum(cell in named for cell in played.needless_guesses),
                "further ones that opened what a safe cell would": played.like_safe_clicks,
                "other faults named": len(review["faults"]) - len(named),
                "wrongly named": sum(cell not in played.needless_guesses for cell in named),
            }
        )
    print(f"{games} games:", ", ".join(f"{name} {count}" for name, count in totals.items()))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
