"""Wald's sequential test: play until the pairs show whether one agent is better than another."""

import math
from dataclasses import dataclass
from enum import StrEnum

from gametool.core.errors import InputError
from gametool.dots.analysis.elo import expected_score
from gametool.dots.analysis.pairs import PAIR_SCORES, Pairs

MAX_ELO = 1000
UNSEEN = 1e-3  # the count given to a score that no pair has had, so that it stays possible
BISECTIONS = 40


class Verdict(StrEnum):
    BETTER = "better"
    NOT_BETTER = "not better"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Sprt:
    """Is the first agent's lead `elo1` or `elo0`? `alpha` and `beta` are the chances of erring."""

    elo0: float
    elo1: float
    alpha: float
    beta: float

    def __post_init__(self) -> None:
        if not -MAX_ELO <= self.elo0 < self.elo1 <= MAX_ELO:
            hint = f"Give leads within {MAX_ELO} of zero, such as --elo0 0 --elo1 20."
            raise InputError("--elo0 must be below --elo1", hint=hint)
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise InputError("--alpha and --beta must lie between 0 and 0.5", hint="0.05 is usual.")

    @property
    def lower(self) -> float:
        return math.log(self.beta / (1 - self.alpha))

    @property
    def upper(self) -> float:
        return math.log((1 - self.beta) / self.alpha)

    def llr(self, pairs: Pairs) -> float:
        """The log-likelihood ratio of the two leads, each with its likeliest spread of scores."""
        counts = [count or UNSEEN for count in pairs.counts]
        likelihood_1 = _log_likelihood(counts, expected_score(self.elo1))
        return likelihood_1 - _log_likelihood(counts, expected_score(self.elo0))

    def verdict(self, pairs: Pairs) -> Verdict:
        llr = self.llr(pairs)
        if llr >= self.upper:
            return Verdict.BETTER
        return Verdict.NOT_BETTER if llr <= self.lower else Verdict.UNDECIDED


def _log_likelihood(counts: list[float], mean: float) -> float:
    """That of the likeliest distribution with this `mean`, less that of the likeliest of all.

    It divides each score's observed share by 1 + tilt * (score - mean), for the one tilt that
    brings the mean to `mean`.
    """
    offsets = [(count, score - mean) for count, score in zip(counts, PAIR_SCORES, strict=True)]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(BISECTIONS):
        tilt = (low + high) / 2
        if sum(count * offset / (1 + tilt * offset) for count, offset in offsets) > 0:
            low = tilt
        else:
            high = tilt
    return -sum(count * math.log(1 + tilt * offset) for count, offset in offsets)
