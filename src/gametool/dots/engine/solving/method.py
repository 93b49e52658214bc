"""What the three ways of finding an exact margin have in common."""

from typing import Final, final

from mypy_extensions import i64

from gametool.dots.engine.solving.budget import Budget
from gametool.dots.engine.solving.web import NO_EDGE, Web

INFINITY: Final = 1 << 60


@final
class Proof:
    """The best move so far, with bounds on the margin. It survives a search that is cut short."""

    def __init__(self, goal: i64 = 0) -> None:
        self.goal = goal  # the margin to ask about first, such as the least that wins the game
        self.edge: i64 = NO_EDGE  # sure to make `lower` or more
        self.lower: i64 = -INFINITY
        self.upper: i64 = INFINITY

    def settle(self, edge: i64, margin: i64) -> None:
        self.edge = edge
        self.lower = self.upper = margin


class Method:
    """Solves the position that it was made for and any that follows, and keeps what it learns.

    Both questions may raise `OutOfBudget`, which leaves edges of the web drawn.
    """

    def __init__(self, web: Web) -> None:
        self._root = web
        self._undrawn = web.undrawn[:]

    def covers(self, web: Web) -> bool:
        root = self._root
        if (web.classic, web.grid.rows) != (root.classic, root.grid.rows):
            return False
        return web.weights == root.weights and all(self._undrawn[edge] for edge in web.edges)

    def margin(self, web: Web, budget: Budget, guess: i64) -> i64:
        """The exact margin, which is found sooner if `guess` is near it."""
        raise NotImplementedError

    def prove(self, web: Web, budget: Budget, proof: Proof) -> None:
        """Find a best move and its margin, in a game that is not over."""
        raise NotImplementedError
