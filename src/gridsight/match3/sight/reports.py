"""Reports what was seen in a screenshot, for `read` and `doctor`."""

from typing import Any

from gridsight.core.errors import NoBoard
from gridsight.core.game import BoardReading, Diagnosis
from gridsight.core.screen import Image
from gridsight.core.screenshot import Screenshot
from gridsight.match3 import formats
from gridsight.match3.answer import Answer
from gridsight.match3.options import Options
from gridsight.match3.picture import draw, draw_answer
from gridsight.match3.position import UNKNOWN, Position
from gridsight.match3.sight.reader import NO_BOARD, Candidate, judge_all
from gridsight.vision.candidates import the_board
from gridsight.vision.features import GEM
from gridsight.vision.finder import find_grids_in_photo


def read(screenshot: Screenshot, options: Options) -> BoardReading[Position, Answer]:
    """Gives the one board in view. A refusal carries the best reading that there is."""
    candidates = judge_all(screenshot.search(find_grids_in_photo), screenshot.game_is_named)
    try:
        board = the_board(candidates, NO_BOARD)
    except NoBoard as refusal:
        if candidates:
            refusal.picture = lambda: _draw(candidates[0], str(candidates[0].refusal or ""))
            refusal.tentative = _to_json(candidates[0], options)
            refusal.likelihood = candidates[0].grid.evidence_of(GEM)
        raise
    # `read` prints the likeliest sign of a doubtful gem, but no move may rest on it.
    likeliest, doubtful = formats.with_options(board.position, options), board.reading[1]
    shot = (board.grid.image, board.lattice.box)
    return BoardReading(
        likeliest.with_signs(dict.fromkeys(doubtful, UNKNOWN)),
        _to_json(board, options),
        lambda: _draw(board, str(likeliest)),
        lambda position, answer: draw_answer(position, answer, shot),
    )


def diagnose(image: Image, path: str) -> Diagnosis:
    candidates = judge_all(find_grids_in_photo(image), named=True)
    lines = [
        str(one.refusal or "")
        or f"{one.grid} is a board: {one.position}, {len(one.position.cells(UNKNOWN))} cells unread"
        for one in candidates
    ] or [NO_BOARD]
    return Diagnosis(
        any(not one.refusal for one in candidates),
        lines,
        lambda: _draw(candidates[0], lines[0]) if candidates else image,
    )


def _to_json(candidate: Candidate, options: Options) -> dict[str, Any]:
    position, doubtful = candidate.reading
    position = formats.with_options(position, options)
    return formats.position_to_json(position, doubtful) | {"box": list(candidate.grid.box)}


def _draw(candidate: Candidate, caption: str) -> Image:
    return draw(candidate.position, caption, None, (candidate.grid.image, candidate.lattice.box))
