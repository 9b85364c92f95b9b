"""The program that `Releaser` starts. When its input ends, it releases a button left down."""

import sys
from contextlib import closing

from gridsight.screens.releaser import DOWN

if __name__ == "__main__" and sys.stdin.buffer.read().endswith(DOWN):
    from gridsight.screens.desktop import open_desktop

    with closing(open_desktop(keys=False)) as desktop:
        desktop.hold(False)
