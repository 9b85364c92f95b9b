"""Reports what was seen in a screenshot, for `read` and `doctor`."""

from dataclasses import replace
from typing import Any

from gridsight.core.errors import NoBoard
from gridsight.core.game import Report
from gridsight.core.screen import Image
from gridsight.core.screenshot import Screenshot
from gridsight.match3 import formats, terminal
from gridsight.match3.picture import draw
from gridsight.match3.position import UNKNOWN
from gridsight.match3.sight.reader import NO_BOARD, Candidate, judge_all
from gridsight.vision.candidates import the_board
from gridsight.vision.features import GEM
from gridsight.vision.finder import find_grids_in_photo


def read(screenshot: Screenshot, rules: str | None) -> Report:
    """Gives the one board in view. A refusal carries the best reading that there is."""
    candidates = judge_all(screenshot.search(find_grids_in_photo), screenshot.game_is_named)
    try:
        board = the_board(candidates, NO_BOARD)
    except NoBoard as refusal:
        if candidates:
            refusal.picture = lambda: _draw(candidates[0], candidates[0].refusal or "")
            refusal.tentative = _to_json(candidates[0], rules)
            refusal.likelihood = candidates[0].grid.evidence_of(GEM)
        raise
    position = replace(board.position, rules=rules or board.position.rules)
    return Report(
        _to_json(board, rules),
        lambda: terminal.show_position(position),
        lambda: _draw(board, str(position)),
    )


def diagnose(image: Image) -> Report:
    candidates = judge_all(find_grids_in_photo(image), named=True)
    lines = [
        one.refusal
        or f"{one.grid} is a board: {one.position}, {len(one.position.cells(UNKNOWN))} cells unread"
        for one in candidates
    ] or [NO_BOARD]
    return Report(
        {"ok": any(not one.refusal for one in candidates), "findings": lines},
        lambda: "\n".join(lines),
        lambda: _draw(candidates[0], lines[0]) if candidates else image,
    )


def _to_json(candidate: Candidate, rules: str | None) -> dict[str, Any]:
    position, doubtful = candidate.reading
    position = position if rules is None else replace(position, rules=rules)
    return formats.position_to_json(position, doubtful) | {"box": list(candidate.grid.box)}


def _draw(candidate: Candidate, caption: str) -> Image:
    return draw(candidate.position, caption, None, (candidate.grid.image, candidate.lattice.box))
