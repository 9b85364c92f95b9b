"""Installs what is missing, then plays until a win. Further arguments go to `gridsight play`."""

import sys

from environment import PYTHON, install_browser, install_project, run, succeeds

install_project(with_tools=False)
install_browser()
look = "from gridsight.screens.desktop import has_display as d; raise SystemExit(not d())"
if succeeds(PYTHON, "-c", look):
    pace = ["--delay", "0.1"]
else:
    print("There is no display, so the browser runs headless; the win is saved as a picture.")
    pace = ["--headless"]
sys.stdout.flush()
game = ["minesweeper", "--level", "intermediate", "--flags", "--until-win"]
run(PYTHON, "-m", "gridsight", "play", *game, *pace, *sys.argv[1:])
