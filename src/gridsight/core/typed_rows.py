"""Checks that every game's typed grids share."""

from collections.abc import Iterable

from gridsight.core.errors import BadInput


def refuse_uneven_gaps(neighbours: Iterable[tuple[int, int]]) -> None:
    """Refuses two boards in one file, given the line numbers of each row and the next.

    A gap after every row is only wide spacing.
    """
    steps = [(below - above, below) for above, below in neighbours]
    if steps and min(steps)[0] != max(steps)[0]:
        raise BadInput(
            f"a gap before line {max(steps)[1]} splits the grid; "
            "give one board to a file, or close the gap"
        )
