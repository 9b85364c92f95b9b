"""Starts the command line, so that a Ctrl-C while it is being imported prints no traceback."""

import sys


def main() -> None:
    try:
        from gridsight.cli import main as command_line

        command_line.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
