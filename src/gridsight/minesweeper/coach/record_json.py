"""Game records as JSON."""

import math
from collections.abc import Mapping
from typing import Any

from gridsight.core.errors import BadInput
from gridsight.core.files import cells_in, is_cell, whole_number
from gridsight.core.game import Json
from gridsight.core.geometry import cell_name
from gridsight.minesweeper.coach.record import Click, Record, Rows, blank_start, solution_of
from gridsight.minesweeper.formats import position_from_json, position_to_json
from gridsight.minesweeper.moves import CHORD, OPEN, PLANT, UNMARK
from gridsight.minesweeper.position import DIGITS, HIDDEN, MAX_SIDE, MINE, Position

_ACTIONS = (OPEN, PLANT, UNMARK, CHORD)
_MOST_SECONDS = 1e10


def record_to_json(record: Record) -> Json:
    """Gives the plain form, and further keys only for what that cannot say."""
    start, layout = record.start, record.layout
    is_blank = layout is not None and start == blank_start(start.width, start.height, len(layout))
    further = {
        "start": None if is_blank else position_to_json(start),
        "shown": list(record.solution) if layout is None else None,
        "seen": None if record.seen == "every click" else record.seen,
        "seconds": record.seconds,
        "stray_clicks": record.stray_clicks or None,
        "result": record.result,
    }
    return {
        "game": "minesweeper",
        "width": start.width,
        "height": start.height,
        "layout": layout,
        "moves": [
            {"action": click.action, "cell": click.cell}
            | ({} if click.t is None else {"t": click.t})
            for click in record.clicks
        ],
        **{key: value for key, value in further.items() if value is not None},
    }


def record_from_json(data: Mapping[str, Any]) -> Record:
    solution = _solution(data)
    mines = "".join(solution).count(MINE)
    start = blank_start(len(solution[0]), len(solution), mines)
    if isinstance(data.get("start"), dict):
        start = position_from_json(data["start"])
        _check_start(start, solution)
    elif data.get("layout") is None:
        raise BadInput(
            'a record with no "layout" needs the position that it began from, as "start"'
        )
    moves, seen = data.get("moves"), data.get("seen")
    if not isinstance(moves, list):
        raise BadInput('"moves" must be a list, such as [{"action": "open", "cell": [0, 2]}]')
    clicks = tuple(_click(move, number, start) for number, move in enumerate(moves))
    times = [click.t for click in clicks if click.t is not None]
    if times != sorted(times):
        raise BadInput('the moves\' "t" goes backwards; give the seconds since the game began')
    return Record(
        start,
        solution,
        clicks,
        seen if seen in ("changes", "the end") else "every click",
        _seconds(data.get("seconds"), '"seconds"'),
        max(whole_number(data, "stray_clicks") or 0, 0),
        data["result"] if data.get("result") in ("won", "lost") else None,
    )


def _solution(data: Mapping[str, Any]) -> Rows:
    width, height = whole_number(data, "width") or 0, whole_number(data, "height") or 0
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise BadInput(f'a game record needs a "width" and a "height", from 1 to {MAX_SIDE}')
    if data.get("layout") is None:
        if "shown" not in data:
            raise BadInput('a game record needs its mines as "layout", such as [[1, 0], [3, 0]]')
        shown = position_from_json({"rows": data["shown"], "width": width, "height": height})
        if shown.count(DIGITS + MINE + HIDDEN) < width * height:
            raise BadInput('"shown" may hold only numbers, * for a mine and . for a cell not seen')
        return shown.rows
    mines = cells_in(data, "layout")
    for x, y in sorted(mines):
        if not (0 <= x < width and 0 <= y < height):
            raise BadInput(f"the mine at {cell_name((x, y))} is off the board; cells are [x, y]")
    if len(mines) < len(data["layout"] or ()):
        raise BadInput('"layout" lists a mine twice; correct it')
    return solution_of(width, height, mines)


def _check_start(start: Position, solution: Rows) -> None:
    if (start.width, start.height) != (len(solution[0]), len(solution)):
        raise BadInput('"start" is not the size of the board; correct one of them')
    for x, y in start.cells(DIGITS):
        if (x, y) not in start.doubtful and start[x, y] != solution[y][x]:
            raise BadInput(f'the number at {cell_name((x, y))} in "start" does not fit the mines')


def _click(move: object, number: int, start: Position) -> Click:
    if not isinstance(move, dict) or move.get("action") not in _ACTIONS:
        raise BadInput(f'move {number} needs an "action": {", ".join(_ACTIONS)}')
    if not is_cell(cell := move.get("cell")):
        raise BadInput(f'move {number} needs a "cell", such as [3, 0]')
    if not start.holds((cell[0], cell[1])):
        raise BadInput(f"the cell of move {number} is off the board; cells are [x, y], from 0")
    return Click(
        move["action"], (cell[0], cell[1]), _seconds(move.get("t"), f'move {number}\'s "t"')
    )


def _seconds(value: Any, name: str) -> float | None:
    if value is None:
        return None
    if type(value) not in (int, float) or abs(value) > _MOST_SECONDS or math.isnan(value):
        raise BadInput(f"{name} must be a number of seconds, or be left out")
    return float(value)
