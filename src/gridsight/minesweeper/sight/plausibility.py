"""Weighs whether a grid that can be read as Minesweeper is that game, and not another puzzle."""

from gridsight.minesweeper.levels import standard_total
from gridsight.minesweeper.position import DIGITS, Position
from gridsight.minesweeper.sight.counter import Display
from gridsight.vision.features import TILE
from gridsight.vision.grids import Grid
from gridsight.vision.images import cropped

_ANY_RULED_GRID, _ANY_PUZZLE = 8.0, 6.0
"""The log-odds that the lattice network and the context network give to other games too."""
_MOST_FOR_TILES, _MOST_FOR_NUMBERS = 3.0, 8.0
_ANY_GRID, _FEW_NUMBERS = -1.8, 0.1
_SMALLEST_USUAL_SIDE, _PAPER_WHITE = 7, 235


def odds_of_minesweeper(
    grid: Grid, position: Position, fit: float, display: Display, named: bool, vouched_for: bool
) -> float:
    """Gives log-odds. `fit` is the context network's. A person has `named` the game, or has
    `vouched_for` this board by giving its total or teaching its skin."""
    usual, stated = standard_total(position.width, position.height), position.without_assumption()
    opened = len(set(position.cells(DIGITS)) - position.doubtful)
    fresh = not opened
    priors = [
        (named, 0.5),
        (vouched_for, 8.0),
        (display.mentions_mines, 4.0),
        (usual is not None and stated.mines in (None, usual), 2.5),
        (stated.mines is not None, 0.5),
        (min(position.width, position.height) < _SMALLEST_USUAL_SIDE, -3.0),
        (fresh and bool(position.doubtful), -2.0),
        (fresh and cropped(grid.image, grid.lattice.box).mean() > _PAPER_WHITE, -4.0),
    ]
    tiles = min(grid.log_odds(TILE) - _ANY_RULED_GRID, _MOST_FOR_TILES)
    # A few lone numbers cannot fit the rules much better than a puzzle's clues do.
    few = 0 < opened < _FEW_NUMBERS * position.width * position.height
    numbers = min(fit - _ANY_PUZZLE / (1 + few), 0 if fresh else _MOST_FOR_NUMBERS)
    return _ANY_GRID + tiles + numbers + sum(odds for holds, odds in priors if holds)
