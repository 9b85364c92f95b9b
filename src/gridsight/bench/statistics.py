"""Win rates, mean scores, and whether two players on the same boards really differ. All at 95%."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

_Z = 1.959964
_ODDS_NEEDED = 20
_PRIOR_GAMES = 30
"""The test's prior on who wins a split game is Beta(30, 30), which suits small differences."""


def wilson(wins: int, games: int) -> tuple[float, float]:
    if not games:
        return 0.0, 1.0
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(centre - half, 0.0), min(centre + half, 1.0)


def mean_interval(scores: Sequence[float]) -> tuple[float, float] | None:
    """By Student's t, from its Cornish-Fisher series. None for fewer than three scores."""
    if (free := len(scores) - 1) < 2:
        return None
    mean = math.fsum(scores) / len(scores)
    error = math.sqrt(math.fsum((score - mean) ** 2 for score in scores) / free / len(scores))
    half = error * (_Z + 2.3723 / free + 2.8225 / free**2 + 2.5558 / free**3 + 1.5895 / free**4)
    return mean - half, mean + half


@dataclass
class Pairing:
    """Two players' results, game by game. Only the games in which one did better tell them apart.

    The test is a mixture likelihood ratio. Between equal players it ever reaches 20 with a chance
    of at most 5%, however often it is looked at, so a comparison may stop as soon as it does.
    """

    games: int = 0
    only_first: int = 0
    only_second: int = 0
    decided_after: int | None = None
    better: int | None = None
    """0 or 1, once it is decided."""
    leads: list[int] = field(default_factory=list)
    """The first player's result less the second's, where they differ."""

    def add(self, first: Iterable[int], second: Iterable[int]) -> None:
        for one, other in zip(first, second, strict=False):
            self.games += 1
            self.leads += [one - other] * (one != other)
            self.only_first += one > other
            self.only_second += other > one
            if one != other and self.better is None and self._log_odds() >= math.log(_ODDS_NEEDED):
                self.decided_after, self.better = self.games, int(other > one)

    @property
    def difference(self) -> float:
        """The first player's win rate or mean score, less the second's."""
        return sum(self.leads) / max(self.games, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Agresti and Min's, which stays wide when few games were split."""
        games, lead = self.games + 2, self.only_first - self.only_second
        half = _Z * math.sqrt(self.only_first + self.only_second + 1 - lead**2 / games) / games
        return max(lead / games - half, -1.0), min(lead / games + half, 1.0)

    @property
    def score_interval(self) -> tuple[float, float] | None:
        return mean_interval(self.leads + [0] * (self.games - len(self.leads)))

    def _log_odds(self) -> float:
        ours, theirs = _PRIOR_GAMES + self.only_first, _PRIOR_GAMES + self.only_second
        split = self.only_first + self.only_second
        return _log_beta(ours, theirs) - _log_beta(_PRIOR_GAMES, _PRIOR_GAMES) + split * math.log(2)


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
