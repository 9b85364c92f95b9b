"""A reviewed game, and the figures that follow from its turns."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from gridsight.core.errors import BadInput
from gridsight.minesweeper.coach.bbbv import bbbv_parts, bbbv_solved
from gridsight.minesweeper.coach.chances import chances_to_win
from gridsight.minesweeper.coach.field import Field
from gridsight.minesweeper.coach.judging import NEEDLESS_GUESS, Kind, Turn, judge
from gridsight.minesweeper.coach.record import Record
from gridsight.minesweeper.position import BLUNDER, Position
from gridsight.minesweeper.solver.valuing.values import Value

_EVEN_POINTS, _GUESSES_PLOTTED = 10, 8


@dataclass(frozen=True)
class Judged:
    record: Record
    turns: Sequence[Turn]
    end: Position
    result: str
    wins: Mapping[int, Value]
    """The chance to win, by the number of moves made."""

    @property
    def clicks(self) -> int | None:
        return None if self.record.seen == "the end" else len(self.turns) + self.record.stray_clicks

    @property
    def seconds(self) -> float | None:
        times = [turn.click.t for turn in self.turns if turn.click.t is not None]
        if self.record.seconds is None and times:
            return times[-1] - times[0]
        return self.record.seconds

    @cached_property
    def bbbv(self) -> tuple[int, int] | None:
        """Gives the board's 3BV, and how much of it these clicks solved."""
        if self.record.layout is None:
            return None
        parts = bbbv_parts(self.record.solution)
        given = 0 if self.record.seen == "the end" else bbbv_solved(parts, self.record.start)
        return len(parts), bbbv_solved(parts, self.end) - given

    @property
    def efficiency(self) -> float | None:
        return self.bbbv[1] / self.clicks if self.bbbv and self.clicks else None

    @property
    def bbbv_per_second(self) -> float | None:
        return self.bbbv[1] / self.seconds if self.bbbv and self.seconds else None

    @property
    def guesses(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.kind is Kind.GUESS]

    @property
    def fatal(self) -> Turn | None:
        last = self.turns[-1] if self.turns else None
        return last if last and BLUNDER in (last.changes or {}).values() else None

    @property
    def verdict(self) -> str:
        if self.result == "won":
            return "lucky-win" if any(turn.fault for turn in self.turns) else "clean-win"
        if self.fatal:
            return "bad-play" if self.fatal.fault else "bad-luck"
        return "unknown"

    def risk(self, forced: bool | None = None) -> float:
        """Gives the chance of hitting a mine in the forced guesses, in the others, or in all."""

        def was_forced(turn: Turn) -> bool:
            return turn.risk < 1 and not (turn.fault and turn.fault.kind == NEEDLESS_GUESS)

        return 1 - math.prod(1 - t.risk for t in self.guesses if forced in (None, was_forced(t)))

    def pauses(self) -> dict[int, float]:
        """Gives the seconds before each move that follows another with a time."""
        times = [turn.click.t for turn in self.turns]
        pairs = enumerate(pairwise(times), 1)
        return {
            move: now - then for move, (then, now) in pairs if then is not None and now is not None
        }

    def time_spent(self) -> dict[Kind, float]:
        spent: defaultdict[Kind, float] = defaultdict(float)
        for move, seconds in self.pauses().items():
            spent[self.turns[move].kind] += seconds
        return dict(spent)

    def patterns(self) -> tuple[Counter[str], Counter[str]]:
        """Counts the patterns that were found, and those that were missed. Each counts once."""
        found, missed = set[tuple[str, object]](), set[tuple[str, object]]()
        for turn in self.turns:
            named = {(step.pattern, step.numbers) for step in turn.steps if step.pattern}
            (missed if turn.fault else found).update(named)
        return Counter(name for name, _ in found - missed), Counter(name for name, _ in missed)

    def position_before(self, move: int) -> Position:
        if not 0 <= move <= len(self.turns):
            raise BadInput(f"there is no move {move}; give one from 0 to {len(self.turns)}")
        return _positions_before(self.record, [move])[move]


def judged(record: Record, effort: str, with_curve: bool) -> Judged:
    turns, field = judge(record, effort)
    result, wins = field.result or record.result or "stopped", {}
    if with_curve:
        playing = _positions_before(record, _moves_to_plot(turns, bool(field.result)))
        wins = chances_to_win(playing, effort)
        wins |= {len(turns): Value(float(result == "won"))} if result != "stopped" else {}
    return Judged(record, turns, field.position(), result, wins)


def _moves_to_plot(turns: Sequence[Turn], is_over: bool) -> list[int]:
    """Gives moves spread over the game, and those on either side of its riskiest guesses."""
    guesses = [move for move, turn in enumerate(turns) if turn.kind is Kind.GUESS]
    riskiest = sorted(guesses, key=lambda move: -turns[move].risk)[:_GUESSES_PLOTTED]
    moves = {len(turns) * part // _EVEN_POINTS for part in range(_EVEN_POINTS + 1)}
    moves.update(riskiest, (move + 1 for move in riskiest))
    return sorted(moves - {len(turns)} if is_over else moves)


def _positions_before(record: Record, moves: Sequence[int]) -> dict[int, Position]:
    field, found = Field(record.start, record.solution), {}
    for move in range(max(moves, default=-1) + 1):
        if move:
            field.apply(record.clicks[move - 1])
        if move in moves:
            found[move] = field.position()
    return found
