"""Chooses among the grids that a game's reader has judged."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Protocol, TypeVar

from gridsight.core.errors import NoBoard, NoGrid
from gridsight.core.refusals import Fault, Refusal
from gridsight.vision.grids import Grid
from gridsight.vision.lattice import Lattice


class Candidate(Protocol):
    @property
    def grid(self) -> Grid: ...

    @property
    def lattice(self) -> Lattice: ...

    @property
    def refusal(self) -> Refusal | None:
        """Says why it is not taken for a board."""


Board = TypeVar("Board", bound=Candidate)


def missing_part(grid: Grid) -> Refusal | None:
    """Gives what is wrong with the grid's edges, if anything is."""
    if side := grid.cut_side:
        return Refusal(Fault.CUT_OFF, facts={"side": side})
    if side := grid.covered_side:
        return Refusal(Fault.EDGE_COVERED, facts={"side": side})
    return None


def about(grid: Grid, refusal: Refusal | None) -> Refusal | None:
    """Makes a refusal name the grid that it is of."""
    return refusal and replace(refusal, subject=str(grid))


def boards_first(candidates: Iterable[Board]) -> list[Board]:
    return sorted(candidates, key=lambda candidate: candidate.refusal is not None)


def boards_among(candidates: list[Board], no_grid: str) -> list[Board]:
    """Gives the boards. With none, raises `NoBoard` about the likeliest grid, or with `no_grid`."""
    if boards := [candidate for candidate in candidates if not candidate.refusal]:
        return boards
    raise NoBoard(candidates[0].refusal) if candidates else NoGrid(no_grid)


def the_board(candidates: list[Board], no_grid: str) -> Board:
    boards = boards_among(candidates, no_grid)
    if len(boards) > 1:
        places = " and ".join(",".join(map(str, one.grid.box)) for one in boards)
        raise NoBoard(f"there are {len(boards)} boards, at {places}; crop the picture to one")
    return boards[0]
