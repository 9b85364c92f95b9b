"""A seeded game with a simulated clock."""

from typing import Any

from gridsight.core.compiled.structs import Array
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
from gridsight.match3.search.state import Engine

_LONGEST_HURRAH = 20
_DEALS_PER_GAME = 2**16


class SimulatedTable:
    def __init__(self, rules: Rules, level: Level, seed: int, number: int) -> None:
        self._rules, self._level = rules, level
        self._engine = new_engine(rules, EFFORTS["fast"])
        self.start(seed, number)

    def __getstate__(self) -> dict[str, Any]:
        """Keeps only the engine's memory, since a copied address would lead to the original."""
        return vars(self) | {"_engine": self._engine.memory}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _engine=Engine(state["_engine"].copy()))

    def restart(self) -> None:
        self.start(self._seed, self._number + 1)

    def start(self, seed: int, number: int) -> None:
        self._seed, self._number = seed, number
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

    @property
    def engine(self) -> Engine:
        return self._engine

    @property
    def is_over(self) -> bool:
        return self._over

    @property
    def share_left(self) -> float:
        """Gives the share of the game's moves, or else of its time, that is still to come."""
        if self._rules.moves:
            return self._engine.moves_left / self._rules.moves
        return max(1 - self._clock / self._rules.seconds, 0.0)

    def legal_swaps(self) -> Array:
        """Gives a row for each, as `swap` takes it. The next move overwrites them."""
        swaps = self._engine.swaps
        return swaps.places[: swaps.count]

    def perform(self, move: Move) -> bool:
        self.swap(*place_of((move.cells[0], move.cells[1])))
        return True

    def swap(self, x: int, y: int, downwards: int) -> None:
        engine, rules = self._engine, self._rules
        engine.blazing = self._speed.blazing(self._clock)
        self._points += self._speed.swap(self._clock) * int(engine.multiplier)
        outcome = make_swap(engine, self._side, x, y, downwards, True)
        self._count(outcome)
        self._clock += rules.swap_seconds + rules.step_seconds * outcome.steps
        self._list_swaps()
        dead = not engine.swaps.count
        self._over = self._clock >= rules.seconds or (dead and rules.dead_board_ends)
        if rules.moves:
            engine.moves_left -= 1
            self._over = self._over or not engine.moves_left
        if self._over and rules.last_hurrah:
            self._last_hurrah()
        elif dead and not self._over:
            self._deal()

    def score(self) -> int:
        return self._points

    def picture(self) -> None:
        return None

    preview = picture

    def _deal(self) -> None:
        deal(self._engine, self._side, self._seed, self._number * _DEALS_PER_GAME + self._deals)
        self._deals += 1
        self._list_swaps()

    def _list_swaps(self) -> None:
        best_swap(self._engine, self._side, 0, False)

    def _count(self, outcome: Outcome) -> None:
        self._points += outcome.points
        self._engine.multiplier = outcome.multiplier

    def _last_hurrah(self) -> None:
        self._engine.blazing = False
        for _ in range(_LONGEST_HURRAH):
            self._count(set_off_specials(self._engine, self._side))
        self._list_swaps()
