"""A person who plays a real game by the hints of `watch`, clicking on the overlay's own marks."""

import json
import queue
import signal
import threading
from dataclasses import dataclass, field

import numpy as np
from PIL import ImageGrab

from harness.desktop import wait_for

MOVE_COLOUR = (255, 200, 0)


class Hints:
    """The lines of a running `watch --json`."""

    def __init__(self, desktop, *arguments):
        self.process = desktop.gridsight("watch", "minesweeper", "--json", "--no-open", *arguments)
        self._lines, self.seen = queue.Queue(), []
        threading.Thread(target=self._listen, daemon=True).start()
        self.url = next(line for line in self.process.stderr if line.startswith("http")).strip()

    def _listen(self):
        for line in self.process.stdout:
            self._lines.put(json.loads(line))

    def until(self, condition, on_error=lambda: None):
        while True:
            self.seen.append(hint := self._lines.get(timeout=60))
            if "error" in hint:
                on_error()
            elif condition(hint):
                return hint

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        said = self.process.stderr.read()
        assert (self.process.wait(30), "Traceback" in said) == (130, False), said
        return said


@dataclass
class Played:
    clicks: int = 0
    """Each was seen to open its cell."""
    through_marks: int = 0
    needless_guesses: list = field(default_factory=list)
    like_safe_clicks: int = 0
    """Needless guesses that opened just what a safe cell would have. Another is then made."""
    disturbed: int = 0
    """Hints before the last click with no board, a doubtful cell, or a sign that later changed."""
    state: str = "playing"


def marks_in_view(desktop, box=None):
    """Gives the row and column of each pixel that has the colour of the best move's mark."""
    shot = ImageGrab.grab(box, xdisplay=desktop.env["DISPLAY"])
    return np.argwhere((np.asarray(shot)[..., :3] == MOVE_COLOUR).all(axis=2)).tolist()


def pixel_of_the_mark(desktop, board, cell):
    """Waits for the best move's mark on that cell, and gives a pixel of it."""
    box = box_of(board, cell)
    y, x = wait_for(lambda: marks_in_view(desktop, box))[0]
    return box[0] + x, box[1] + y


def box_of(board, cell):
    left, top, right, bottom = board["box"]
    across, down = (right - left) / board["width"], (bottom - top) / board["height"]
    x, y = left + cell[0] * across, top + cell[1] * down
    return round(x), round(y), round(x + across), round(y + down)


def play_by_the_marks(desktop, board, hints, guess_after, most_clicks):
    """Plays one game, with one needless guess at the first chance after `guess_after` clicks."""
    played, hint = Played(), hints.until(lambda hint: hint["answer"]["strategy"] == "first-click")
    first = last = len(hints.seen)
    while played.state == "playing" and played.clicks < most_clicks:
        answer = hint["answer"]
        risks = {(x, y): p for y, row in enumerate(answer["p"]) for x, p in enumerate(row) if p}
        guess = min((cell for cell in risks if risks[cell] < 1), key=risks.get, default=None)
        if (
            guess
            and answer["safe"]
            and played.clicks >= guess_after
            and not played.needless_guesses
        ):
            played.needless_guesses.append(cell := list(guess))
            left, top, right, bottom = box_of(board, cell)
            point = (left + right) // 2, (top + bottom) // 2
        else:
            point = pixel_of_the_mark(desktop, board, cell := answer["best"])
            played.through_marks += 1
        last = len(hints.seen)
        desktop.xdotool("mousemove", *point, "click", 1)
        hint = _after_the_click(desktop, hints, cell)
        rows = hint["position"]["rows"]
        if played.needless_guesses == [cell] and any(rows[y][x] == "0" for x, y in answer["safe"]):
            played.needless_guesses.clear()
            played.like_safe_clicks += 1
        played.clicks, played.state = played.clicks + 1, hint["position"]["state"]
    played.disturbed = _disturbed(hints.seen[first:last], hint["position"]["rows"])
    return played


def _after_the_click(desktop, hints, cell):
    def is_open(hint):
        return hint["position"]["rows"][cell[1]][cell[0]] not in ".F"

    # A win brings the table of scores, which covers the board until it is closed.
    return hints.until(is_open, lambda: desktop.xdotool("sleep", 1, "key", "Escape"))


def _disturbed(hints, last_rows):
    def is_wrong(position):
        signs = zip("".join(position["rows"]), "".join(last_rows), strict=True)
        return position["doubtful"] or any(now not in (".", last) for now, last in signs)

    return sum("error" in hint or bool(is_wrong(hint["position"])) for hint in hints)
