"""Sound input as people write it, which tests read as it is and fuzzers spoil."""

import json

from gridsight.match3 import Position, Special
from gridsight.match3.position import BOMB, COLUMN, LOCKED, ROW

SETTINGS = '# Mine\neffort = "fast"\nask-below = 0.5\n\n[minesweeper]\nlevel = "beginner"\n'


ROWS = ("001F.", "0023.", "001F.", "0012.")


CLEAN = "\n".join(ROWS)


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


SHAPED = Position(
    ("-GRB-", "RRG#Y", "BYRGP", "GP#YB", "-BYP-"),
    specials=(
        Special(0, 1, ROW),
        Special(0, 1, LOCKED),
        Special(2, 0, LOCKED),
        Special(1, 2, COLUMN),
        Special(4, 2, BOMB),
    ),
)
