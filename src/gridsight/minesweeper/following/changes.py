"""Explains what has changed on a board by what was done to it.

A cell that has not changed keeps its sign. What a right click draws is a flag. What a click or a
zero opens is a number. One mark on many cells that nothing opened is the mines.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from gridsight.core.screen import Image
from gridsight.minesweeper.following.digits import ANOTHER_PICTURE, Numeral, with_numerals
from gridsight.minesweeper.following.lessons import Lessons
from gridsight.minesweeper.position import (
    BLUNDER,
    COVERED,
    DIGITS,
    FLAG,
    HIDDEN,
    MINE,
    QUESTION,
    Position,
)
from gridsight.minesweeper.sight.masks import Mask, beside, cells_of, joined_to, mask_of
from gridsight.minesweeper.sight.naming import EMPTY, SURE, Namer, Signs, among
from gridsight.minesweeper.sight.tile_classes import NOT_A_TILE, PRINTED_ZERO, START, TILE_CLASSES
from gridsight.vision.features import TILE_SIDE, Floats
from gridsight.vision.lattice import Lattice
from gridsight.vision.motion import differ, differ_all_round, shapes

_PLAINLY_A_MINE, _BEYOND_DOUBT = 0.97, 0.995
_MOST_LIKENED, _SHARE_OF_NUMBERS = 60, 0.1
_FEW = 3
"""Fewer strange tiles than this may be a pointer or a tool tip; more are something on the board."""
_SAME_GLYPH, _SAME_MARK, _RIM = 0.93, 0.85, 3
_ANY_NUMBER = 0.02
"""The chance of each number that is added for a tile which the network is unsure of."""

_CLASSES_BY_LOOK = {
    **{digit: digit for digit in DIGITS[1:]},
    "0": PRINTED_ZERO,
    EMPTY: "0" + HIDDEN + START,
    FLAG: FLAG,
    QUESTION: QUESTION,
    MINE: MINE + BLUNDER,
}
_LOOKS = np.array(list(_CLASSES_BY_LOOK))
_SHARES = np.array(
    [[each in classes for classes in _CLASSES_BY_LOOK.values()] for each in TILE_CLASSES],
    np.float32,
)


@dataclass(frozen=True)
class Before:
    """The board as it was last read, and what has been done to it since."""

    position: Position
    """Its doubtful cells are open, and their numbers unknown."""
    tiles: Image
    opening: Mask
    marking: Mask
    risked: Mask
    """The opened cell that may have held a mine."""
    pressed_again: bool = False
    """Whether the clicks were repeated, so that a tile which looks pressed is truly open."""


def signs_of(position: Position) -> Signs:
    return np.array([list(row) for row in position.rows])


class Changes:
    def __init__(
        self, before: Before, frame: Image, lattice: Lattice, namer: Namer, lessons: Lessons
    ) -> None:
        position = before.position
        self._before, self._signs = before, signs_of(position)
        self.tiles = lattice.tiles(frame, TILE_SIDE)
        shape = self._signs.shape
        self._unread = mask_of(position.doubtful, position.width, position.height)
        self._changed = differ(self.tiles, before.tiles).reshape(shape) | self._unread
        kept = (~self._changed & among(self._signs, DIGITS)).ravel()
        lessons.learn(self.tiles[kept], self._signs.ravel()[kept])
        self._chances, self._clusters = namer.board_chances(frame, lattice, self.tiles)
        shares = self._chances @ _SHARES
        named = np.where(shares.max(axis=2) >= SURE, _LOOKS[shares.argmax(axis=2)], NOT_A_TILE)
        recalled = lessons.recall(self.tiles).reshape(shape)
        self._looks = np.where(recalled == "", named, recalled)
        self._liken_to_lessons(lessons, recalled == "")
        self._mine_chance = np.where(self._looks == MINE, shares[..., -1], 0)
        self._is_plain = (recalled != "") | (shares.max(axis=2) > _BEYOND_DOUBT)
        # A large picture may spill over its cell's edge, which makes its neighbours look strange.
        now, then = (tiles[:, _RIM:-_RIM, _RIM:-_RIM] for tiles in (self.tiles, before.tiles))
        spilled_on = ~differ(now, then).reshape(shape) & ~among(
            self._looks, DIGITS + EMPTY + HIDDEN
        )
        self._changed &= ~spilled_on | self._unread
        flattened = differ_all_round(self.tiles, before.tiles).reshape(shape)
        self._changed |= flattened & among(self._looks, "0" + EMPTY)
        # A cell that opened unnoticed is found out when it is clicked.
        self._changed |= before.opening & ~among(self._looks, HIDDEN + EMPTY)
        self._numbered = among(self._signs, DIGITS) & ~self._unread
        self._new = self._changed & ~self._numbered & (self._looks != HIDDEN)
        """The cells that were covered or unread, and now show something."""
        self._still_covered = among(self._signs, COVERED) & ~self._new
        self._marked = self._new & before.marking & ~before.opening

    def _liken_to_lessons(self, lessons: Lessons, unseen: Mask) -> None:
        """Names the tiles that are no digits to the network by the learned tiles most like them."""
        strange = unseen & among(self._looks, NOT_A_TILE + MINE + FLAG + QUESTION)
        for label in np.unique(self._clusters[strange])[:_MOST_LIKENED]:
            cells = strange & (self._clusters == label)
            if sign := lessons.resemble(self.tiles[cells.ravel()][0]):
                self._looks[cells] = sign

    @cached_property
    def _spoiled(self) -> Mask:
        """Gives the numbers that can no longer be seen."""
        same = (self._looks == self._signs) | ((self._looks == EMPTY) & (self._signs == "0"))
        return self._changed & self._numbered & ~same

    @cached_property
    def _may_be_zero(self) -> Mask:
        """Gives the blanks, and any strange picture that never lies beside a covered cell."""
        new, front = self._new & ~self._marked, beside(self._still_covered)
        zeros = among(self._looks, "0" + EMPTY)
        for alike in self._likenesses(new & ~among(self._looks, DIGITS + EMPTY), _SAME_MARK):
            alike = alike & new & ~among(self._looks, DIGITS)
            if not (alike & front).any() and (alike.sum() > 1 or self._before.opening[alike].any()):
                zeros |= alike
        return new & zeros

    @cached_property
    def _caused(self) -> Mask:
        """Gives the new cells that a click, or a run of zeros from one, can have opened."""
        old_zeros, clicked = self._numbered & (self._signs == "0"), self._before.opening
        zeros = joined_to(old_zeros | clicked, old_zeros | self._may_be_zero)
        return self._new & ~self._marked & (clicked | self._unread | beside(zeros))

    @cached_property
    def _strays(self) -> Mask:
        """Gives the covered cells that show something other than a number for no cause of ours."""
        return self._new & ~self._marked & ~self._caused & ~among(self._looks, DIGITS)

    @cached_property
    def _shown_mines(self) -> Mask:
        """Gives the cells with a mark that has appeared here and there, as mines do at the end."""
        named = self._new & (self._looks == MINE)
        shown = named if _is_scattered(named & self._strays, least=2) else np.zeros_like(named)
        for alike in self._likenesses(self._strays, _SAME_MARK):
            if not (alike & self._numbered).any() and _is_scattered(alike & self._strays, _FEW):
                shown = shown | (alike & self._new & ~(among(self._looks, DIGITS) & self._is_plain))
        return shown

    def _likenesses(self, cells: Mask, threshold: float) -> Iterator[Mask]:
        """Yields, for each glyph among those cells, all the board's cells that bear it."""
        glyphs, left = shapes(self.tiles), cells.copy()
        while left.any():
            first = int(np.flatnonzero(left)[0])
            same_glyph = (glyphs @ glyphs[first] > threshold).reshape(left.shape)
            yield (alike := same_glyph | (self._clusters == self._clusters.flat[first]))
            left &= ~alike

    @property
    def shows_mines(self) -> bool:
        return bool((self._shown_mines & (self._looks == MINE)).any())

    @property
    def shows_marks(self) -> bool:
        """Says whether covered cells have been marked by the game, with mines or anything else."""
        return bool(self._shown_mines.any())

    @property
    def shows_an_end(self) -> bool:
        """Says whether the game has marked covered cells by itself, or has hidden the numbers."""
        marks = self._strays & (self._looks != EMPTY)
        return self.hides_numbers or self.shows_marks or bool(marks.sum() > 1)

    @property
    def is_all_marked(self) -> bool:
        """Says whether the game has marked every cell that is not open, as it may on a win."""
        return self.shows_marks and not (self._still_covered & (self._signs == HIDDEN)).any()

    @property
    def uncovered_everything(self) -> bool:
        """Says whether numbers have appeared on nearly all the covered cells, as on some losses."""
        covered, numbers = among(self._signs, COVERED), among(self._looks, DIGITS[1:])
        uncaused = (self._new & numbers & ~self._caused).sum()
        # A flood whose tiles cannot be read is as large, but has few numbers in it.
        many = uncaused > _SHARE_OF_NUMBERS * self._new.sum()
        return bool(self._new[covered].mean() > 0.6 and many and not self.hides_numbers)

    @property
    def wiped_the_numbers(self) -> bool:
        return bool(self._spoiled.sum() > self._numbered[self._signs != "0"].sum() / 2)

    @property
    def hides_numbers(self) -> bool:
        """Says whether numbers that were read are hidden now, or show something else."""
        replaced = self._spoiled & among(self._looks, DIGITS + HIDDEN)
        return bool(self._spoiled.sum() >= _FEW or replaced.any())

    @property
    def hit_a_mine(self) -> bool:
        """Says whether a cell that we opened shows a mine."""
        opened, risked = (
            cells & self._new for cells in (self._before.opening, self._before.risked)
        )
        among_others = self._shown_mines | ((self._looks == MINE) & self.shows_marks)
        plain = (self._mine_chance > _PLAINLY_A_MINE) & (not self.hides_numbers)
        flooded = self._may_be_zero & beside(self._caused & ~self._before.opening)
        plain &= ~(flooded & self._still_covered.any())
        return bool((opened & among_others).any() or (risked & plain).any())

    @property
    def risk_is_unread(self) -> bool:
        """Says whether the cell that was risked has changed, and into no number that is known."""
        return bool((self._before.risked & self._new & ~among(self._looks, DIGITS)).any())

    def position(self, at_rest: bool) -> Position | None:
        """Gives the position that explains the changes, or None if something hides the board."""
        strange = self._strays & ~self._shown_mines & ~among(self._looks, EMPTY + FLAG + QUESTION)
        if self.hides_numbers or strange.sum() >= _FEW:
            return None
        ours, the_games = self._zeros()
        with_all = the_games.any() and self._position_with(ours | the_games, at_rest, False)
        return with_all or self._position_with(ours, at_rest, at_rest)

    def _position_with(self, zeros: Mask, at_rest: bool, doubt_digits: bool) -> Position | None:
        signs = self._with_marks()
        numbers = self._new & ~self._marked & among(self._looks, DIGITS[1:])
        unfamiliar = self._caused & ~self._shown_mines & ~among(self._looks, DIGITS + EMPTY)
        unfamiliar &= signs != FLAG
        if unfamiliar.any() and not at_rest:
            return None
        signs[self._unread], signs[zeros], signs[numbers] = HIDDEN, "0", self._looks[numbers]
        # Until the game is seen to go on, the picture on a risked cell may be its mine.
        unproved = unfamiliar & self._before.risked & ~beside(self._caused & ~self._before.opening)
        signs[unproved] = "1"
        rows = tuple(map("".join, signs))
        known = replace(self._before.position, rows=rows, doubtful=cells_of(unproved))
        if not known.count(DIGITS[1:] + COVERED):
            return None
        numerals = self._numerals(unfamiliar & ~unproved, among(signs, DIGITS) & ~unproved, signs)
        if (position := with_numerals(known, numerals)) or not doubt_digits:
            return position
        # A digit in an odd font may be misnamed, and then only the rules can say.
        odd = numbers & self._caused & ~self._is_plain
        return with_numerals(known, numerals + self._numerals(odd, self._numbered, signs))

    def _with_marks(self) -> Signs:
        signs, looks = self._signs.copy(), self._looks
        covered = among(self._signs, COVERED)
        by_others = self._new & ~self._caused & among(looks, FLAG + QUESTION)
        signs[by_others] = looks[by_others]
        signs[self._marked & (self._signs == HIDDEN)] = FLAG
        # A mark that was clicked again has become a question mark, or has gone.
        cycled = self._marked & (self._signs != HIDDEN)
        signs[cycled] = np.where(looks[cycled] == EMPTY, HIDDEN, QUESTION)
        signs[covered & self._changed & (looks == HIDDEN)] = HIDDEN
        return signs

    def _zeros(self) -> tuple[Mask, Mask]:
        """Gives the new zeros that we opened, and those of an area that someone else may have.

        A blank that opened nothing around it may be only a pressed tile.
        """
        new = self._new & ~self._marked & ~self._shown_mines
        blanks, clicked = new & (self._looks == EMPTY), self._before.opening
        leaking = joined_to(beside(self._still_covered), blanks)
        spread = joined_to(beside(self._caused & ~clicked), blanks)
        ours = self._caused & (~leaking | spread | self._before.pressed_again)
        others = new & among(self._looks, DIGITS[1:]) & ~self._caused
        the_games = ~leaking & joined_to(beside(others), blanks)
        return (blanks & ours) | (new & (self._looks == "0")), blanks & the_games & ~ours

    def _numerals(self, cells: Mask, known: Mask, signs: Signs) -> list[Numeral]:
        """Groups those cells by their glyph. `known` are the cells whose numbers can be trusted."""
        numerals, left = [], cells
        for alike in self._likenesses(cells, _SAME_GLYPH):
            members, left = left & alike, left & ~alike
            chances = self._number_chances(members)
            odds = ANOTHER_PICTURE if members.sum() > 1 else 10 * ANOTHER_PICTURE
            for sign in set(signs[known].tolist()) - set(signs[known & alike].tolist()):
                chances[int(sign)] *= odds
            numerals.append(Numeral(cells_of(members), chances))
        return numerals

    def _number_chances(self, cells: Mask) -> Floats:
        shown = self._chances[cells].mean(axis=0)
        chances = shown[:9] + _ANY_NUMBER
        chances[0] += shown[TILE_CLASSES.index(PRINTED_ZERO)]
        return np.asarray(chances, np.float32)


def _is_scattered(cells: Mask, least: int) -> bool:
    """Says whether the cells lie in many small groups, unlike those under a banner."""
    groups = cv2.connectedComponents(cells.astype(np.uint8), connectivity=4)[0] - 1
    return bool(groups >= max(least, cells.sum() / 4))
