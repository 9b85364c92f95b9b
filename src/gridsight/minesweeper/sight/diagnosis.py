"""Explains what was seen in a picture, for `doctor` and `read --picture`."""

from gridsight.core.geometry import cell_name
from gridsight.core.screen import Image
from gridsight.minesweeper.picture import draw_reading, draw_refusal
from gridsight.minesweeper.sight.reader import NO_BOARD, Candidate
from gridsight.minesweeper.sight.teaching import tiles_to_ask_about

_MOST_QUESTIONS = 12


def draw_best(image: Image, candidates: list[Candidate]) -> Image:
    if not candidates:
        return draw_refusal(image, NO_BOARD)
    best = candidates[0]
    return draw_reading(image, best.lattice, best.position, best.refusal or "")


def explain(image: Image, candidates: list[Candidate], path: str) -> list[str]:
    if not candidates:
        return [
            "No grid of tiles was found. The board must be in view, at least 5 cells a side, with "
            "tiles of 12 to 120 pixels; zoom the game, or crop the picture to it."
        ]
    lines = []
    for candidate in candidates:
        position, box = candidate.position, ",".join(map(str, candidate.lattice.box))
        profile = candidate.namer.profile
        by = f", by the profile {profile.name}" if profile else ""
        found = f"Board at {box}: {position}, {position.state}{by}."
        lines.append(f"Refused: {candidate.refusal}." if candidate.refusal else found)
    best = candidates[0]
    asked = tiles_to_ask_about(image, best)
    if asked:
        cells = ", ".join(map(cell_name, asked[:_MOST_QUESTIONS]))
        lines.append(
            f"{len(best.position.doubtful)} tiles are in doubt. One of each look: {cells}."
        )
    if asked or best.refusal:
        blanks = " ".join(f"{x},{y}=TILE" for x, y in asked[:_MOST_QUESTIONS]) or "X,Y=TILE"
        lines.append("To teach this skin, name those tiles and any that the picture shows wrong:")
        lines.append(f"  gridsight teach {path} {blanks} --name my-skin")
        lines.append("TILE is 1 to 8, blank, hidden, flag, question, mine or exploded.")
    return lines
