"""Chooses among the grids that a game's reader has judged."""

from typing import Protocol, TypeVar

from gridsight.core.errors import NoBoard, NoGrid
from gridsight.vision.lattice import Lattice


class Candidate(Protocol):
    @property
    def lattice(self) -> Lattice: ...

    @property
    def refusal(self) -> str | None:
        """Why it is not taken for a board."""


Board = TypeVar("Board", bound=Candidate)


def boards_among(candidates: list[Board], no_grid: str) -> list[Board]:
    """With none, raises `NoBoard` about the likeliest grid, or with `no_grid`."""
    if boards := [candidate for candidate in candidates if not candidate.refusal]:
        return boards
    raise NoBoard(candidates[0].refusal) if candidates else NoGrid(no_grid)


def the_board(candidates: list[Board], no_grid: str) -> Board:
    boards = boards_among(candidates, no_grid)
    if len(boards) > 1:
        places = " and ".join(",".join(map(str, one.lattice.box)) for one in boards)
        raise NoBoard(f"there are {len(boards)} boards, at {places}; crop the picture to one")
    return boards[0]


def grid_name(lattice: Lattice) -> str:
    return f"the {lattice.columns}×{lattice.rows} grid at {','.join(map(str, lattice.box))}"
