"""Turns a replay on standard input into a game record, through ms-toollib.

It runs as a process of its own, because that library aborts on a damaged file. The players' names
are never read.
"""

import json
import sys
from typing import Any

import ms_toollib

TOO_LONG_STATUS = 4


def record_of(kind: str, data: bytes, most_work: int) -> dict[str, Any]:
    video = getattr(ms_toollib, f"{kind.capitalize()}Video")(raw_data=list(data))
    video.parse()
    presses = sum(_mouse(event) in ("lc", "rc", "mc", "l", "r") for event in video.events)
    if video.row * video.column * presses > most_work:
        sys.exit(TOO_LONG_STATUS)
    video.analyse()
    moves = _moves(video)
    on_board = [m for m in moves if m["cell"][0] < video.column and m["cell"][1] < video.row]
    return {
        "width": video.column,
        "height": video.row,
        "layout": [
            [x, y] for y, row in enumerate(video.board) for x, sign in enumerate(row) if sign == -1
        ],
        "moves": on_board,
        "stray_clicks": len(moves) - len(on_board),
        "seconds": video.rtime,
    }


def _mouse(event: Any) -> str | None:
    return event.event.unwrap_mouse().mouse if event.event.is_mouse() else None


def _moves(video: Any) -> list[dict[str, Any]]:
    """Finds each click from the library's own counts, so its rules for the buttons are kept."""
    moves: list[dict[str, Any]] = []
    flags, before, began = set[tuple[int, int]](), (0, 0, 0), None
    for event in video.events:
        if _mouse(event) in (None, "mv"):
            continue
        mouse, counts = event.event.unwrap_mouse(), event.key_dynamic_params
        cell = (mouse.x // video.pix_size, mouse.y // video.pix_size)
        now = (counts.left, counts.right, counts.double)
        left, right, both = (new - old for new, old in zip(now, before, strict=True))
        before = now
        if not any(now):
            # Taking off the last flag before the first click starts the game afresh.
            moves, flags = [], set()
        elif right < 0:
            # That press of the right button turned out to be half of a chord.
            del moves[max(place for place, move in enumerate(moves) if move["action"] == "flag")]
        if began is None and event.useful_level > 1:
            began = event.time
        action = "open" if left > 0 else "chord" if both > 0 else None
        if right > 0:
            action = "unmark" if cell in flags else "flag"
            flags ^= {cell} if event.useful_level else set()
        if action:
            seconds = 0.0 if began is None else round(event.time - began, 3)
            latest = moves[-1]["t"] if moves else 0.0
            moves.append({"action": action, "cell": cell, "t": max(seconds, latest)})
    return moves


if __name__ == "__main__":
    json.dump(record_of(sys.argv[1], sys.stdin.buffer.read(), int(sys.argv[2])), sys.stdout)
