"""Positions and boards as people type, save and exchange them."""

import random
from collections import Counter

import pytest

from gridsight import BadInput
from gridsight.core.files import File
from gridsight.minesweeper import Position
from gridsight.minesweeper.formats import parse_any
from gridsight.minesweeper.solver.kernels.dealing import deal_layout
from harness import oracle
from harness.samples import CLEAN, LAYOUTS, ROWS, joined


def parse(text, name="grid.txt"):
    return parse_any(File(name, text.encode() if isinstance(text, str) else text)).position


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_every_way_of_saving_gives_the_same_position(layout, encoding, newline):
    assert parse(LAYOUTS[layout].replace("\n", newline).encode(encoding)) == Position(ROWS)


def test_random_positions_survive_every_separator_and_header():
    for seed in range(150):
        rng = random.Random(seed)
        width, height = rng.randint(3, 30), rng.randint(3, 16)
        position, _ = oracle.random_position(seed, width, height, 3, width * height // 2)
        rows = [list(row) for row in position.rows]
        if rng.random() < 0.5:
            first = rng.randint(0, 1)
            rows = [[str(y + first), *row] for y, row in enumerate(rows)]
            rows.insert(0, ["", *(str(x + first) for x in range(width))])
        assert parse(joined(rng.choice([" ", ",", "\t"]), rows)).rows == position.rows


@pytest.mark.parametrize("note", ["mines: 3", "3 mines", "Custom 5x4/3", "5x4x3", "Mines,3,,,"])
def test_the_total_can_stand_above_or_below(note):
    assert parse(f"{note}\n{CLEAN}").mines == parse(f"{CLEAN}\n{note}").mines == 3


def test_an_empty_field_is_whichever_the_grid_lacks():
    assert parse("1,.,.\n1,1,1\n,1,.").rows == ("1..", "111", "01.")
    assert parse("0,1,\n0,1,1").rows == ("01.", "011")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("..1#\n..1#", "both '#' and '.'"),
        ("..1x\n..2x", "'x' could mean"),
        ("..1?\n..1?", "could mean hidden, or blank"),
        ("01.,\n0,,.\n0,1,.", "not a tile"),
        ("0,,.\n0,1,.", "an empty cell"),
        ("11 1.\n1. 11", "the spaces"),
        ("01z.\n01..", "'z' at [2, 0]"),
        ("01..\nsecond game\n01..", "interrupts"),
        ("9x9/10\n01..\n01..", "the title says"),
        ("3 mines left\n01..\n01..", "not the total"),
        ("mines: 3\n01..\nmines: 4", "twice"),
        *(
            (f"{note}\n01..\n01..", "not the total")
            for note in ("3 mines to go", "I found 3 mines", "Flagged mines: 3", "1,000 mines")
        ),
        ("5x2\n01..\n01..", "the title says"),
        ("01..\n01..\n\n01..\n01..", "before line 4"),
        ("01..\n01..\n====\n01..", "before line 4"),
        ("01..\n\n01..\n01..", "before line 3"),
        ("MM1..\n111..", "'M' at [0, 0]"),
        ("0,1,flag,.\n0,1,1,.", "a mistyped row"),
        (",,NaN,\n1,1,,\n0,1,,1", "a mistyped row"),
        ("1,1,,1E+00\n0,1,,1", "'1E+00' at [3, 0]"),
        ("001..\n00lz.", "a mistyped row"),
        ("01OO\n01OO", "'O' could mean"),
        ("O.1\n.O1", "'O' is not clearly a blank"),
        ("1,,.\n1,1,.", "an empty cell is not clearly a blank"),
        ("01*\n011", "'*' could mean"),
        ("..1**\n..1**", "could mean hidden, or blank"),
        (",,,\n0,1,,\n0,1,,", "a 4×3 board, or padding"),
        ("1,.,\n1,1,\n1,1,", "a 3×3 board, or padding"),
        ("|0|1|-|\n|-|-|-|\n|-|-|-|", "line 2 could be hidden cells"),
        ("  1..\n1..", "at the start of some rows"),
        ("2x2x1\n1H\n1H\nHH", "first line says"),
        ("2x2x1\n1H\n1H\n2x2x1\n1H\n1H", "a second board"),
        ("[[0, 1, -1], [0, 1, -1]]", "-1 could mean"),
        ("[[0, 1, 13]]", "13 at [2, 0]"),
        ("[[0, 1], [0, 1]", "not well formed"),
        ("[[0, 1], 1]", "not a list of rows"),
        ("||1||||💣||||2||", "the 2 at [2, 0] does not match"),
        ("||1||||🐸||", "'🐸' among the spoilers"),
        ("rows: 1\nmines: 1\n[view]\nUU", "`columns: 9`"),
        ("rows: 2\ncolumns: 2\nmines: 1\n[view]\nUU", "not 2 rows of 2 columns"),
        ("rows: 1\ncolumns: 2\nmines: 2\n[real]\n1*", "has 1 mines, not 2"),
        ("just words", "no grid"),
        ("." * 300, "limit"),
    ],
)
def test_an_ambiguous_grid_gets_its_cause(text, cause):
    with pytest.raises(BadInput) as refusal:
        parse(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("OO1..\nOO1..\n111..", ("001..", "001..", "111..")),
        ("01**\n01**", ("01..", "01..")),
        ("000\n111\n---", ("000", "111", "...")),
        ("01-\n1X-\n---", ("01.", "1X.", "...")),
        ("abcdefgh\n11111111\n--------", ("11111111", "........")),
        ("-----\n01#\n01#\n-----", ("01.", "01.")),
        ("1 . . .\n2 . . .", ("1...", "2...")),
        ("1: . .\n2: 1 1", ("..", "11")),
        ("1x1\nxxx\nxxx", ("1.1", "...", "...")),
        ("4x3\n,,,\n0,1,,\n0,1,,", ("....", "01..", "01..")),
        ("Stuck on a 2x2 box\n01..\n01..", ("01..", "01..")),
        ("rows: 2\ncolumns: 2\nmines: 1\n[view]\n#1\n# the end\n1@", ("X1", "1*")),
    ],
)
def test_no_row_column_or_sign_is_lost(text, rows):
    assert parse(text).rows == rows


def test_the_boards_that_people_typed(shared_data):
    folder = shared_data / "cases" / "typed"
    reference = tuple((folder / "reference-7x6.txt").read_text().split())
    for name in ("O-for-zero.txt", "md-dash-hidden.md", "star-hidden.txt", "emoji-keycap.txt"):
        assert parse((folder / name).read_bytes()) == Position(reference)
    for name, size in (("sheet-empty-hidden.csv", (9, 9)), ("spoilers.txt", (6, 5))):
        position = parse((folder / name).read_bytes())
        assert (position.width, position.height) == size
    for name, cause in (("left.txt", "not the total"), ("two-boards.txt", "one board")):
        with pytest.raises(BadInput, match=cause):
            parse((folder / name).read_bytes())


def test_a_mine_file():
    board = parse_any(File("a.mine", b"4x2x2\r\n1FHH\r\n1IHH\r\nMSG: game 7\r\n"))
    assert (board.position, board.layout) == (Position(["1F..", "1..."], 2), None)
    with pytest.raises(BadInput, match="first line says"):
        parse("4x3x2\n1FHH\n1IHH")


def test_the_mines_of_a_lost_game_in_a_mine_file_are_covered_again():
    position = parse("4x2x2\n1?H?\n1111\n", "lost.mine")
    assert (position.rows, position.state) == (("1...", "1111"), "playing")


def test_hidden_mines_in_a_file_reach_the_simulator_and_not_the_solver():
    board = parse_any(File("a.mine", b"4x2x2\n1Mhh\n1hhm"))
    assert board.position.rows == ("1F..", "1...")
    assert board.layout == {(1, 0), (3, 1)}
    board = parse_any(File("a.abf", bytes([4, 3, 0, 2, 3, 0, 1, 2])))
    assert (board.position, board.layout) == (Position(["...."] * 3, 2), {(3, 0), (1, 2)})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([4, 3], "no size"),
        ([4, 3, 0, 2, 3, 0], "has 8 bytes"),
        ([4, 3, 0, 1, 4, 0], "off the board"),
        ([4, 3, 0, 2, 1, 1, 1, 1], "twice"),
    ],
)
def test_a_damaged_board_file(data, cause):
    with pytest.raises(BadInput, match=cause):
        parse(bytes(data), "a.MBF")


@pytest.mark.long
def test_every_layout_that_fits_is_dealt_equally_often():
    position, rng = Position(["1...", ".2..", "...."], 3), random.Random(0)
    possible = set(map(frozenset, oracle.layouts(position)))
    dealt = Counter(deal_layout(position, rng) for _ in range(100 * len(possible)))
    assert set(dealt) == possible
    assert 60 < min(dealt.values()) <= max(dealt.values()) < 140
