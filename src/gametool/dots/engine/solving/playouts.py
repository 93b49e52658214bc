"""Estimates for positions too large to solve, from games played out with some sense."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gametool.core.rng import Rng
from gametool.dots.engine.solving.budget import Budget, OutOfBudget
from gametool.dots.engine.solving.chain_search import free_capture
from gametool.dots.engine.solving.chains import Chains, Sacrifice, reap, taker_margin
from gametool.dots.engine.solving.greed import swing
from gametool.dots.engine.solving.method import INFINITY
from gametool.dots.engine.solving.web import NO_EDGE, Web

EDGES_PER_NODE: Final = 32  # looking at this many takes as long as a node of search
MOST_GAMES: Final = 5_000  # for one move in one round; more would not change its mean
FEW_SAFE_EDGES: Final = 10  # with more, playouts cannot tell whether a sacrifice wins control


class Playout:
    """Safe edges are drawn in a random order. A subclass knows what else to do."""

    def __init__(self, web: Web, budget: Budget, rng: Rng) -> None:
        self.web = web
        self.budget = budget
        self.rng = rng
        self.safe = vec[i64](web.safe_edges())  # no other edge will ever be safe

    def shuffle(self) -> None:
        """Moves that are played out between two shuffles have the same luck, so compare well."""
        safe = self.safe
        for last in range(1, len(safe)):
            other = self.rng.below(last + 1)
            safe[last], safe[other] = safe[other], safe[last]

    def after(self, edge: i64) -> i64:
        """The margin of one game that begins with `edge`. May raise `OutOfBudget`."""
        web = self.web
        left = web.left
        again = web.classic and web.closes(edge)
        try:
            gain = web.draw(edge)
            rest = self.finish()
        finally:
            web.rewind(left)
        return gain + rest if again else gain - rest

    def finish(self) -> i64:
        """Draw all the edges, and return the margin."""
        raise NotImplementedError

    def candidates(self) -> list[int]:
        """The moves worth playing out, with the likeliest first."""
        raise NotImplementedError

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
        self.charge_scan()
        harvest = reap(web)
        sign: i64 = 1
        for edge in self.safe:
            if web.is_safe(edge):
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

    def candidates(self) -> list[int]:
        web = self.web
        left = web.left
        harvest = reap(web)
        is_quiet = web.left == left
        web.rewind(left)
        if not is_quiet:
            capture = free_capture(web, harvest)
            if capture != NO_EDGE:
                return [capture]
            take = web.exits[harvest.kept[-1]]
            rest_is_large = web.stake - harvest.points > 2 * harvest.handback
            keep_control = rest_is_large and not len(self.safe)
            return [harvest.decline, take] if keep_control else [take, harvest.decline]
        moves: list[int] = list(self.safe)
        if len(moves) <= FEW_SAFE_EDGES:
            moves += [each.edge for each in self._chains.sacrifices()]
        return moves


@final
class GreedyPlayout(Playout):
    """For any rules. Takes a box if that pays, else draws a safe edge, else loses the least."""

    def __init__(self, web: Web, budget: Budget, rng: Rng) -> None:
        super().__init__(web, budget, rng)
        self._open = vec[i64]([0] * web.grid.boxes)  # boxes that lack one side, or lately did
        self._open_count: i64 = 0
        self._next_safe: i64 = 0

    def finish(self) -> i64:
        web = self.web
        self.charge_scan()
        self._open_count = self._next_safe = 0
        for box in range(web.grid.boxes):
            self._note(box)
        margin: i64 = 0
        sign: i64 = 1
        while web.left:
            edge = self._best_capture()
            if edge == NO_EDGE:
                edge = self._safe_edge()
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
        most: i64 = 0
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

    def _safe_edge(self) -> i64:
        while self._next_safe < len(self.safe):
            edge = self.safe[self._next_safe]
            self._next_safe += 1
            if self.web.is_safe(edge):
                return edge
        return NO_EDGE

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

    def candidates(self) -> list[int]:
        web = self.web
        moves: list[int] = list(web.edges)
        self.rng.shuffle(moves)
        ranked = sorted([(-int(swing(web, edge)), index) for index, edge in enumerate(moves)])
        return [moves[index] for _, index in ranked]


def playout_for(web: Web, budget: Budget, rng: Rng) -> Playout:
    return ChainPlayout(web, budget, rng) if web.has_chains() else GreedyPlayout(web, budget, rng)


def race(playout: Playout, moves: list[int]) -> int:
    """The best of `moves`, by the rest of the budget: each round drops the worse half of them.

    They come likeliest first, which decides ties, and rounds too short to play them all out.
    """
    budget = playout.budget
    rounds = (len(moves) - 1).bit_length()
    start = budget.used()
    totals = dict.fromkeys(moves, 0)
    for number in range(1, rounds + 1):
        budget.allow(start + (1 - start) * number / rounds)
        play_out(playout, totals)
        ranked = sorted([(-total, moves.index(edge), edge) for edge, total in totals.items()])
        totals = {edge: totals[edge] for _, _, edge in ranked[: (len(ranked) + 1) // 2]}
    return next(iter(totals))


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
