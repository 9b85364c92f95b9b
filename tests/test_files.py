"""Positions and boards as people type, save and exchange them."""

import json
import random
from collections import Counter

import pytest

from gridsight import BadInput
from gridsight.core.files import File
from gridsight.minesweeper import Position
from gridsight.minesweeper.formats import parse_any
from gridsight.minesweeper.solver.kernels.dealing import deal_layout
from tests.support import oracle
from tests.support.fuzzing import edited, rarer_outcome

ROWS = ("001F.", "0023.", "001F.", "0012.")
CLEAN = "\n".join(ROWS)


def parse(text, name="grid.txt"):
    return parse_any(File(name, text.encode() if isinstance(text, str) else text)).position


def joined(separator, rows=ROWS):
    return "\n".join(separator.join(row) for row in rows)


def labelled(separator, columns, rows, corner=""):
    body = [[label, *row] for label, row in zip(rows, ROWS, strict=True)]
    return joined(separator, [[corner, *columns], *body])


LAYOUTS = {
    "clean": CLEAN,
    **{f"between {s!r}": joined(s) for s in (" ", "  ", ",", ", ", "\t", ";", "|", " | ")},
    **{f"hidden as {s}": CLEAN.replace(".", s) for s in "#_-HhUxX□"},
    **{f"flag as {s}": CLEAN.replace("F", s) for s in "fP!🚩"},
    "blank lines": "\n\n" + CLEAN.replace("\n", "\n\n") + "\n \n",
    "indented": "\n".join(f"   {row}  " for row in ROWS),
    "title": f"My game from Tuesday\n\n{CLEAN}\nAny ideas?",
    "comment": f"# stuck here\n{CLEAN}",
    "fenced": f"```text\n{CLEAN}\n```",
    "quoted": joined(",", [[f'"{sign}"' for sign in row] for row in ROWS]),
    "padded by a spreadsheet": "sep=;\n;;;;;;\n" + joined(";", [["", *row, ""] for row in ROWS]),
    "headers from 0": labelled(" ", "01234", "0123", " "),
    "headers from 1": labelled(",", "12345", "1234"),
    "lettered columns": labelled("\t", "ABCDE", "1234"),
    "named corner": labelled(",", "abcde", "4321", "y"),
    "column header only": "01234\n" + CLEAN,
    "row labels only": "\n".join(f"{y + 1}: {row}" for y, row in enumerate(ROWS)),
    "compact with headers": "  01234\n" + "\n".join(f"{y} {row}" for y, row in enumerate(ROWS)),
    "markdown": "| | a | b | c | d | e |\n|---|---|---|---|---|---|\n"
    + "\n".join(f"| {y + 1} | {' | '.join(row)} |" for y, row in enumerate(ROWS)),
    "boxed": "+-----+\n" + "\n".join(f"|{row}|" for row in ROWS) + "\n+-----+",
    "json": json.dumps({"rows": ROWS}, indent=2),
}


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


def test_a_heic_picture_is_named(cli, tmp_path):
    (tmp_path / "a.heic").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99))
    for command in ("read", "solve"):
        run = cli(command, "a.heic")
        assert (run.status, "HEIC" in run.err) == (2, True)


def test_the_answer_to_an_array_says_what_size_was_read(cli):
    [answer] = cli("solve", "-", "--json", stdin="[[1, 10, 1, 11],\n [1, 1, 1, 12]]").json
    assert (answer["width"], answer["height"], answer["mines"]) == (4, 2, [[1, 0]])


def test_a_mine_file():
    board = parse_any(File("a.mine", b"4x2x2\r\n1FHH\r\n1IHH\r\nMSG: game 7\r\n"))
    assert (board.position, board.layout) == (Position(["1F..", "1..."], 2), None)
    with pytest.raises(BadInput, match="first line says"):
        parse("4x3x2\n1FHH\n1IHH")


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


def test_no_bytes_crash_the_parsers():
    shared = ["4x2x2\n1FHH\n1IHH", "[[1, -1],\n [1, 1]]", "||1||||*||\n||1|| 1", ",,\n0,1,\n,,"]
    shared += ["rows: 1\ncolumns: 2\nmines: 1\n[real]\n1*\n[view]\n1U", "| | |\n|-|-|\n|1|-|"]
    samples = [text.encode() for text in (*LAYOUTS.values(), *shared)]
    pieces = [bytes([byte]) for byte in b'01.x,| \n\t:"{[\x00\xff']
    assert rarer_outcome(parse, edited(samples, pieces), 2500) > 100


@pytest.mark.long
def test_every_layout_that_fits_is_dealt_equally_often():
    position, rng = Position(["1...", ".2..", "...."], 3), random.Random(0)
    possible = set(map(frozenset, oracle.layouts(position)))
    dealt = Counter(deal_layout(position, rng) for _ in range(100 * len(possible)))
    assert set(dealt) == possible
    assert 60 < min(dealt.values()) <= max(dealt.values()) < 140


def test_the_simulator_plays_a_board_file_and_a_position(cli, tmp_path):
    (tmp_path / "easy.mbf").write_bytes(bytes([5, 4, 0, 1, 4, 3]))
    (tmp_path / "cruel.mbf").write_bytes(bytes([5, 4, 0, 1, 0, 0]))
    (tmp_path / "coin.mine").write_text("2x2x1\n1H\n1H\n")

    def results(*arguments):
        return [
            game["result"]
            for game in cli("play", "minesweeper", "--json", "--board", *arguments).json
        ]

    assert (results("easy.mbf"), results("cruel.mbf")) == (["won"], ["lost"])
    assert set(results("coin.mine", "--games", 20, "--seed", 1)) == {"won", "lost"}
    assert cli("solve", "cruel.mbf", "--json").json[0]["mines"] == []


def test_a_board_file_is_played_by_its_own_rule_for_the_first_click(cli, tmp_path):
    fresh = {"rows": ["." * 9] * 9, "mines": 10, "first_click": "opening"}
    (tmp_path / "a.json").write_text(json.dumps(fresh))
    best = cli("solve", "a.json", "--json").json[0]["best"]
    assert best != [0, 0]
    assert str(best) in cli("play", "minesweeper", "--board", "a.json").out.splitlines()[1]
