"""The speed bonus, and the Blazing Speed that it leads to."""

from gridsight.match3.rules import Rules


class SpeedMeter:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._chain = self._meter = 0
        self._swapped_at = self._blazing_until = -float("inf")

    def swap(self, now: float) -> int:
        """Gives the bonus. Swaps at the top bonus fill a meter, and a full one starts a blaze."""
        rules, top = self._rules, len(self._rules.speed_points) - 1
        if now - self._swapped_at > rules.speed_seconds:
            self._chain = self._meter = 0
        self._meter += self._chain > top and not self.blazing(now)
        if rules.blazing_moves and self._meter == rules.blazing_moves:
            self._meter, self._blazing_until = 0, now + rules.blazing_seconds
        self._chain, self._swapped_at = self._chain + 1, now
        return rules.speed_points[min(self._chain - 1, top)]

    def take_back(self) -> None:
        """Uncounts a swap that did not take."""
        self._chain, self._meter = max(self._chain - 1, 0), max(self._meter - 1, 0)

    def blazing(self, now: float) -> bool:
        return now < self._blazing_until

    def may_be_blazing(self, now: float) -> bool:
        """Says whether a blaze may be on, allowing for a count of swaps that is a few out."""
        nearly_full = 0 < self._rules.blazing_moves <= self._meter + 2
        return nearly_full or self.blazing(now - 1.0)
