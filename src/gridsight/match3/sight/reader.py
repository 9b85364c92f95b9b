"""Reads a match-3 board from a grid, with no memory: learn the kinds, name the cells, check."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from gridsight.core.refusals import Fault, Refusal
from gridsight.core.screen import Image
from gridsight.match3.levels import FEWEST_KINDS, SHORTEST_SIDE
from gridsight.match3.position import (
    CUBE,
    FLAME,
    LETTERS,
    LOCKED,
    MAX_SIDE,
    MULTIPLIER,
    STAR,
    SWEET_PIECES,
    UNKNOWN,
    WALLS,
    Position,
)
from gridsight.match3.rules import Rules, rules_for
from gridsight.match3.sight.kinds import Kinds, Reading, learn_kinds
from gridsight.match3.sight.sighting import sight
from gridsight.vision.candidates import about, boards_among, boards_first, missing_part, the_board
from gridsight.vision.features import GEM
from gridsight.vision.finder import find_grids
from gridsight.vision.grids import Grid
from gridsight.vision.lattice import Lattice, extended

NO_BOARD = "no match-3 board is in view; show the whole board"

_MOST_KINDS_SEEN = 10


@dataclass(frozen=True)
class Candidate:
    """A grid, and what it was read as."""

    grid: Grid
    reading: Reading
    kinds: Kinds
    refusal: Refusal | None

    @property
    def lattice(self) -> Lattice:
        return self.grid.lattice

    @property
    def position(self) -> Position:
        return self.reading.position


def read_screenshot(image: Image) -> Candidate:
    """Gives the one board in the picture. Raises `NoBoard` for none, or for several."""
    return the_board(examine(image), NO_BOARD)


def boards_in(image: Image) -> list[Candidate]:
    return boards_among(examine(image), NO_BOARD)


def examine(image: Image) -> list[Candidate]:
    """Judges the grids on a screen where the user has said that match-3 is."""
    return judge_all(find_grids(image), named=True)


def judge_all(grids: list[Grid], named: bool) -> list[Candidate]:
    """Judges each grid that may hold gems, and gives the boards first."""
    judged = (_judge(grid) for grid in grids if grid.may_hold(GEM, named))
    return boards_first(filter(None, judged))


def _judge(grid: Grid) -> Candidate | None:
    sides = grid.lattice.columns, grid.lattice.rows
    if min(sides) < SHORTEST_SIDE or max(sides) > MAX_SIDE:
        return None
    seen = sight(grid.image, grid.lattice)
    if not (kinds := learn_kinds(seen)):
        return None
    if side := _side_with_more_gems(grid, kinds):
        return _judge(grid.with_line(side))
    position, doubtful = kinds.read(seen)
    position = replace(position, rules=likely_rules("", position).name)
    reading = Reading(position, doubtful | seen.cells(kinds.unsure))
    unlike = why_not_a_board(reading.position)
    problem = missing_part(grid)
    if unlike:
        problem = Refusal(Fault.OTHER_GAME, facts={"game": "match-3", "why": unlike})
    return Candidate(grid, reading, kinds, about(grid, problem))


def _side_with_more_gems(grid: Grid, kinds: Kinds) -> str | None:
    """Gives a side beyond which stands a line of the board's own kinds, which the finder missed."""
    xs, ys = (extended(lines, 1, 1) for lines in (grid.lattice.xs, grid.lattice.ys))
    seen = sight(grid.image, Lattice(xs, ys))
    known = kinds.holds_a_gem(seen).reshape(-1, seen.width)
    for turns, (side, room) in enumerate(grid.room().items()):
        if room > 0.8 and np.rot90(known, turns)[1:-1, 0].mean() > 0.7:
            return side
    return None


def likely_rules(title: str, position: Position) -> Rules:
    """Gives the rules that the title, or else the board, suggests. Both families have a cube."""
    kinds = {special.kind for special in position.specials}
    blitz = bool(kinds & {FLAME, STAR, MULTIPLIER})
    sweets = bool(kinds & {*SWEET_PIECES, LOCKED} or position.cells(WALLS))
    return rules_for(title, blitz or bool(position.cells(CUBE)), sweets and not blitz)


def why_not_a_board(position: Position) -> str | None:
    """Says why this is no board. A board is a few kinds, well mixed, with few lines of three."""
    counts = Counter(sign for sign in "".join(position.rows) if sign in LETTERS)
    cells = position.width * position.height
    room = cells - len(position.cells(WALLS))
    if len(position.cells(UNKNOWN)) > 0.4 * room or room < 0.3 * cells:
        return "too few of its cells hold a gem at rest"
    if not FEWEST_KINDS <= len(counts) <= _MOST_KINDS_SEEN:
        return f"it has {len(counts)} kinds of thing in it"
    if max(counts.values()) > 0.45 * room or len(position.lines()) > 0.45 * room:
        return "its kinds are not mixed"
    return None
