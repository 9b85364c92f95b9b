"""Match-3 positions for tests."""

from gridsight.match3.position import CUBE, LETTERS, Position, Special
from gridsight.match3.rules import rules_named


def random_position(rng, rules, width=8, height=8, kinds=7, unknown=0):
    """With no line, and with special gems if the rules have them."""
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
    """The patch at the bottom left of a board that has no swap of its own; . leaves a gem be."""
    rows = [["KCMN"[(x + 2 * y) % 4] for x in range(size)] for y in range(size)]
    for y, line in enumerate(patch, size - len(patch)):
        for x, sign in enumerate(line):
            rows[y][x] = rows[y][x] if sign == "." else sign
    return tuple(map("".join, rows))
