"""Estimates for positions too large to solve, from games played out with some sense."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gametool.core.rng import Rng
from gametool.dots.engine.solving.budget import Budget, OutOfBudget
from gametool.dots.engine.solving.chains import Chains, Sacrifice, reap, taker_margin
from gametool.dots.engine.solving.greed import swing
from gametool.dots.engine.solving.method import INFINITY
from gametool.dots.engine.solving.web import NO_EDGE, Web

EDGES_PER_NODE: Final = 32  # looking at this many takes as long as a node of search
MOST_GAMES: Final = 10_000  # more would not change a mean


class Playout:
    """Safe edges are drawn in a random order. A subclass knows what else to do."""

    def __init__(self, web: Web, budget: Budget, rng: Rng) -> None:
        self.web = web
        self.budget = budget
        self.rng = rng
        self.safe = vec[i64](web.safe_edges())  # no other edge will ever be safe
        self.drawn = self.safe[:]  # those that the last game drew while they were safe
        self.drawn_count: i64 = 0
        self._next_safe: i64 = 0

    def shuffle(self) -> None:
        """Moves that are played out between two shuffles have the same luck, so compare well."""
        safe = self.safe
        for last in range(1, len(safe)):
            other = self.rng.below(last + 1)
            safe[last], safe[other] = safe[other], safe[last]

    def margin(self) -> i64:
        """The margin of one game. May raise `OutOfBudget`."""
        left = self.web.left
        self.drawn_count = self._next_safe = 0
        try:
            self.charge_scan()
            return self.finish()
        finally:
            self.web.rewind(left)

    def after(self, edge: i64) -> i64:
        """The margin of one game that begins with `edge`."""
        web = self.web
        again = web.classic and web.closes(edge)
        gain = web.draw(edge)
        try:
            return gain + self.margin() if again else gain - self.margin()
        finally:
            web.rewind(web.left + 1)

    def finish(self) -> i64:
        """Draw all the edges, and return the margin."""
        raise NotImplementedError

    def next_safe_edge(self) -> i64:
        """The safe edge to draw now, or `NO_EDGE`."""
        while self._next_safe < len(self.safe):
            edge = self.safe[self._next_safe]
            self._next_safe += 1
            if self.web.is_safe(edge):
                self.drawn[self.drawn_count] = edge
                self.drawn_count += 1
                return edge
        return NO_EDGE

    def charge_scan(self) -> None:
        self.budget.spend(1 + len(self.web.edges) // EDGES_PER_NODE)


@final
class ChainPlayout(Playout):
    """For classic rules. Chains are opened cheapest first, and control is kept when it pays."""

    def __init__(self, web: Web, budget: Budget, rng: Rng) -> None:
        super().__init__(web, budget, rng)
        self._chains = Chains(web)

    def finish(self) -> i64:
        web = self.web
        harvest = reap(web)
        sign: i64 = 1
        while (edge := self.next_safe_edge()) != NO_EDGE:
            web.draw(edge)
            sign = -sign
        return taker_margin(harvest.points, harvest.handback, sign * self._endgame())

    def _endgame(self) -> i64:
        opened: list[Sacrifice] = []
        while self.web.left:
            self.charge_scan()
            opened.append(self._chains.sacrifices()[0])
            self.web.give(opened[-1].edge)
        margin: i64 = 0
        for sacrifice in reversed(opened):
            margin = -taker_margin(sacrifice.points, sacrifice.handback, margin)
        return margin


@final
class GreedyPlayout(Playout):
    """For any rules: a capture that loses nothing, else a safe edge, else the least loss."""

    def __init__(self, web: Web, budget: Budget, rng: Rng) -> None:
        super().__init__(web, budget, rng)
        self._open = vec[i64]([0] * web.grid.boxes)  # boxes that lack one side, or lately did
        self._open_count: i64 = 0

    def finish(self) -> i64:
        web = self.web
        self._open_count = 0
        for box in range(web.grid.boxes):
            self._note(box)
        margin: i64 = 0
        sign: i64 = 1
        while web.left:
            edge = self._best_capture()
            if edge == NO_EDGE:
                edge = self.next_safe_edge()
            if edge == NO_EDGE:
                edge = self._least_loss()
            again = web.classic and web.closes(edge)
            margin += sign * web.draw(edge)
            self._note(web.before[edge])
            self._note(web.after[edge])
            if not again:
                sign = -sign
        return margin

    def _note(self, box: i64) -> None:
        if self.web.missing[box] == 1:
            self._open[self._open_count] = box
            self._open_count += 1

    def _best_capture(self) -> i64:
        web = self.web
        best: i64 = NO_EDGE
        most: i64 = -1
        count = self._open_count
        self._open_count = 0
        for index in range(count):
            box = self._open[index]
            if web.missing[box]:
                self._note(box)
                worth = swing(web, web.exits[box])
                if worth > most:
                    best, most = web.exits[box], worth
        if count > EDGES_PER_NODE:
            self.budget.spend(count // EDGES_PER_NODE)
        return best

    def _least_loss(self) -> i64:
        web = self.web
        self.charge_scan()
        best: i64 = NO_EDGE
        most: i64 = -INFINITY
        for edge in web.edges:
            if web.undrawn[edge]:
                worth = swing(web, edge)
                if worth > most:
                    best, most = edge, worth
        return best


def playout_for(web: Web, budget: Budget, rng: Rng) -> Playout:
    return ChainPlayout(web, budget, rng) if web.has_chains() else GreedyPlayout(web, budget, rng)


def play_out(playout: Playout, totals: dict[int, int]) -> int:
    """Add up the margins of each edge in `totals` while the budget lasts, and count the games."""
    games = 0
    try:
        while games < (MOST_GAMES if len(playout.safe) > 1 else 1):  # without luck, one tells all
            playout.shuffle()
            margins = [(edge, int(playout.after(edge))) for edge in totals]
            for edge, margin in margins:
                totals[edge] += margin
            games += 1
    except OutOfBudget:
        pass
    return games
