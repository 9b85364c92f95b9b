"""The pieces that sentences about a board are made of."""

from collections.abc import Sequence

from gridsight.core.geometry import Cell, cell_name
from gridsight.core.reasons import Cells

_LONGEST_LIST = 8


def percent(chance: float, places: int = 1) -> str:
    """Writes a chance, and never rounds a doubt away to 0% or 100%."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{100 * chance:.{places}f}".removesuffix(".0") + "%"


def listed(items: Sequence[str]) -> str:
    if len(items) > _LONGEST_LIST:
        items = [*items[: _LONGEST_LIST - 1], f"{len(items) - _LONGEST_LIST + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or f'{noun}s'}"


def cell_list(cells: Cells) -> str:
    return listed([cell_name(cell) for cell in cells])


def number_at(cell: Cell, digit: int) -> str:
    return f"the {digit} at {cell_name(cell)}"


def number_list(cells: Cells, digits: Sequence[int]) -> str:
    return listed(list(map(number_at, cells, digits)))
