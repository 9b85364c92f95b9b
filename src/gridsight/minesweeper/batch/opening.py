"""Opens one cell in each of many games. A seed deals the same boards here as in `bench`."""

from typing import Annotated

from gridsight.core.compiled.dice import Dice, below, seed_dice
from gridsight.core.compiled.kernels import entry_kernel, kernel
from gridsight.core.compiled.signatures import Elements
from gridsight.core.compiled.structs import Array

Boards = Annotated[Array, Elements("int8", 3)]
"""By game, row and column."""
Integers = Annotated[Array, Elements("int64")]

HIDDEN_TILE, EXPLODED_TILE = -1, 9
SEED, NUMBER, OPENED = COLUMNS = (0, 1, 2)
"""What is kept of each game: its series, its place in that, and how many safe cells are open."""
GOES_ON, WON, LOST, REFUSED = range(4)


@kernel
def _deal(mined: Array, dice: Dice, first_x: int, first_y: int, total: int, opening: bool) -> None:
    height, width = mined.shape
    for y in range(height):
        for x in range(width):
            mined[y, x] = 0
    columns = min(first_x + 2, width) - max(first_x - 1, 0)
    rows = min(first_y + 2, height) - max(first_y - 1, 0)
    reach = int(opening and total + columns * rows <= width * height)
    while total:
        x, y = below(dice, width), below(dice, height)
        if max(abs(x - first_x), abs(y - first_y)) > reach and not mined[y, x]:
            mined[y, x] = 1
            total -= 1


@kernel
def _mines_around(mined: Array, x: int, y: int) -> int:
    height, width = mined.shape
    number = 0
    for row in range(max(y - 1, 0), min(y + 2, height)):
        for column in range(max(x - 1, 0), min(x + 2, width)):
            number += int(mined[row, column])
    return number


@kernel
def _flood(tiles: Array, mined: Array, x: int, y: int, blanks: Array) -> int:
    """Opens a safe cell, and all around each blank that it reaches. Gives how many it opened."""
    height, width = tiles.shape
    tiles[y, x] = _mines_around(mined, x, y)
    blanks[0] = y * width + x
    opened, waiting = 1, int(tiles[y, x] == 0)
    while waiting:
        waiting -= 1
        y, x = blanks[waiting] // width, blanks[waiting] % width
        for row in range(max(y - 1, 0), min(y + 2, height)):
            for column in range(max(x - 1, 0), min(x + 2, width)):
                if tiles[row, column] == HIDDEN_TILE:
                    tiles[row, column] = _mines_around(mined, column, row)
                    opened += 1
                    if tiles[row, column] == 0:
                        blanks[waiting] = row * width + column
                        waiting += 1
    return opened


@entry_kernel
def open_cells(
    tiles: Boards,
    mined: Boards,
    games: Annotated[Array, Elements("int64", 2)],
    cells: Integers,
    outcomes: Integers,
    blanks: Integers,
    dice: Dice,
    total: int,
    opening: bool,
) -> None:
    """Leaves alone a game whose cell is negative. `blanks` needs room for a board's cells."""
    count, height, width = tiles.shape
    for game in range(count):
        outcomes[game] = GOES_ON
        if cells[game] < 0:
            continue
        y, x = cells[game] // width, cells[game] % width
        if not games[game, OPENED]:
            seed_dice(dice, games[game, SEED], games[game, NUMBER])
            _deal(mined[game], dice, x, y, total, opening)
        if tiles[game, y, x] != HIDDEN_TILE:
            outcomes[game] = REFUSED
        elif mined[game, y, x]:
            tiles[game, y, x] = EXPLODED_TILE
            outcomes[game] = LOST
        else:
            games[game, OPENED] += _flood(tiles[game], mined[game], x, y, blanks)
            if games[game, OPENED] + total == width * height:
                outcomes[game] = WON
