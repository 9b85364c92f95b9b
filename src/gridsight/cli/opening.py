"""Shows a page in the person's own browser."""

import subprocess
import sys

from gridsight.screens.desktop import has_display


def open_for_person(url: str) -> None:
    """Opens the page from another process, since a browser may write to our output or not
    return."""
    if has_display():
        quiet = subprocess.DEVNULL
        command = [sys.executable, "-m", "webbrowser", "-n", url]
        subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
