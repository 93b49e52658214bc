"""The games that an agent lost by crashing, by taking too long, or by an illegal move."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Forfeits:
    reasons: Counter[str] = field(default_factory=Counter)
    first: str = ""  # what went wrong the first time

    def add(self, reason: str, detail: str = "") -> None:
        self.reasons[reason] += 1
        self.first = self.first or detail or reason

    @property
    def count(self) -> int:
        return self.reasons.total()
