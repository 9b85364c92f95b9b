"""Match-3 positions and pictures for tests."""

import cv2
import numpy as np

from gridsight.match3.position import CUBE, LETTERS, Position, Special
from gridsight.match3.rules import rules_named
from gridsight.match3.search.boards import place_of, position_in, put
from gridsight.match3.search.efforts import EFFORTS
from gridsight.match3.search.engine import new_engine, side_of
from gridsight.match3.search.entries import make_swap
from harness.twin import twin_of


def random_position(rng, rules, width=8, height=8, kinds=7, unknown=0):
    """Gives a position with no line, and with special gems if the rules have them."""
    rows = [[""] * width for _ in range(height)]
    for y in range(height):
        for x in range(width):
            pairs = (rows[y][max(x - 2, 0) : x], [row[x] for row in rows[max(y - 2, 0) : y]])
            rows[y][x] = rng.choice([k for k in LETTERS[:kinds] if [k, k] not in pairs])
    cells = rng.sample([(x, y) for x in range(width) for y in range(height)], 12)
    specials = []
    for x, y in cells[:unknown]:
        rows[y][x] = "?"
    for x, y in cells[unknown : unknown + rng.randint(0, 8) * rules_named(rules).specials]:
        if kind := rng.choice(["flame", "flame", "star", "multiplier", None]):
            specials.append(Special(x, y, kind))
        else:
            rows[y][x] = CUBE
    multiplier = rng.randint(1, 8) if rules_named(rules).specials else 1
    return Position(tuple(map("".join, rows)), rules, tuple(specials), multiplier)


def backdrop(*patch, size=8):
    """Puts a patch at the bottom left of a board with no swap. A `.` keeps the gem under it."""
    rows = [["KCMN"[(x + 2 * y) % 4] for x in range(size)] for y in range(size)]
    for y, line in enumerate(patch, size - len(patch)):
        for x, sign in enumerate(line):
            rows[y][x] = rows[y][x] if sign == "." else sign
    return tuple(map("".join, rows))


_GEMS = {
    "R": ((40, 40, 225), 4), "O": ((30, 140, 250), 6), "Y": ((50, 225, 245), 3),
    "G": ((70, 190, 50), 8), "B": ((240, 130, 40), 5), "P": ((210, 60, 190), 7),
    "W": ((235, 235, 235), 24),
}  # fmt: skip


def draw_gems(rows, side=48, gems=_GEMS):
    """Polygons on a dark ground with no lines, in a margin of half a cell."""
    image = np.full(((len(rows) + 1) * side, (len(rows[0]) + 1) * side, 3), (60, 35, 30), np.uint8)
    for y, row in enumerate(rows, 1):
        for x, sign in enumerate(row, 1):
            if sign in gems:
                colour, corners = gems[sign]
                angles = (np.arange(corners) + 0.5) * 2 * np.pi / corners
                rim = np.column_stack([np.sin(angles), np.cos(angles)]) * side
                for size, shade in ((0.44, 0.7), (0.33, 1)):
                    points = (rim * size + (x * side, y * side)).round().astype(np.int32)
                    cv2.fillPoly(image, [points], [shade * part for part in colour], cv2.LINE_AA)
    return image


def same_gems(one, other):
    """Says whether two lists of rows differ only in the letters that the kinds have."""
    pairs = set(zip("".join(one), "".join(other), strict=True))
    kept = all((a in "?H" or b in "?H") <= (a == b) for a, b in pairs)
    return kept and len(pairs) == len(dict(pairs)) == len({b for _, b in pairs})


class Reckless:
    """A user's player."""

    def choose(self, position):
        def swaps_left(swap):
            twin = twin_of(position)
            twin.play(swap)
            return len(twin.legal_swaps())

        return min(twin_of(position).legal_swaps(), key=swaps_left)


def played(position, swap, dice=None, blazing=False):
    """Makes a swap in the kernels, and gives the position after it and its outcome."""
    engine = new_engine(rules_named(position.rules), EFFORTS["fast"])
    put(engine, position)
    engine.dice.state, engine.blazing, engine.kinds = dice or 0, blazing, len(position.kinds)
    outcome = make_swap(engine, side_of(engine), *place_of(swap), dice is not None)
    return position_in(engine, position.rules, position.kinds), outcome
