"""Turns of phrase that the solver's reasons share."""

from collections.abc import Sequence

_LONGEST_LIST = 8


def percent(chance: float, places: int = 1) -> str:
    """Never rounds a doubt away to 0% or 100%."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{100 * chance:.{places}f}".removesuffix(".0") + "%"


def listed(items: Sequence[str]) -> str:
    if len(items) > _LONGEST_LIST:
        items = [*items[: _LONGEST_LIST - 1], f"{len(items) - _LONGEST_LIST + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]
