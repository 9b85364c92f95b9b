"""Why a move was made, as data. It is stored as such, and put into words only to be shown."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from gridsight.core.geometry import Cell, cell_name

Cells = tuple[Cell, ...]
Fact = bool | int | float | str | tuple[int, ...] | None
Wording = Mapping[str, Callable[..., str]]
"""For each rule, a function that takes a reason's cells and facts by name and gives a sentence."""


@dataclass(frozen=True)
class Reason:
    """One sentence's worth of explanation."""

    rule: str
    cells: Mapping[str, Cell | Cells] = field(default_factory=dict, hash=False)
    """The cells that it speaks of, by their part in it."""
    facts: Mapping[str, Fact] = field(default_factory=dict, hash=False)


Reasons = tuple[Reason, ...]


def quoted(text: str, cells: Cells = ()) -> Reason:
    """Wraps a sentence that has no data behind it, such as one from an old history."""
    return Reason("quoted", {"named": cells}, {"text": text})


def chosen_by(player: str) -> Reason:
    return Reason("users-player", facts={"player": player})


def chosen_by_model(cell: Cell, passed_over: Cell, risk: float, words: str) -> Reason:
    return Reason(
        "model", {"cell": cell, "passed_over": passed_over}, {"risk": risk, "words": words}
    )


def cells_in(reasons: Iterable[Reason]) -> list[Cell]:
    """Gives every cell that the reasons speak of, once."""
    found: list[Cell] = []
    for reason in reasons:
        for value in reason.cells.values():
            match value:
                case (int(x), int(y)):
                    found.append((x, y))
                case _:
                    found += [each for each in value if isinstance(each, tuple)]
    return list(dict.fromkeys(found))


def in_words(reasons: Iterable[Reason], wording: Wording) -> str:
    """Joins the reasons' sentences. A rule that this release does not know is only named."""
    sentences = []
    for reason in reasons:
        word = wording.get(reason.rule) or _SHARED.get(reason.rule)
        sentences.append(word(**reason.cells, **reason.facts) if word else f"({reason.rule})")
    return " ".join(sentences)


def _model(cell: Cell, passed_over: Cell, risk: float, words: str) -> str:
    choice = f"{cell_name(cell)} ({risk:.0%} risk) over {cell_name(passed_over)}"
    return f"The model chose {choice}: {words}"


_SHARED: Wording = {
    "quoted": lambda named, text: text,
    "users-player": lambda player: f"{player} chose it.",
    "model": _model,
}
