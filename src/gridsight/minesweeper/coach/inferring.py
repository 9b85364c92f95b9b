"""Works out the clicks that lead from one position to the next.

Several may lie between two looks, in an order that nobody saw. The kindest order is taken, so that
no fault is made up: what could be proved comes first, and a flood began at its safest blank.
"""

from collections.abc import Iterator
from copy import deepcopy

from gridsight.core.events import MoveMade
from gridsight.core.geometry import Cell
from gridsight.core.player import Move
from gridsight.minesweeper.coach.field import Field
from gridsight.minesweeper.coach.record import Click
from gridsight.minesweeper.moves import CHORD, OPEN, PLANT, UNMARK
from gridsight.minesweeper.position import COVERED, DIGITS, FLAG, HIDDEN, Position
from gridsight.minesweeper.solver.choice import mine_chances, prove
from gridsight.minesweeper.solver.efforts import SAFEST_CELL
from gridsight.minesweeper.solver.kernels.state.board import SAFE

PERSON = "person"
_GUESSES_TRIED = 16


def moves_between(field: Field, view: Position, fatal: list[Cell]) -> Iterator[MoveMade]:
    """Applies to `field` the clicks that make it show `view`, and yields each."""
    changed = [
        (x, y)
        for y, (old, new) in enumerate(zip(field.position().rows, view.rows, strict=True))
        if old != new
        for x in range(view.width)
        if old[x] != new[x] and old[x] in COVERED and (x, y) not in view.doubtful
    ]
    # Some games end by opening every cell.
    shows_all = view.is_lost and not view.count(HIDDEN)
    opened = [cell for cell in changed if view[cell] in DIGITS and not shows_all] + fatal
    for cell in changed:
        if field[cell] == FLAG and (cell in opened or view[cell] in COVERED):
            yield _made(field, Click(UNMARK, cell))
        elif view[cell] == FLAG and view.state == "playing":
            yield _made(field, Click(PLANT, cell))
    while not field.result and (left := [c for c in opened if field.opened_by(Click(OPEN, c))]):
        yield _made(field, *_likeliest_click(field, view, left, fatal))


def _likeliest_click(
    field: Field, view: Position, opened: list[Cell], fatal: list[Cell]
) -> tuple[Click, float]:
    position = field.position()
    chances = mine_chances(position) * bool(position.count(DIGITS))
    beside = dict.fromkeys(number for cell in opened for number in position.neighbours(cell))
    clicks = [Click(OPEN, cell) for cell in opened]
    for chord in (Click(CHORD, number) for number in beside if position[number] in DIGITS):
        cells = field.opened_by(chord)
        if len(cells) > 1 and set(cells) <= set(opened):
            clicks.append(chord)

    def risk(click: Click) -> float:
        return max(float(chances[y, x]) for x, y in field.opened_by(click))

    def rank(click: Click) -> tuple[bool, bool, bool, int, float]:
        cells = field.opened_by(click)
        floods = any(view[cell] == "0" for cell in cells)
        return risk(click) > 0, cells[0] in fatal, not floods, -len(cells), risk(click)

    # A chord that hits a mine opens its other cells in the same instant.
    losing = [c for c in clicks if c.action == CHORD and set(field.opened_by(c)) & set(fatal)]
    ranked = sorted(losing or clicks, key=rank)
    best = ranked[0]
    if risk(best) and len(ranked) > 1:
        tried = ranked[:_GUESSES_TRIED]
        best = next((guess for guess in tried if _leads_on(field, guess, opened)), best)
    return best, risk(best)


def _leads_on(field: Field, guess: Click, opened: list[Cell]) -> bool:
    """Says whether, after this guess, the rest could be opened with no needless one."""
    field, clicks = deepcopy(field), [guess]
    while clicks:
        for click in clicks:
            field.apply(click)
        if not (left := [cell for cell in opened if field.opened_by(Click(OPEN, cell))]):
            return True
        if field.result:
            return False
        safe = prove(field.position(), SAFEST_CELL, chances_wanted=False).covered(SAFE)
        clicks = [Click(OPEN, cell) for cell in safe if cell in left]
    return not safe


def _made(field: Field, click: Click, risk: float = 0.0) -> MoveMade:
    cells = (click.cell, *field.opened_by(click)) if click.action == CHORD else (click.cell,)
    field.apply(click)
    return MoveMade(Move(click.action, cells, guess=risk > 0), PERSON, 1 - risk)
