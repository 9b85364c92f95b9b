"""The verbs of Minesweeper, and the mouse button for each."""

from gridsight.core.screen import Button

OPEN, PLANT, UNMARK = "open", "flag", "unmark"
CHORD = "chord"
"""A click on a number with all its flags. The move's other cells are those that it opens."""

BUTTONS = {OPEN: Button.PRIMARY, PLANT: Button.SECONDARY, UNMARK: Button.SECONDARY}
