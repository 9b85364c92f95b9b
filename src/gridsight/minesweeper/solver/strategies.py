"""The layers that can decide a move, and the arguments that can prove a cell."""

NO_MOVE, SINGLE_CELL, GROUPS, COUNTING, FIRST_CLICK = range(5)
GUESS, LOOK_AHEAD, FIFTY_FIFTY, END_GAME, BOOK = range(5, 10)

STRATEGIES = (
    *("none", "single-cell", "constraints", "probability", "first-click"),
    *("guess", "look-ahead", "fifty-fifty", "end-game", "book"),
)
"""Each layer's name. Those from GUESS on may hit a mine."""

BY_NUMBER, BY_PAIR, BY_TOTAL, BY_COUNTING = 1, 2, 3, 4
