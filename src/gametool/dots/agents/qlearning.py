"""An agent that has learned what each kind of move is worth.

A table keyed on whole boards would almost never meet one twice, because the weights are random.
This one is keyed on five small facts about a move and its position, so that what it learns on one
board holds on the next, whatever its size:

- `best`: the size of the largest capture that is on offer anywhere;
- `safe`: how many edges neither close a box nor lay one open;
- `takes`: the size of what this move captures;
- `offers`: the size of what it lays open;
- `least`: whether no other move lays open fewer points.
"""

from collections.abc import Sequence
from typing import Final, final

from mypy_extensions import i64

from gametool.dots.agents.base import Agent, require
from gametool.dots.agents.greedy import offered
from gametool.dots.engine.position import Position

# Sizes are measured against the heaviest box on the board.
SIZES: Final = ("none", "negative", "zero", "small", "medium", "large", "double", "chain")
SAFE_COUNTS: Final = ("0", "1", "2", "3", "even", "odd")
SIZE_COUNT: Final = 8
MOVE_KINDS: Final = SIZE_COUNT * SIZE_COUNT * 2
SITUATIONS: Final = SIZE_COUNT * 6 * MOVE_KINDS


def situation_names() -> list[str]:
    """A name for each entry of the table, in order."""
    return [
        f"best={best} safe={safe} takes={takes} offers={offers} least={least}"
        for best in SIZES
        for safe in SAFE_COUNTS
        for takes in SIZES
        for offers in SIZES
        for least in ("no", "yes")
    ]


def heaviest(position: Position) -> i64:
    most: i64 = 1
    for weight in position.weights:
        most = max(most, max(weight, -weight))
    return most


def _size(points: i64, unit: i64) -> i64:
    """An index into `SIZES`, from `negative` up."""
    if points <= 0:
        return 1 if points < 0 else 2
    if points <= unit:
        return 3 + (3 * points - 1) // unit
    return 6 if points <= 2 * unit else 7


def _opens(position: Position, edge: i64) -> bool:
    grid = position.grid
    return position.missing[grid.before[edge]] == 2 or position.missing[grid.after[edge]] == 2


def situations(position: Position) -> list[int]:
    """The entry of the table for each move, in the order of `position.order`."""
    unit = heaviest(position)
    kinds: list[int] = []
    gifts: list[int] = []
    best: i64 = 0
    safe: i64 = 0
    for slot in range(position.left):
        edge = position.order[slot]
        takes = _size(position.worth(edge), unit) if position.closes(edge) else 0
        gift = offered(position, edge)
        offers = _size(gift, unit) if _opens(position, edge) else 0
        best = max(best, takes)
        if takes == 0 and offers == 0:
            safe += 1
        kinds.append(takes * SIZE_COUNT + offers)
        gifts.append(gift)
    least = min(gifts) if gifts else 0
    state = best * len(SAFE_COUNTS) + (safe if safe < 4 else 4 + safe % 2)
    return [state * MOVE_KINDS + 2 * kind + (gifts[n] == least) for n, kind in enumerate(kinds)]


@final
class QLearningAgent(Agent):
    """Plays the move with the highest learned value."""

    def __init__(self, alternate: Sequence[float], classic: Sequence[float]) -> None:
        """Takes a table of values for each set of rules."""
        super().__init__()
        require(len(alternate) == len(classic) == SITUATIONS, "a table", f"{SITUATIONS} long")
        self._alternate = list(alternate)
        self._classic = list(classic)

    def table(self, position: Position) -> list[float]:
        return self._classic if position.classic else self._alternate

    def choose(self, position: Position) -> int:
        return position.order[self.best_slot(self.table(position), situations(position))]

    def best_slot(self, table: list[float], entries: list[int]) -> int:
        """The index of the most valuable of `entries`, with ties broken at random."""
        highest = max([table[entry] for entry in entries])
        return self.rng.choice([n for n, entry in enumerate(entries) if table[entry] == highest])
