"""Boards and answers in colour, for people. The signs alone carry the meaning too."""

from rich.text import Text

from gridsight.core.geometry import Cell, cell_name
from gridsight.match3.answer import Answer
from gridsight.match3.options import Options
from gridsight.match3.position import (
    BLOCKER,
    BOMB,
    COLUMN,
    FLAME,
    HOLE,
    LOCKED,
    MULTIPLIER,
    ROW,
    STAR,
    Position,
    Swap,
)

MARKS = {FLAME: "^", STAR: "*", MULTIPLIER: "x", ROW: "=", COLUMN: "|", BOMB: "@", LOCKED: "!"}

_WALL_NAMES = {HOLE: "hole", BLOCKER: "blocker"}
_STYLES = {
    "R": "bright_red", "O": "dark_orange", "Y": "bright_yellow", "G": "green", "B": "dodger_blue1",
    "P": "magenta", "W": "bold", "C": "cyan", "H": "reverse", "?": "dim", "-": "dim",
}  # fmt: skip


def marks_of(position: Position, values: bool = False) -> dict[Cell, str]:
    """Gives the marks of each cell's specials, of which a locked gem may have two."""
    marks: dict[Cell, str] = {}
    for x, y, kind, value in position.specials:
        if kind in MARKS:
            shown = str(value) if values and value and kind == MULTIPLIER else ""
            marks[x, y] = marks.get((x, y), "") + MARKS[kind] + shown
    return marks


def show_position(position: Position, swap: Swap | None = None) -> Text:
    marks = marks_of(position)
    text = Text(f"Match-3, {position}\n")
    text.append("   " + "".join(f"{x:^4}" for x in range(position.width)), "dim")
    for y, row in enumerate(position.rows):
        text.append(f"\n{y:>2} ", "dim")
        for x, sign in enumerate(row):
            gem, style = sign + marks.get((x, y), ""), _STYLES.get(sign, "")
            chosen = (x, y) in (swap or ())
            text.append(
                f"[{gem}]".ljust(4) if chosen else f" {gem:<3}",
                f"{style} bold" if chosen else style,
            )
    legend = [f"{mark} {kind}" for kind, mark in MARKS.items() if mark in "".join(marks.values())]
    legend += [f"{sign} {name}" for sign, name in _WALL_NAMES.items() if position.cells(sign)]
    if legend:
        text.append("\n" + "   ".join(legend))
    return text


def show_answer(position: Position, answer: Answer, options: Options) -> Text:
    return show_position(position, answer.best) + Text("\n") + show_hint(position, answer)


def show_hint(position: Position, answer: Answer) -> Text:
    move = (
        f"Swap {' with '.join(map(cell_name, answer.best))} ({answer.strategy}). "
        if answer.best
        else ""
    )
    return Text.assemble((move, "bold"), answer.reason)
