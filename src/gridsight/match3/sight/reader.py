"""Reads a screenshot with no memory: find, tell the kinds apart, check."""

from collections import Counter
from dataclasses import dataclass, replace

from gridsight.core.screen import Image
from gridsight.match3.levels import FEWEST_KINDS, SHORTEST_SIDE
from gridsight.match3.position import CUBE, MAX_SIDE, UNKNOWN, Position
from gridsight.match3.rules import rules_for
from gridsight.match3.sight.extent import fitted_to_gems
from gridsight.match3.sight.grids import GEMS
from gridsight.match3.sight.kinds import Kinds, learn_kinds
from gridsight.match3.sight.sighting import sight
from gridsight.vision.candidates import boards_among, grid_name, the_board
from gridsight.vision.finder import find_grids
from gridsight.vision.lattice import Lattice
from gridsight.vision.own_views import find_own_views

NO_BOARD = "no match-3 board is in view; show the whole board"

_CONVINCING_GRID = 0.8
_MOST_KINDS_SEEN = 10


@dataclass(frozen=True)
class Candidate:
    """A grid, and what it was read as."""

    lattice: Lattice
    position: Position
    kinds: Kinds
    refusal: str | None


def read_screenshot(image: Image) -> Candidate:
    return the_board(examine(image), NO_BOARD)


def boards_in(image: Image) -> list[Candidate]:
    return boards_among(examine(image), NO_BOARD)


def examine(image: Image) -> list[Candidate]:
    """Every grid of gems that is not one of our own views, boards first."""
    candidates, taken = [], find_own_views(image)
    for rough, score in find_grids(image, GEMS):
        inner, sides = rough.box.grown(-round(rough.pitch)), (rough.columns, rough.rows)
        sized = min(sides) >= SHORTEST_SIDE - 1 and max(sides) <= MAX_SIDE + 1
        if not sized or score < _CONVINCING_GRID or any(not b.overlap(inner).empty for b in taken):
            continue
        if (kinds := learn_kinds(sight(image, rough))) and (
            lattice := fitted_to_gems(image, rough, kinds)
        ):
            position = kinds.position(sight(image, lattice))
            position = replace(position, rules=rules_for("", has_specials(position)).name)
            if not (unlike := why_not_a_board(position)):
                taken.append(lattice.box)
            refusal = unlike and f"{grid_name(lattice)} does not look like match-3 ({unlike})"
            candidates.append(Candidate(lattice, position, kinds, refusal))
    return sorted(candidates, key=lambda candidate: candidate.refusal is not None)


def has_specials(position: Position) -> bool:
    return bool(position.specials or position.cells(CUBE))


def why_not_a_board(position: Position) -> str | None:
    """A board is a few kinds, well mixed, with hardly a line of three."""
    counts, cells = Counter("".join(position.rows)), position.width * position.height
    if counts.pop(UNKNOWN, 0) > 0.4 * cells:
        return "too few of its cells hold a gem at rest"
    common = sum(count > 1 for count in counts.values())
    if common < FEWEST_KINDS or len(counts) > _MOST_KINDS_SEEN:
        return f"it has {len(counts)} kinds of thing in it"
    if max(counts.values()) > 0.45 * cells or len(position.lines()) > 0.25 * cells:
        return "its kinds are not mixed"
    return None
