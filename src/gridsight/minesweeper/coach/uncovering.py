"""Makes records of games that were only seen: from their positions, or from their last one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from gridsight.core.coach import Played
from gridsight.core.errors import BadInput
from gridsight.core.geometry import Cell
from gridsight.minesweeper.coach.record import Click, Record, Rows, solution_of
from gridsight.minesweeper.formats import position_from_json
from gridsight.minesweeper.moves import OPEN
from gridsight.minesweeper.position import BLUNDER, COVERED, DIGITS, FLAG, HIDDEN, MINE, Position
from gridsight.minesweeper.simulator import simulator_for
from gridsight.minesweeper.solver.choice import mine_chances
from gridsight.minesweeper.solver.losses import covered_again, fatal_cells

_NUMBERS_THAT_IDENTIFY = 20
"""A seeded board that fits this many numbers is the one that was played."""


def record_of_loss(lost: Position) -> Record:
    """Gives a game of one click, from a position that shows which mine was hit."""
    if not lost.is_lost:
        raise BadInput(
            "one position can be reviewed only if it shows a lost game; give a replay or a record"
        )
    if not (fatal := fatal_cells(lost)):
        raise BadInput("the board does not show which mine was hit; mark that one with X")
    start = covered_again(lost)
    chances = mine_chances(start)
    mildest = min(fatal, key=lambda cell: chances[cell[::-1]] or 2)
    if not chances[mildest[::-1]]:
        raise BadInput("the numbers prove that the cell marked X is no mine; check the board")
    return Record(start, uncovered([lost], fatal), (Click(OPEN, mildest),), "the end")


def record_of_play(game: Played) -> Record:
    """Gives a game that the history holds: a person's, or the bot's."""
    if 0 not in game.positions:
        raise BadInput("the release that stored this game kept no positions; choose a later game")
    views = [position_from_json(game.positions[at]) for at in sorted(game.positions)]
    times = _times(game.positions, len(game.moves))
    clicks = tuple(Click(m.action, m.cells[0], t) for m, t in zip(game.moves, times, strict=True))
    fatal = fatal_cells(views[-1])
    if game.result == "lost" and clicks:
        last, end = game.moves[-1], views[-1]
        signs = BLUNDER + MINE + (COVERED if last.action == OPEN else "")
        fatal = [cell for cell in last.cells if end[cell] in signs] or fatal
    solution = uncovered(views, fatal, game.result == "won")
    solution = _from_the_seed(game, solution) or solution
    return Record(
        start_of(views, solution),
        solution,
        clicks,
        "changes" if game.watched else "every click",
        game.seconds,
        result=game.result if game.result in ("won", "lost") else None,
    )


def uncovered(views: Sequence[Position], fatal: Iterable[Cell], won: bool = False) -> Rows:
    """Gives all that a game's positions showed, and the whole layout if the last one tells it."""
    last, signs = views[-1], [[HIDDEN] * views[-1].width for _ in views[-1].rows]
    known_rows = [""] * last.height
    for view in views:
        for y, row in enumerate(view.rows):
            if row != known_rows[y]:
                known_rows[y] = "" if view.doubtful else row
                for x, sign in enumerate(row):
                    if sign in DIGITS and (x, y) not in view.doubtful:
                        signs[y][x] = sign
    for x, y in fatal:
        signs[y][x] = MINE
    seen = Position(tuple(map("".join, signs)))
    won = won or last.state == "won"
    marked = {*last.cells(MINE + FLAG), *seen.cells(MINE)}
    for mines in (set(seen.cells(HIDDEN)), marked) if won else (marked,):
        is_total = len(mines) == last.mines or (won and (last.mines is None or last.mines_assumed))
        if is_total and _fits(whole := solution_of(last.width, last.height, mines), seen.rows):
            return whole
    return seen.rows


def start_of(views: Sequence[Position], solution: Rows) -> Position:
    """Gives the first position, with what later ones showed of its total and its unread cells."""
    first, last = views[0], views[-1]
    rows = [list(row) for row in first.rows]
    for x, y in {*first.doubtful, *first.cells(DIGITS)}:
        was_open = rows[y][x] not in COVERED and solution[y][x] in DIGITS
        rows[y][x] = solution[y][x] if was_open else HIDDEN
    unread = frozenset((x, y) for x, y in last.doubtful if solution[y][x] == HIDDEN)
    start = replace(first, rows=tuple(map("".join, rows)), doubtful=unread, won=False)
    totals = [view for view in views if view.mines is not None and view.state == "playing"]
    if totals:
        return replace(start, mines=totals[-1].mines, mines_assumed=totals[-1].mines_assumed)
    if HIDDEN in "".join(solution):
        return start
    # The player may have known the total, so it excuses a move, but it proves no fault.
    return replace(start, mines="".join(solution).count(MINE), mines_assumed=True)


def _fits(whole: Rows, seen: Rows) -> bool:
    pairs = zip("".join(whole), "".join(seen), strict=False)
    same_size = (len(whole), len(whole[0])) == (len(seen), len(seen[0]))
    return same_size and all(shown in (HIDDEN, sign) for sign, shown in pairs)


def _from_the_seed(game: Played, seen: Rows) -> Rows | None:
    """A lost game in the simulator shows one mine, but its seed deals them all again."""
    numbers = sum(sign in DIGITS for row in seen for sign in row)
    if not game.series or game.series.seed is None or not game.moves or HIDDEN not in "".join(seen):
        return None
    if not game.simulated and numbers < _NUMBERS_THAT_IDENTIFY:
        return None
    simulator = simulator_for(replace(game.series, player=None))
    width, height, _ = simulator.level
    if (width, height) != (len(seen[0]), len(seen)):
        return None
    whole = solution_of(width, height, simulator.deal(game.number - 1, game.moves[0].cells[0]))
    return whole if _fits(whole, seen) else None


def _times(positions: Mapping[int, Mapping[str, object]], moves: int) -> list[float | None]:
    """A move's time is that of the first position which showed it."""
    times: list[float | None] = []
    for made in sorted(positions):
        seconds = positions[made].get("t")
        times += [float(seconds) if isinstance(seconds, int | float) else None] * (
            made - len(times)
        )
    return [*times, *[None] * moves][:moves]
