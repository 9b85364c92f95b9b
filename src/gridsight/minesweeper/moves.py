"""The verbs of Minesweeper, and the mouse button for each."""

from gridsight.core.screen import Button

OPEN, PLANT, UNMARK = "open", "flag", "unmark"

BUTTONS = {OPEN: Button.PRIMARY, PLANT: Button.SECONDARY, UNMARK: Button.SECONDARY}
