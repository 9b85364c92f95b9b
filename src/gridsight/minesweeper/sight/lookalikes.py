"""Tells Minesweeper from the other grids whose tiles can be read as a possible position."""

from dataclasses import dataclass

import numpy as np

from gridsight.core.screen import Image
from gridsight.minesweeper.levels import standard_total
from gridsight.minesweeper.position import BLUNDER, DIGITS, HIDDEN, MINE, Position
from gridsight.minesweeper.sight.labelling import Chances
from gridsight.minesweeper.sight.masks import Mask, mask_of, neighbour_counts
from gridsight.minesweeper.sight.tile_classes import TILE_CLASSES
from gridsight.vision.images import cropped
from gridsight.vision.lattice import Lattice

_MOST_DOUBT = 0.1
_MOST_DOUBT_ONCE_LOST = 0.2
"""Explosions are drawn in every style."""
_SAME_COLOUR = 14
_CHESSBOARD = 45
"""Neighbours that differ by this much are a chessboard's squares, not a faint checker."""


@dataclass(frozen=True)
class Evidence:
    image: Image
    lattice: Lattice
    tiles: Image
    chances: Chances
    position: Position
    vouched_for: bool
    """By a taught profile, or a total that the person gave."""
    counted: bool
    """A mine counter was read. Other puzzles count their moves in the same way."""

    def cells(self, signs: str) -> Mask:
        position = self.position
        cells = [cell for cell in position.cells(signs) if cell not in position.doubtful]
        return mask_of(cells, position.width, position.height)

    @property
    def colours(self) -> np.ndarray:
        """Each tile's background."""
        inner = self.tiles[:, 3:-3:2, 3:-3:2].reshape(
            self.lattice.rows, self.lattice.columns, -1, 3
        )
        return np.median(inner, axis=2)


def why_not_minesweeper(evidence: Evidence) -> str | None:
    position, hidden = evidence.position, evidence.cells(HIDDEN)
    most_doubt = _MOST_DOUBT_ONCE_LOST if position.state == "lost" else _MOST_DOUBT
    if len(position.doubtful) > most_doubt * position.width * position.height:
        return f"{len(position.doubtful)} of its tiles could not be named"
    if position.state == "lost" and not _mines_match_numbers(evidence):
        return "its mines do not match its numbers"
    if evidence.vouched_for or position.count("0"):
        return None
    if not _all_alike(evidence.colours, hidden):
        return "its hidden tiles differ from one another"
    if evidence.counted or _is_raised(evidence.chances[hidden]):
        return None
    numbered = evidence.cells(DIGITS)
    if numbered.any() and hidden.any():
        open_colour, hidden_colour = (
            np.median(evidence.colours[m], axis=0) for m in (numbered, hidden)
        )
        same = np.abs(open_colour - hidden_colour).max() < _SAME_COLOUR / 2
        return "its numbers stand on hidden tiles" if same else None
    if not hidden.all():
        return "it has marks but no numbers, and no mine counter"
    return "it is bare ruled lines, with no mine counter" if _is_ruled_paper(evidence) else None


def is_washed_out(evidence: Evidence) -> bool:
    """Some games end by washing out the numbers, which leaves more than one look of hidden tile."""
    lost = evidence.position.state == "lost"
    return not lost and not _all_alike(evidence.colours, evidence.cells(HIDDEN))


def _mines_match_numbers(evidence: Evidence) -> bool:
    mines, numbered = evidence.cells(MINE), evidence.cells(DIGITS)
    values = np.array([int(evidence.position[x, y]) for y, x in np.argwhere(numbered)])
    met = (neighbour_counts(mines)[numbered] <= values) & (
        values <= neighbour_counts(~numbered)[numbered]
    )
    return bool(met.sum() >= 0.85 * len(met) and evidence.cells(MINE + BLUNDER).mean() < 0.45)


def _all_alike(colours: np.ndarray, hidden: Mask) -> bool:
    """Diagonal neighbours match even on a checker or a gradient."""
    diagonal = np.abs(colours[1:, 1:] - colours[:-1, :-1]).max(axis=2)[
        hidden[1:, 1:] & hidden[:-1, :-1]
    ]
    sideways = np.abs(np.diff(colours, axis=1)).max(axis=2)[hidden[:, 1:] & hidden[:, :-1]]
    unlike = (diagonal > _SAME_COLOUR).sum() + (sideways > _CHESSBOARD).sum()
    return bool(unlike <= 4 + 0.03 * len(diagonal))


def _is_raised(chances: Chances) -> bool:
    """The network can tell a bevelled tile for a hidden one by itself."""
    return len(chances) > 0 and bool(np.median(chances[:, TILE_CLASSES.index(HIDDEN)]) > 0.8)


def _is_ruled_paper(evidence: Evidence) -> bool:
    lattice, colour = evidence.lattice, np.median(evidence.colours, axis=(0, 1))
    typical = np.median(evidence.tiles, axis=0)
    darker = (colour - typical).mean(axis=2) > _SAME_COLOUR
    if not 0 < darker.mean() < 0.3:
        return False
    around = cropped(evidence.image, lattice.box.grown(round(lattice.pitch / 2)))
    beyond = np.median(np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]]), axis=0)
    on_the_page = np.abs(beyond - colour).max() < _SAME_COLOUR / 2
    return bool(on_the_page or not standard_total(lattice.columns, lattice.rows))
