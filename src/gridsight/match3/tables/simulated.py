"""A seeded game with a simulated clock."""

from gridsight.core.player import Move
from gridsight.core.table import Observation, Result
from gridsight.match3.levels import Level
from gridsight.match3.position import Position
from gridsight.match3.rules import Rules
from gridsight.match3.rules.speed import SpeedMeter
from gridsight.match3.search.boards import lay_out, place_of, position_in
from gridsight.match3.search.clearing import Outcome
from gridsight.match3.search.efforts import EFFORTS
from gridsight.match3.search.engine import new_engine, side_of
from gridsight.match3.search.entries import best_swap, deal, make_swap, set_off_specials

_LONGEST_HURRAH = 20
_DEALS_PER_GAME = 2**16


class SimulatedTable:
    def __init__(self, rules: Rules, level: Level, seed: int, number: int) -> None:
        self._rules, self._seed, self._number = rules, seed, number - 1
        self._engine = new_engine(rules, EFFORTS["fast"])
        self._level = level
        self.restart()

    def restart(self) -> None:
        self._number += 1
        self._points = self._deals = 0
        self._clock, self._speed = 0.0, SpeedMeter(self._rules)
        self._over, self._engine.multiplier = False, 1
        self._engine.moves_left = self._rules.moves
        lay_out(self._engine, self._level)
        self._side = side_of(self._engine)
        self._deal()

    def observe(self) -> Observation[Position]:
        position = position_in(self._engine, self._rules.name)
        return Observation(position, Result.FINISHED if self._over else None)

    def perform(self, move: Move) -> bool:
        engine, rules = self._engine, self._rules
        engine.blazing = self._speed.blazing(self._clock)
        self._points += self._speed.swap(self._clock) * int(engine.multiplier)
        outcome = make_swap(engine, self._side, *place_of((move.cells[0], move.cells[1])), True)
        self._count(outcome)
        self._clock += rules.swap_seconds + rules.step_seconds * outcome.steps
        best_swap(engine, self._side, 0, False)
        dead = not engine.swaps.count
        self._over = self._clock >= rules.seconds or (dead and rules.dead_board_ends)
        if rules.moves:
            engine.moves_left -= 1
            self._over = self._over or not engine.moves_left
        if self._over and rules.last_hurrah:
            self._last_hurrah()
        elif dead and not self._over:
            self._deal()
        return True

    def score(self) -> int:
        return self._points

    def picture(self) -> None:
        return None

    preview = picture

    def _deal(self) -> None:
        deal(self._engine, self._side, self._seed, self._number * _DEALS_PER_GAME + self._deals)
        self._deals += 1

    def _count(self, outcome: Outcome) -> None:
        self._points += outcome.points
        self._engine.multiplier = outcome.multiplier

    def _last_hurrah(self) -> None:
        self._engine.blazing = False
        for _ in range(_LONGEST_HURRAH):
            self._count(set_off_specials(self._engine, self._side))
