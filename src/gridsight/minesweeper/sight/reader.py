"""Reads a screenshot with no memory: find, name, check."""

from dataclasses import dataclass, replace

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Cell, cell_name
from gridsight.core.screen import Image
from gridsight.minesweeper.levels import standard_total
from gridsight.minesweeper.position import DIGITS, MAX_SIDE, ImpossiblePosition, Position
from gridsight.minesweeper.sight.counter import counted_total
from gridsight.minesweeper.sight.labelling import label_tiles
from gridsight.minesweeper.sight.lookalikes import Evidence, is_washed_out, why_not_minesweeper
from gridsight.minesweeper.sight.naming import Namer
from gridsight.minesweeper.sight.profiles import profile_for
from gridsight.minesweeper.solver.analysis import fits, proved
from gridsight.minesweeper.solver.efforts import PLAIN
from gridsight.vision.candidates import boards_among, grid_name, the_board
from gridsight.vision.features import TILE_SIDE
from gridsight.vision.finder import Grid, find_grids
from gridsight.vision.lattice import Lattice
from gridsight.vision.own_views import find_own_views
from gridsight.vision.wholeness import missing_part

NO_BOARD = "no Minesweeper board is in view; show the whole board"

_CONVINCING_GRID = 0.85
_SHORTEST_SIDE = 5
_BANNER_LENGTH, _BANNER_ROWS = 3, 3


@dataclass(frozen=True)
class Candidate:
    """A grid, and what it was read as."""

    lattice: Lattice
    position: Position
    namer: Namer
    refusal: str | None = None
    """Why it is not taken for a board."""


def read_screenshot(image: Image, mines: int | None = None) -> Candidate:
    """The one board in the picture. Raises `NoBoard` for none, or for several."""
    return only_board(examine(image, mines))


def only_board(candidates: list[Candidate]) -> Candidate:
    return the_board(candidates, NO_BOARD)


def boards_in(image: Image, mines: int | None) -> list[Candidate]:
    return boards_among(examine(image, mines), NO_BOARD)


def examine(image: Image, mines: int | None = None) -> list[Candidate]:
    """Every grid in the picture that is not one of our own views, boards first."""
    candidates: list[Candidate] = []
    taken = find_own_views(image)
    for grid in find_grids(image):
        lattice = grid.lattice
        inner = lattice.box.grown(-round(lattice.pitch))
        sized = min(lattice.columns, lattice.rows) >= _SHORTEST_SIDE
        if not sized or any(not box.overlap(inner).empty for box in taken):
            continue
        if max(lattice.columns, lattice.rows) > MAX_SIDE:
            raise NoBoard(f"{grid_name(lattice)} is past the limit of {MAX_SIDE} cells a side")
        candidates.append(_judge(image, grid, mines))
        if grid.score >= _CONVINCING_GRID:
            taken.append(lattice.box)
    return sorted(candidates, key=lambda candidate: candidate.refusal is not None)


def reread(
    image: Image, lattice: Lattice, namer: Namer, mines: int | None, new: bool = False
) -> Position:
    """A board that was found before, perhaps with a `new` game on it. Raises `NoBoard` unless
    its position is possible."""
    tiles = lattice.tiles(image, TILE_SIDE)
    position, chances = label_tiles(image, lattice, tiles, namer)
    evidence = Evidence(image, lattice, tiles, chances, position, True, True)
    if (new or not position.count(DIGITS)) and is_washed_out(evidence):
        raise NoBoard(f"{grid_name(lattice)} shows the end of a game; start a new one")
    position = with_total(position, mines)
    if conflict := _conflict_in(position):
        raise NoBoard(f"{grid_name(lattice)} {conflict}")
    return position


def find_total(image: Image, lattice: Lattice, position: Position) -> int | None:
    """From the counter, else from a standard size."""
    usual = standard_total(position.width, position.height)
    return with_total(position, counted_total(image, lattice, position, usual), usual).mines


def with_total(position: Position, *totals: int | None) -> Position:
    """Takes the first total that fits, if any does: a custom game may have a standard size."""
    for total in totals:
        if total is not None and total <= position.width * position.height:
            totalled = replace(position, mines=total)
            if totalled.state == "lost" or fits(totalled):
                return totalled
    return position


def _judge(image: Image, grid: Grid, mines: int | None) -> Candidate:
    lattice = grid.lattice
    tiles = lattice.tiles(image, TILE_SIDE)
    namer = Namer(profile_for(tiles))
    position, chances = label_tiles(image, lattice, tiles, namer)
    problem = None
    if not namer.profile and grid.score < _CONVINCING_GRID:
        problem = "is partly covered, or no Minesweeper board; show the whole board"
    elif part := missing_part(image, lattice):
        problem = f"{part}; show the whole board"
    elif banner := _banner_on(position):
        problem = f"is partly covered around {cell_name(banner)}; show the whole board"
    elif not (problem := _conflict_in(position)):
        usual = standard_total(position.width, position.height)
        known = counted_total(image, lattice, position, usual) if mines is None else mines
        position = with_total(position, known, usual if mines is None else None)
        vouched_for = mines is not None or namer.profile is not None
        evidence = Evidence(
            image, lattice, tiles, chances, position, vouched_for, known is not None
        )
        if mines is not None and position.mines is None:
            problem = f"fits no layout of {mines} mines; correct --mines"
        elif unlike := why_not_minesweeper(evidence):
            problem = f"does not look like Minesweeper ({unlike}); if it is, see `gridsight doctor`"
    return Candidate(lattice, position, namer, problem and f"{grid_name(lattice)} {problem}")


def _banner_on(position: Position) -> Cell | None:
    """A message over the board leaves a line of tiles that cannot be named, among ones that can."""
    doubtful = position.doubtful
    if position.state == "lost" or len({y for _, y in doubtful}) > _BANNER_ROWS:
        return None
    lines = (cell for cell in sorted(doubtful) if _starts_a_line(cell, doubtful))
    return next(lines, None)


def _starts_a_line(cell: Cell, cells: frozenset[Cell]) -> bool:
    return all((cell[0] + step, cell[1]) in cells for step in range(_BANNER_LENGTH))


def _conflict_in(position: Position) -> str | None:
    try:
        if position.state != "lost":
            proved(position, PLAIN)
    except ImpossiblePosition as conflict:
        x, y = conflict.cell
        return (
            f"is covered, cut off or misread: no layout of mines fits the {position[x, y]} at "
            f"[{x}, {y}]; show the whole board, or see `gridsight doctor`"
        )
    return None
