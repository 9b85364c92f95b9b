"""Match-3 grids as people type and save them."""

import pytest

from gridsight import BadInput
from gridsight.core.files import File
from gridsight.match3.formats import position_from_file
from harness.samples import joined

ROWS = ("GRBY", "RG?R", "-YP#")


def parse(text):
    return position_from_file(File("gems.txt", text.encode()))


@pytest.mark.parametrize(
    "text",
    [
        *(joined(between, ROWS) for between in ("", " ", ",", ", ", ";", "\t", " | ")),
        joined("", ROWS).lower().replace("\n", "\n\n"),
        "\n".join(f"{row[:2]} {row[2:]}" for row in ROWS),
        ",\n".join(f'"{row}"' for row in ROWS),
        f"```text\n{joined('', ROWS)}\n```",
        "sep=;\n;;;;;\n" + joined(";", [["", *row, ""] for row in ROWS]),
    ],
)
def test_every_layout_gives_the_same_board(text):
    assert parse(text).rows == ROWS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("G,R,B,Remarks\nR,G,R,checked", "'REMARKS' in line 1"),
        (",G,R,B\nR,G,B,", "line 1 has an empty cell"),
        ("G,,R,B\nR,,G,B", "line 1 has an empty cell"),
        ("a,b,c,d\nG,R,B,Y\nR,G,R,R", "the columns' letters"),
        ("GRB\nRGR\n\nGRB\nRGR", "a gap before line 4"),
        ("GRB\nRG", "even them up"),
        (",,\n", "empty"),
    ],
)
def test_what_would_change_the_board_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse(text)
