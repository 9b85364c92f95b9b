"""Games by the solver, with mistakes planted in them, as records for `review`."""

import random

from gridsight.minesweeper import Position, solve
from gridsight.minesweeper.levels import LEVELS
from gridsight.minesweeper.position import neighbours

KINDS = ("needless-guess", "worse-guess", "blunder")
_FAR_LESS_SAFE = 0.62


class PlantedGame:
    """Its `record` is what was played, its `faults` what was planted, its `views` what was seen."""

    def __init__(self, seed, level="expert", kinds=KINDS):
        self._random, self._wanted = random.Random(seed), list(kinds)
        self._size = width, height, total = LEVELS[level]
        cells = [(x, y) for y in range(height) for x in range(width)]
        self._mines = set(self._random.sample(cells[1:], total))
        self._rows = [["."] * width for _ in range(height)]
        self.record = {"width": width, "height": height, "layout": list(map(list, self._mines))}
        self.record["moves"], self.faults, self.views = [], [], [self._position()]
        self._open((0, 0))
        while self.views[-1].state == "playing":
            self._play_on()

    def _position(self):
        return Position(list(map("".join, self._rows)), self._size.mines)

    def _play_on(self):
        answer = solve(self.views[-1])
        for kind in self._wanted:
            if cell := self._mistake(kind, answer):
                self._wanted.remove(kind)
                self.faults.append((len(self.record["moves"]), list(cell), kind))
                return self._open(cell)
        for x, y in answer.safe or [answer.best]:
            if self._rows[y][x] == ".":
                self._open((x, y))
        return None

    def _mistake(self, kind, answer):
        """A planted guess is a lucky one, so that the game goes on to the next mistake."""
        lucky = {
            (x, y): p
            for y, row in enumerate(answer.p)
            for x, p in enumerate(row)
            if p and (x, y) not in self._mines
        }
        if kind == "blunder":
            return (
                self._random.random() < 0.02 and answer.mines and self._random.choice(answer.mines)
            )
        if kind == "needless-guess":
            is_due = answer.safe and lucky and self._random.random() < 0.1
            return is_due and self._random.choice(list(lucky))
        riskiest = max(lucky, key=lucky.get, default=None)
        is_forced = riskiest and not answer.safe
        return is_forced and 1 - lucky[riskiest] < _FAR_LESS_SAFE * answer.confidence and riskiest

    def _open(self, first):
        moves, waiting = self.record["moves"], [first]
        moves.append({"action": "open", "cell": list(first), "t": len(moves) / 2})
        for x, y in waiting:
            if self._rows[y][x] == ".":
                around = neighbours((x, y), *self._size[:2])
                count = len(self._mines.intersection(around))
                self._rows[y][x] = "X" if (x, y) in self._mines else str(count)
                waiting += around if self._rows[y][x] == "0" else []
        self.views.append(self._position())
