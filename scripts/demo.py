"""Installs what is missing, then opens the dashboard. With no display, it wins a game instead."""

import sys

from environment import PYTHON, install_browser, install_project, run, succeeds

install_project(with_tools=False)
install_browser()
look = "from gridsight.screens.desktop import has_display as d; raise SystemExit(not d())"
game = ["play", "minesweeper", "--level", "intermediate", "--flags", "--until-win"]
if not succeeds(PYTHON, "-c", look):
    print(
        "There is no display, so the dashboard is not opened (`gridsight dashboard` serves it).\n"
        "The bot plays in a headless browser instead; the win is saved as a picture."
    )
    command = [*game, "--headless"]
else:
    # Further arguments are those of `gridsight play`.
    command = [*game, "--delay", "0.1"] if sys.argv[1:] else ["dashboard"]
sys.stdout.flush()
run(PYTHON, "-m", "gridsight", *command, *sys.argv[1:])
