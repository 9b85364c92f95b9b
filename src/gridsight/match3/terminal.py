"""Boards and answers in colour, for people. The signs alone carry the meaning too."""

from rich.text import Text

from gridsight.core.geometry import cell_name
from gridsight.match3.answer import Answer
from gridsight.match3.position import FLAME, MULTIPLIER, STAR, Position, Swap

MARKS = {FLAME: "^", STAR: "*", MULTIPLIER: "x"}

_STYLES = {
    "R": "bright_red", "O": "dark_orange", "Y": "bright_yellow", "G": "green", "B": "dodger_blue1",
    "P": "magenta", "W": "bold", "C": "cyan", "H": "reverse", "?": "dim",
}  # fmt: skip


def show_position(position: Position, swap: Swap | None = None) -> Text:
    marks = {gem[:2]: MARKS[gem.kind] for gem in position.specials if gem.kind in MARKS}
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
    if legend := [f"{mark} {kind}" for kind, mark in MARKS.items() if mark in marks.values()]:
        text.append("\n" + "   ".join(legend))
    return text


def show_answer(position: Position, answer: Answer) -> Text:
    return show_position(position, answer.best) + Text("\n") + show_hint(answer)


def show_hint(answer: Answer) -> Text:
    move = (
        f"Swap {' with '.join(map(cell_name, answer.best))} ({answer.strategy}). "
        if answer.best
        else ""
    )
    return Text.assemble((move, "bold"), answer.reason)
