"""Reports what was seen in a screenshot, for `read` and `doctor`."""

from typing import Any

from gridsight.core.errors import NoBoard
from gridsight.core.game import BoardReading, Diagnosis
from gridsight.core.geometry import cell_name
from gridsight.core.screen import Image
from gridsight.core.screenshot import Screenshot
from gridsight.minesweeper import formats
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.picture import draw_answer, draw_reading, draw_refusal
from gridsight.minesweeper.position import Position
from gridsight.minesweeper.sight.counter import shows_a_pause
from gridsight.minesweeper.sight.reader import NO_BOARD, Candidate, judge_all
from gridsight.minesweeper.sight.teaching import tiles_to_ask_about
from gridsight.minesweeper.solver.answer import Answer
from gridsight.vision.candidates import the_board
from gridsight.vision.features import TILE
from gridsight.vision.finder import find_grids_in_photo

_MOST_QUESTIONS = 12


def read(screenshot: Screenshot, options: Options) -> BoardReading[Position, Answer]:
    """Gives the one board in view. A refusal carries the best reading that there is."""
    grids = screenshot.search(find_grids_in_photo)
    candidates = judge_all(grids, options.mines, screenshot.game_is_named)
    try:
        no_gems = all(grid.share(TILE) > 0.5 for grid in grids)
        if not candidates and no_gems and shows_a_pause(screenshot.image):
            raise NoBoard("the game is paused and hides its board; resume it")
        board = the_board(candidates, NO_BOARD)
    except NoBoard as refusal:
        refusal.picture = lambda: _draw_best(screenshot.image, candidates)
        if candidates:
            refusal.tentative = _to_json(candidates[0])
            refusal.likelihood = candidates[0].grid.evidence_of(TILE)
        raise
    return BoardReading(
        board.position,
        {"box": list(board.grid.box)},
        lambda: _draw_best(screenshot.image, candidates),
        lambda position, answer: draw_answer(position, answer, (board.grid.image, board.lattice)),
    )


def diagnose(image: Image, path: str) -> Diagnosis:
    candidates = judge_all(find_grids_in_photo(image), None, named=True)
    return Diagnosis(
        any(not candidate.refusal for candidate in candidates),
        _explain(candidates, path),
        lambda: _draw_best(image, candidates),
    )


def _to_json(candidate: Candidate) -> dict[str, Any]:
    return formats.position_to_json(candidate.position) | {"box": list(candidate.grid.box)}


def _draw_best(image: Image, candidates: list[Candidate]) -> Image:
    if not candidates:
        return draw_refusal(image, NO_BOARD)
    best = candidates[0]
    return draw_reading(best.grid.image, best.lattice, best.position, str(best.refusal or ""))


def _explain(candidates: list[Candidate], path: str) -> list[str]:
    if not candidates:
        return [
            "No grid of tiles was found. The board must be in view, at least 5 cells a side, with "
            "tiles of 12 to 120 pixels; zoom the game, or crop the picture to it."
        ]
    lines = []
    for candidate in candidates:
        position, box = candidate.position, ",".join(map(str, candidate.grid.box))
        profile = candidate.namer.profile
        by = f", by the profile {profile.name}" if profile else ""
        found = f"Board at {box}: {position}, {position.state}{by}."
        lines.append(f"Refused: {candidate.refusal}." if candidate.refusal else found)
    best = candidates[0]
    asked = tiles_to_ask_about(best)
    if asked:
        cells = ", ".join(map(cell_name, asked[:_MOST_QUESTIONS]))
        lines.append(
            f"{len(best.position.doubtful)} tiles are in doubt. One of each picture: {cells}."
        )
    if asked or best.refusal:
        blanks = " ".join(f"{x},{y}=TILE" for x, y in asked[:_MOST_QUESTIONS]) or "X,Y=TILE"
        lines.append("To teach this skin, name those tiles and any that the picture shows wrong:")
        lines.append(f"  gridsight teach {path} {blanks} --name my-skin")
        lines.append("TILE is 1 to 8, blank, hidden, flag, question, mine or exploded.")
    return lines
