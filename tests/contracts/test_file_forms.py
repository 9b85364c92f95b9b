"""Random games, written in each form that is accepted, are read back as the same board."""

import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridsight import BadInput
from gridsight.core.files import File
from gridsight.minesweeper.formats import parse_any
from gridsight.minesweeper.position import neighbours
from harness.fuzzing import REPEATABLE, for_examples

KEYS = {digit: f"{digit}\ufe0f\u20e3" for digit in "012345678"}
EMOJI = KEYS | {".": "⬜", "F": "🚩", "*": "💣"}
WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
NAMES = {str(n): f":{word}:" for n, word in enumerate(WORDS)}
NAMES |= {".": ":white_large_square:", "F": ":triangular_flag_on_post:", "*": ":bomb:"}
CODES = {".": 10, "F": 11, "*": -1} | {digit: int(digit) for digit in "012345678"}


class Game:
    """It has had a few clicks, whose blanks have flooded as they do in play."""

    def __init__(self, seed):
        self.seed = seed
        self.rng = rng = random.Random(seed)
        sizes = [(9, 9), (30, 16), *[(rng.randint(2, 14), rng.randint(2, 12))] * 8]
        self.width, self.height = width, height = rng.choice(sizes)
        cells = [(x, y) for y in range(height) for x in range(width)]
        self.mines = set(rng.sample(cells, len(cells) // rng.randint(5, 9) + 1))
        around = {cell: neighbours(cell, width, height) for cell in cells}
        real = {c: "*" if c in self.mines else str(len(self.mines & {*around[c]})) for c in cells}
        view = {cell: "F" for cell in sorted(self.mines)[1:] if rng.random() < 0.2}
        waiting = rng.sample(sorted({*cells} - self.mines), rng.randint(0, 3))
        while waiting:
            if (cell := waiting.pop()) not in view:
                view[cell] = real[cell]
                waiting += around[cell] * (real[cell] == "0")
        self.real, self.rows = (
            tuple("".join(signs.get((x, y), ".") for x in range(width)) for y in range(height))
            for signs in (real, view)
        )

    def __repr__(self):
        return f"Game({self.seed})"

    def read(self, text):
        text = text.replace("\n", self.rng.choice(["\n", "\r\n"]))
        return parse_any(File("", text.encode(self.rng.choice(["utf-8", "utf-8-sig", "utf-16"]))))


GAMES = st.integers(0, 2**32).map(Game)


def cells_of(rows, signs):
    return [[signs.get(sign, sign) for sign in row] for row in rows]


def joined(rows, between):
    return "\n".join(between.join(row) for row in rows)


def with_headers(rows, letters):
    names = [*"abcdefghijklmnopqrstuvwxyz", "aa", "ab", "ac", "ad"] if letters else range(30)
    top = ["", *map(str, names[: len(rows[0])])]
    return [top, *([str(y + letters), *row] for y, row in enumerate(rows))]


def markdown(rows, rule):
    top, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([top, "|" + f"{rule}|" * len(rows[0]), *body])


def boxed(rows):
    rule = "+" + "---+" * len(rows[0])
    return "\n".join([rule, *(f"| {' | '.join(row)} |\n{rule}" for row in rows)])


def padded(rows):
    empty = [""] * (len(rows[0]) + 3)
    return joined([empty, *(["", *row, "", ""] for row in rows), empty], ",")


SIGNS = {
    **{f"{sign} hidden": {".": sign} for sign in ".#_-~HUx*□"},
    "O blank": {"0": "O"},
    "emoji": EMOJI,
    "emoji names": NAMES,
    "empty hidden": {".": ""},
    "empty blank": {"0": ""},
}
SPACED = {
    "compact": lambda rows: joined(rows, ""),
    "spaces": lambda rows: joined(rows, " "),
    "titled": lambda rows: f"My game\n\n```\n{joined(rows, '')}\n```\nAny ideas?",
    "double spaced": lambda rows: joined(rows, "").replace("\n", "\n\n"),
    "labelled": lambda rows: "\n".join(f"{y}: {''.join(row)}" for y, row in enumerate(rows)),
    "spaced headers": lambda rows: joined(with_headers(rows, letters=False), " "),
}
DELIMITED = {
    "commas": lambda rows: joined(rows, ","),
    "tabs": lambda rows: joined(rows, "\t"),
    "quoted": lambda rows: joined([[f'"{cell}"' for cell in row] for row in rows], ";"),
    "sized": lambda rows: f"{len(rows[0])}x{len(rows)}\n{joined(rows, ',')}",
    "numbered": lambda rows: joined(with_headers(rows, letters=False), ","),
    "lettered": lambda rows: joined(with_headers(rows, letters=True), "\t"),
    "markdown": lambda rows: markdown(with_headers(rows, letters=True), ":-:"),
    "headless markdown": lambda rows: markdown([[""] * len(rows[0]), *rows], "-"),
    "boxed": boxed,
    "padded": padded,
}
FORMS = [(signs, form) for signs in SIGNS for form in SPACED if "empty" not in signs]
FORMS += [(signs, form) for signs in SIGNS for form in DELIMITED]
# With empty cells, padding makes just the text of a larger board.
FORMS = [(signs, form) for signs, form in FORMS if not ("empty" in signs and form == "padded")]


def fair_refusals(game, signs, form):
    """Gives the causes for which this text does not settle the board."""
    used, causes = "".join(game.rows), []
    if signs == "* hidden":
        causes.append("'*' could mean")
    if signs == "empty hidden" and "0" not in used:
        causes.append("an empty cell could be")
    bounded = form in ("sized", "numbered", "lettered", "markdown")
    bounded |= (game.width, game.height) in ((9, 9), (30, 16))
    if ("empty" in signs and not bounded) or (form == "padded" and "0" not in used):
        causes.append("or padding")
    return causes


@pytest.mark.parametrize(("signs", "form"), FORMS)
def test_a_typed_grid_is_the_same_board_or_says_what_is_unclear(signs, form):
    outcomes = Counter()

    def check(game):
        text = (SPACED | DELIMITED)[form](cells_of(game.rows, SIGNS[signs]))
        try:
            rows = game.read(text).position.rows
        except BadInput as refusal:
            causes = fair_refusals(game, signs, form)
            assert any(cause in str(refusal) for cause in causes), (text, refusal)
        else:
            assert rows == game.rows, text
            outcomes["read"] += 1

    # Many of those with empty cells are unclear, so they get more games.
    for_examples(GAMES, 120 if "empty" in signs else 20, check)
    assert outcomes["read"] >= 5


def board_text(game, signs, *grids):
    head = "# MINESWEEPER-BOARD v0.1\n# Render: ascii\n\nauthor: a: b\n"
    head += f"rows: {game.height}\ncolumns: {game.width}\nmines: {len(game.mines)}\n"
    rows = {"real": game.real, "view": game.rows}
    return head + "".join(f"\n[{g}]\n{joined(cells_of(rows[g], signs), '')}\n" for g in grids)


@settings(REPEATABLE, max_examples=120)
@given(GAMES)
def test_the_formats_of_other_programs(game):
    total, fresh = len(game.mines), ("." * game.width,) * game.height
    mine = f"{game.width}x{game.height}x{total}\n" + "\n".join(game.rows).replace(".", "H")
    for text, *expected in [
        (mine, game.rows, total, None),
        (board_text(game, {".": "U"}, "real", "view"), game.rows, total, game.mines),
        (board_text(game, EMOJI, "real", "view"), game.rows, total, game.mines),
        (board_text(game, {".": "U"}, "view"), game.rows, total, None),
        (board_text(game, {}, "real"), fresh, total, game.mines),
        (json.dumps(cells_of(game.rows, CODES)), game.rows, None, None),
        (json.dumps(cells_of(game.real, CODES), indent=1), fresh, total, game.mines),
    ]:
        board = game.read(text)
        assert [board.position.rows, board.position.mines, board.layout] == expected, text


@pytest.mark.parametrize("cover", ["||{}||", "|| {} || ", ">!{}!< "])
@pytest.mark.parametrize("signs", [EMOJI, NAMES], ids=["emoji", "names"])
@settings(REPEATABLE, max_examples=40)
@given(game=GAMES)
def test_spoilers_hide_their_cells_from_the_solver(cover, signs, game):
    rows = [
        [(cover if s in ".F" else "{}").format(signs[r]) for s, r in zip(*pair, strict=True)]
        for pair in zip(game.rows, game.real, strict=True)
    ]
    board = game.read(f"Try this one\n{joined(rows, '')}")
    assert board.position.rows == tuple(row.replace("F", ".") for row in game.rows)
    assert (board.position.mines, board.layout) == (len(game.mines), game.mines)
