"""Boards and answers in colour, for people. The signs alone carry the meaning too."""

from rich.text import Text

from gridsight.core.geometry import Cell, cell_name
from gridsight.core.reasons import in_words
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.position import FLAG, Position
from gridsight.minesweeper.solver.answer import Answer
from gridsight.minesweeper.solver.explanations.wording import WORDING

_STYLES = {
    "0": "dim", "1": "bright_blue", "2": "green", "3": "bright_red", "4": "magenta",
    "5": "yellow", "6": "cyan", "7": "bold", "8": "bold", "F": "bold red", "*": "bold",
    "X": "bold white on red",
}  # fmt: skip
_BEST = ("@", "bold black on bright_yellow")
_SAFE = ("+", "bold black on green")
_MINE = ("!", "bold white on red")
_DOUBTFUL = ("~", "reverse")

Marks = dict[Cell, tuple[str, str]]


def show_position(position: Position) -> Text:
    heading = Text(f"Minesweeper, {position}, {position.state}\n")
    legend = _legend([(_DOUBTFUL, "could not be read")] if position.doubtful else [])
    start = f"\nThe game marks {cell_name(position.start)} to start on." if position.start else ""
    return heading + _board(position, {}) + legend + Text(start)


def show_answer(position: Position, answer: Answer, options: Options) -> Text:
    marks: Marks = {}
    if options.probabilities:
        for y, row in enumerate(answer.p):
            marks |= {
                (x, y): (whole_percent(p), "italic") for x, p in enumerate(row) if p is not None
            }
    marks |= dict.fromkeys(answer.safe, _SAFE) | dict.fromkeys(answer.mines, _MINE)
    if answer.best:
        marks[answer.best] = _BEST
    keys = [
        (_BEST, "best move"),
        (_SAFE, "safe"),
        (_MINE, "mine"),
        (("9%", "italic"), "its chance"),
    ]
    text = Text(f"Minesweeper, {position}\n") + _board(position, marks)
    text += _legend(keys[: 4 if options.probabilities else 3])
    text += Text("\n") + show_hint(position, answer)
    sentences = [in_words([step.reason], WORDING) for step in answer.steps]
    if not all(sentence in answer.reason for sentence in sentences):
        text.append("\nIn full:", "bold")
        text.append("".join(f"\n{place:>3}. {each}" for place, each in enumerate(sentences, 1)))
    return text


def show_hint(position: Position, answer: Answer) -> Text:
    move = f"Open {cell_name(answer.best)} ({answer.strategy}). " if answer.best else ""
    text = Text.assemble((move, "bold"), answer.reason)
    if wrong := [cell_name(cell) for cell in answer.safe if position[cell] == FLAG]:
        text.append(f"\nWrong flags: {', '.join(wrong)}.")
    return text


def whole_percent(chance: float) -> str:
    """Writes the chance of a cell that is not proved, so never as 0% or 100%."""
    return f"{min(max(round(100 * chance), 1), 99)}%"


def _board(position: Position, marks: Marks) -> Text:
    marks = marks | dict.fromkeys(position.doubtful, _DOUBTFUL)
    width = 1 + max([1, *(len(sign) for sign, _ in marks.values())])
    margin = len(str(position.height - 1)) + 1
    text = Text()
    # Column numbers run downwards, so that an expert board fits 80 columns.
    places = len(str(position.width - 1))
    for place in range(places):
        digits = (f"{x:>{places}}"[place].rjust(width) for x in range(position.width))
        text.append(" " * margin + "".join(digits) + "\n", "dim")
    for y, row in enumerate(position.rows):
        text.append(f"{y} ".rjust(margin), "dim")
        for x, sign in enumerate(row):
            shown, style = marks.get((x, y), (sign, _STYLES.get(sign, "")))
            text.append(" " * (width - len(shown))).append(shown, style)
        text.append("\n" if y < position.height - 1 else "")
    return text


def _legend(keys: list[tuple[tuple[str, str], str]]) -> Text:
    entries = [Text.assemble(mark, f" {meaning}") for mark, meaning in keys]
    return Text("\n") + Text("   ").join(entries) if entries else Text()
