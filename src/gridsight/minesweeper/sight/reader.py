"""Reads a Minesweeper board from a grid, with no memory: weigh, decide, say what is known."""

from dataclasses import dataclass, replace

import numpy as np

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Cell
from gridsight.core.refusals import Fault, Refusal
from gridsight.core.screen import Image
from gridsight.minesweeper.levels import standard_total
from gridsight.minesweeper.position import (
    BLUNDER,
    DIGITS,
    FLAG,
    HIDDEN,
    MAX_SIDE,
    MINE,
    ImpossiblePosition,
    Position,
    State,
)
from gridsight.minesweeper.sight.context import weigh
from gridsight.minesweeper.sight.counter import Display, with_total
from gridsight.minesweeper.sight.decoding import (
    MARGIN,
    SIGNS,
    broken_rules,
    decode,
    emptiness,
    hidden_like_open,
    overruled,
    share_accounted_for,
    sign_chances,
    with_mine_odds,
    with_walled_in_blanks,
)
from gridsight.minesweeper.sight.masks import Mask, beside, cells_of
from gridsight.minesweeper.sight.naming import Namer, Signs, among
from gridsight.minesweeper.sight.plausibility import odds_of_minesweeper
from gridsight.minesweeper.sight.profiles import Profile, profile_for
from gridsight.minesweeper.sight.tile_classes import NOT_A_TILE, START
from gridsight.minesweeper.solver.analysis import proved
from gridsight.minesweeper.solver.efforts import SAFEST_CELL
from gridsight.vision.candidates import (
    about,
    boards_among,
    boards_first,
    missing_part,
    the_board,
)
from gridsight.vision.features import TILE, TILE_SIDE, Floats
from gridsight.vision.finder import find_grids
from gridsight.vision.grids import SIDES, Grid
from gridsight.vision.lattice import Lattice

NO_BOARD = "no Minesweeper board is in view; show the whole board"

_SHORTEST_SIDE = 5
_ALL_SHOWN, _FAMILIAR = 0.85, 0.5
_MOST_DOUBT, _FLYING_PIECES = 0.15, 6
_MINE_ODDS = {"playing": 4, "won": 1, "lost": 30}
"""Real flags look like mines less often than the context network was taught."""
_LOSS_MARGIN = MARGIN / 2
"""Nothing is clicked on a lost board, so a mine needs less proof than a number."""


@dataclass(frozen=True)
class Reading:
    position: Position
    """It has no total. A doubtful cell holds its likeliest sign."""
    log_odds: float
    """That the tiles are Minesweeper's."""
    problem: Refusal | None
    """Why it cannot be used."""


@dataclass(frozen=True)
class Candidate:
    """A grid, and what it was read as."""

    grid: Grid
    position: Position
    namer: Namer
    refusal: Refusal | None = None
    """Why it is not taken for a board."""

    @property
    def lattice(self) -> Lattice:
        return self.grid.lattice


def read_screenshot(image: Image, mines: int | None = None) -> Candidate:
    """Gives the one board in the picture. Raises `NoBoard` for none, or for several."""
    return the_board(examine(image, mines), NO_BOARD)


def boards_in(image: Image, mines: int | None) -> list[Candidate]:
    return boards_among(examine(image, mines), NO_BOARD)


def examine(image: Image, mines: int | None = None) -> list[Candidate]:
    """Judges the grids on a screen where the user has said that Minesweeper is."""
    return judge_all(find_grids(image), mines, named=True)


def judge_all(
    grids: list[Grid], mines: int | None, named: bool, learned: Profile | None = None
) -> list[Candidate]:
    """Judges each grid that may be Minesweeper's, and gives the boards first.

    `learned` holds the tiles that play has shown so far.
    """
    return boards_first(
        _judge(grid, mines, named, learned)
        for grid in grids
        if grid.may_hold(TILE, named)
        and min(grid.lattice.columns, grid.lattice.rows) >= _SHORTEST_SIDE
    )


def reread(
    image: Image, lattice: Lattice, namer: Namer, mines: int | None, assumed: bool = False
) -> Position:
    """Reads a board that was found before. Raises `NoBoard` unless its position is possible."""
    reading = _read(image, lattice, lattice.tiles(image, TILE_SIDE), namer)
    if reading.problem:
        raise NoBoard(reading.problem)
    return with_total(reading.position, mines, assumed)


def _read(
    image: Image, lattice: Lattice, tiles: Image, namer: Namer, said: State = "playing"
) -> Reading:
    """`said` is the result that the words beside the board give."""
    alone, clusters = namer.board_chances(image, lattice, tiles)
    roles, log_odds = weigh(alone, tiles)
    chances = namer.with_profile(sign_chances(roles, alone).reshape(len(tiles), -1), tiles, SIGNS)
    chances = with_mine_odds(chances.reshape(*clusters.shape, -1), alone, _MINE_ODDS[said])
    empty = emptiness(alone) > 0.5
    signs, rivals, margins = decode(with_walled_in_blanks(chances, tiles, empty), clusters, empty)
    foreign, broken, mines = signs == NOT_A_TILE, broken_rules(signs), among(signs, MINE + BLUNDER)
    doubtful, starts = (margins < MARGIN) | foreign | broken, cells_of(signs == START)
    doubtful |= overruled(signs, alone, clusters) | hidden_like_open(signs, tiles)
    if said == "lost" or _is_a_loss(signs, margins):
        doubtful &= ~mines
    elif said == "playing":
        doubtful |= mines
    if not mines.any() and len(np.unique(clusters[doubtful])) >= _FLYING_PIECES:
        # Whatever spoils so many tiles in different ways may wholly hide those beside them.
        doubtful |= beside(doubtful)
    lost = (mines & ~doubtful).any()
    position = Position(
        tuple(map("".join, np.where(foreign | (signs == START), HIDDEN, signs))),
        doubtful=cells_of(doubtful),
        start=min(starts) if starts and not among(signs, DIGITS).any() else None,
    )
    is_won = said == "won" or replace(position, doubtful=frozenset()).state == "won"
    position = replace(position, won=is_won)
    problem = None
    # Once a game is over, it matters little whether a mine is shown or flagged.
    over = lost or (said != "playing" and position.state != "playing")
    numbered = (among(signs, DIGITS[1:]) & ~empty).any()
    cleared = ((signs == "0") & empty).any() or (empty & (signs == FLAG)).sum() > _SHORTEST_SIDE
    if not over and not numbered and cleared:
        problem = Refusal(Fault.ENDED)
    elif _too_doubtful(doubtful & ~(over & among(signs, FLAG + MINE + BLUNDER)), signs):
        problem = Refusal(Fault.UNNAMED_TILES, facts={"count": int(doubtful.sum())})
    elif (banner := cells_of(foreign & beside(foreign, diagonal=False))) and not over:
        problem = Refusal(Fault.COVERED, min(banner))
    elif (
        not over
        and (mines | (among(rivals, MINE + BLUNDER) & (margins < MARGIN / 2) & ~foreign)).any()
    ):
        problem = Refusal(Fault.MAY_BE_LOST)
    elif conflict := min(cells_of(broken), default=None) or _conflict_in(position):
        problem = Refusal(Fault.IMPOSSIBLE, conflict, {"sign": position[conflict]})
    return Reading(position, log_odds, problem)


def _too_doubtful(doubtful: Mask, signs: Signs) -> bool:
    numbers = doubtful[among(signs, DIGITS[1:])]
    return bool(doubtful.mean() > _MOST_DOUBT or numbers.sum() > max(0.7 * len(numbers), 8))


def _is_a_loss(signs: Signs, margins: Floats) -> bool:
    """A loss shows one mine or all of them. Some, but not all, are likelier to be odd flags."""
    mines = among(signs, MINE + BLUNDER)
    proof = np.unique(margins[mines]).sum()
    if mines.sum() < 2:
        return bool(proof > _LOSS_MARGIN)
    return share_accounted_for(signs) > _ALL_SHOWN or proof > 10 * MARGIN


def _conflict_in(position: Position) -> Cell | None:
    try:
        if not position.count(MINE + BLUNDER):
            proved(position, SAFEST_CELL)
    except ImpossiblePosition as conflict:
        return conflict.cell
    return None


def _judge(grid: Grid, mines: int | None, named: bool, learned: Profile | None) -> Candidate:
    image, lattice = grid.image, grid.lattice
    if max(lattice.columns, lattice.rows) > MAX_SIDE:
        raise NoBoard(f"{grid} is past the limit of {MAX_SIDE} cells a side")
    tiles = lattice.tiles(image, TILE_SIDE)
    familiar = learned is not None and (learned.match(tiles) != "").mean() > _FAMILIAR
    namer = Namer(profile_for(tiles), learned if familiar else None)
    display = Display(image, lattice)
    reading = _read(image, lattice, tiles, namer, display.result)
    position, problem = reading.position, missing_part(grid) or reading.problem
    if not problem and position.state == "playing" and (patch := grid.foreign_patch):
        problem = Refusal(Fault.COVERED, patch)
    if display.says_paused and not position.count(DIGITS[1:]):
        problem = Refusal(Fault.PAUSED)
    if not problem:
        position = display.with_total(position) if mines is None else with_total(position, mines)
        vouched_for = mines is not None or namer.profile is not None or familiar
        if odds_of_minesweeper(grid, position, reading.log_odds, display, named, vouched_for) < 0:
            problem = Refusal(Fault.UNLIKELY, facts={"game": "Minesweeper", "option": "mines"})
        elif mines is not None and position.mines is None:
            problem = Refusal(Fault.WRONG_TOTAL, facts={"count": mines, "option": "mines"})
        position = without_cut_edges(position, grid.flush_sides)
    return Candidate(grid, position, namer, about(grid, problem))


def without_cut_edges(position: Position, sides: list[str]) -> Position:
    """Puts in doubt the numbers at an edge that may be cut.

    A board that ends at the picture's edge may go on. Unless it is a whole standard board, its
    numbers there may count mines that are out of view, and so may its total.
    """
    usual = standard_total(position.width, position.height)
    whole = usual and (len(sides) > 2 or position.without_assumption().mines == usual)
    if not sides or whole or position.state != "playing":
        return position
    lines = dict(zip(SIDES, (0, 0, position.width - 1, position.height - 1), strict=True))
    numbers = set(position.cells(DIGITS[1:]))
    edge = {
        cell for side in sides for cell in numbers if cell[SIDES.index(side) % 2] == lines[side]
    }
    return replace(position, doubtful=position.doubtful | edge, mines_assumed=True)
