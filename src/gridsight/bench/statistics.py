"""Win rates, mean scores, and whether two players on the same boards really differ. All at 95%."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

_Z = 1.959964
_ODDS_NEEDED = 20
_PRIOR_GAMES = 30
"""The width of the mixture, in split games. A larger one suits smaller differences."""


def wilson(wins: int, games: int) -> tuple[float, float]:
    if not games:
        return 0.0, 1.0
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(centre - half, 0.0), min(centre + half, 1.0)


def mean_interval(scores: Sequence[float]) -> tuple[float, float] | None:
    """Gives Student's interval, by the Cornish-Fisher series, or None for under three scores."""
    if (free := len(scores) - 1) < 2:
        return None
    mean = math.fsum(scores) / len(scores)
    error = math.sqrt(math.fsum((score - mean) ** 2 for score in scores) / free / len(scores))
    half = error * (_Z + 2.3723 / free + 2.8225 / free**2 + 2.5558 / free**3 + 1.5895 / free**4)
    return mean - half, mean + half


@dataclass
class Pairing:
    """Two players' results on the same boards, and whether one of them is better.

    The interval is Robbins' normal-mixture confidence sequence on the differences, so it may be
    looked at after every game. The verdict is only whether that interval leaves out zero.
    """

    games: int = 0
    only_first: int = 0
    only_second: int = 0
    decided_after: int | None = None
    """The game since which the verdict has stood."""
    _lead: int = 0
    _squares: int = 0

    def add(self, first: Iterable[int], second: Iterable[int]) -> None:
        """Takes in the next games' results, for as long as both players have one."""
        for one, other in zip(first, second, strict=False):
            self.games += 1
            if one != other:
                self.only_first += one > other
                self.only_second += other > one
                self._lead += one - other
                self._squares += (one - other) ** 2
                decided = self.better is not None
                self.decided_after = (self.decided_after or self.games) if decided else None

    @property
    def better(self) -> int | None:
        """Gives 0 for the first player, 1 for the second, or None while it is not decided."""
        return int(self._lead < 0) if abs(self._lead) > self._margin() else None

    @property
    def difference(self) -> float:
        """Gives the first player's win rate or mean score, less the second's."""
        return self._lead / max(self.games, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Gives the bounds of `difference`."""
        half = self._margin() / max(self.games, 1)
        return self.difference - half, self.difference + half

    def _margin(self) -> float:
        """Gives the total lead that equal players ever pass with a chance of at most 5%."""
        split = self.only_first + self.only_second
        variance = self._squares / split if split else 1.0
        weight = split + _PRIOR_GAMES
        return math.sqrt(variance * weight * math.log(weight / _PRIOR_GAMES * _ODDS_NEEDED**2))
