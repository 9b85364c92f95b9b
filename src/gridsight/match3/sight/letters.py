"""Names each kind of gem by the letter of its colour."""

import colorsys

from gridsight.match3.position import COLOUR_NAMES, LETTERS
from gridsight.vision.features import Floats

_HUES = {"R": 355, "O": 28, "Y": 55, "G": 120, "C": 180, "B": 212, "P": 292}


def letters_for(colours: list[Floats]) -> str:
    """Letters the kinds: the surest matches of colour first, and the rest with spare letters."""
    costs = sorted(
        (_unlikeness(colour, letter), index, letter)
        for index, colour in enumerate(colours)
        for letter in COLOUR_NAMES
    )
    chosen: dict[int, str] = {}
    for cost, index, letter in costs:
        if cost < 50 and index not in chosen and letter not in chosen.values():
            chosen[index] = letter
    spare = iter(LETTERS[len(COLOUR_NAMES) :])
    return "".join(chosen.get(index) or next(spare) for index in range(len(colours)))


def _unlikeness(colour: Floats, letter: str) -> float:
    """Measures how unlike two colours are, roughly in degrees of hue."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(colour[::-1] / 255).tolist())
    if letter in "WK":
        return (
            160 * saturation * value
            + 80 * max(0.55 - value if letter == "W" else value - 0.3, 0)
            + 5
        )
    # Cyan is not one of the usual letters, so blue takes it if it can.
    return (
        abs((360 * hue - _HUES[letter] + 180) % 360 - 180)
        + 35 * (letter == "C")
        + 300 * max(0.25 - saturation, 0)
    )
