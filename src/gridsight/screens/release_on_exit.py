"""The program that `Releaser` starts. When its input ends, it releases a button left down."""

import sys
from contextlib import closing

from gridsight.screens.releaser import DOWN

if __name__ == "__main__":
    told = sys.stdin.buffer.read()
    for button in (button for button, sign in DOWN.items() if told.endswith(sign)):
        from gridsight.screens.desktop import open_desktop

        with closing(open_desktop(keys=False)) as desktop:
            desktop.hold(False, button)
