"""Plays and inspects other people's games on a private desktop, through the command line."""

import json

from harness.desktop import wait_for
from harness.warm_command import run_warm


def play(desktop, *options):
    process = desktop.gridsight("play", "minesweeper", "--json", *options)
    return finish(process)


def finish(process, status=0):
    out, err = process.communicate(timeout=200)
    assert process.returncode == status, err[-2000:]
    assert "Traceback" not in err
    return [json.loads(line) for line in out.splitlines()], err


def read_until(process, text):
    lines = []
    while not lines or text not in lines[-1]:
        lines.append(process.stderr.readline())
        assert lines[-1], lines


def board_on(desktop):
    """Reads the board once nothing covers it. KMines shows a banner after a win."""

    def uncovered():
        shot = desktop.screenshot(desktop.home / "shot.png")
        read = run_warm(["read", str(shot), "--json"], b"", desktop.home, desktop.env)
        board = json.loads(read.stdout)
        return "error" not in board and board

    return wait_for(uncovered)


def click(desktop, board, cell, button):
    left, top, right, bottom = board["box"]
    x = left + (right - left) * (cell[0] + 0.5) / board["width"]
    y = top + (bottom - top) * (cell[1] + 0.5) / board["height"]
    desktop.xdotool("mousemove", round(x), round(y), "click", button, "sleep", 0.45)


def click_log(desktop):
    from harness.click_log import ClickLog

    return ClickLog(desktop.env["DISPLAY"])


def assert_only_guesses_lost(games):
    assert all(game["result"] == "won" or game["last_move"]["guess"] for game in games)
