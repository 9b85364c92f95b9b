"""Deals a layout of mines that fits a position, each as likely as any other."""

import random

import numpy as np

from gridsight.core.errors import BadInput
from gridsight.core.geometry import Cell
from gridsight.minesweeper.position import Position
from gridsight.minesweeper.solver import board as codes
from gridsight.minesweeper.solver.analysis import EXACT_BUDGET, analyse, board_of
from gridsight.minesweeper.solver.decide import decide


def deal_layout(position: Position, rng: random.Random) -> frozenset[Cell]:
    """Decides the frontier a cell at a time by its exact chance, then scatters the rest."""
    if position.mines is None:
        raise BadInput("the mine total is needed to deal this position; add --mines")
    analysis = analyse(position)
    if not analysis.exact:
        raise BadInput("this position has too many layouts to deal from; give a .mbf board")
    board, chances, width = analysis.board, analysis.chances.ravel(), position.width
    tiles = board.tiles.copy()
    numbers = np.flatnonzero(tiles < codes.HIDDEN_TILE)
    for cell in sorted(set(board.around[numbers].ravel().tolist()) - {codes.NO_CELL}):
        if board.known[cell] == codes.UNDECIDED:
            tiles[cell] = codes.ASSUMED_MINE if rng.random() < chances[cell] else codes.ASSUMED_SAFE
            board, chances = board_of(position)._replace(tiles=tiles), np.zeros(len(tiles))
            decide(board, False, EXACT_BUDGET, chances)
    mines = np.flatnonzero(board.known == codes.MINED).tolist()
    rest = np.flatnonzero(board.known == codes.UNDECIDED).tolist()
    mines += rng.sample(rest, position.mines - len(mines))
    return frozenset((cell % width, cell // width) for cell in mines)
