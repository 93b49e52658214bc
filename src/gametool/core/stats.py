"""Estimates from many games, each with its 95% interval."""

import math
from dataclasses import dataclass
from typing import NamedTuple

Z_95 = 1.959963984540054


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def proportion(successes: float, trials: float) -> Estimate:
    """A rate with Wilson's interval, which stays honest at 0% and 100%. NaN for no trials."""
    if trials <= 0:
        return Estimate(math.nan, 0.0, 1.0)
    rate = successes / trials
    pull = Z_95**2 / trials
    centre = (rate + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return Estimate(rate, max(0.0, min(rate, centre - reach)), min(1.0, max(rate, centre + reach)))


@dataclass
class Tally:
    """The running mean and variance of any number of values, by Welford's method."""

    count: int = 0
    _mean: float = 0.0
    _squares: float = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        step = value - self._mean
        self._mean += step / self.count
        self._squares += step * (value - self._mean)

    @property
    def mean(self) -> float:
        return self._mean if self.count else math.nan

    @property
    def variance(self) -> float:
        """The sample variance, or NaN for fewer than two values."""
        return self._squares / (self.count - 1) if self.count > 1 else math.nan

    @property
    def standard_error(self) -> float:
        return math.sqrt(self.variance / self.count) if self.count else math.nan

    def estimate(self) -> Estimate:
        reach = Z_95 * self.standard_error
        return Estimate(self.mean, self.mean - reach, self.mean + reach)
