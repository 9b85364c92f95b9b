"""Asks the person at the terminal."""

import sys


def confirm(question: str) -> bool:
    """Asks on standard error, since standard output may be JSON. Anything but yes is no."""
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not (answer and sys.stdin.isatty()):
        print(file=sys.stderr)
    return answer.strip().lower() in ("y", "yes")
