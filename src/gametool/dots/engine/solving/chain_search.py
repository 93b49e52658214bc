"""Exact search under classic rules, in which a whole chain is one move.

It steps from one quiet position to the next, so its cost depends on the number of safe edges and
chains, however long those are. It is wrong if an open box has a negative weight.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gametool.dots.engine.solving.budget import Budget
from gametool.dots.engine.solving.chains import (
    NO_HANDBACK,
    Chains,
    Harvest,
    Sacrifice,
    reap,
    taker_margin,
)
from gametool.dots.engine.solving.method import INFINITY, Proof
from gametool.dots.engine.solving.numbering import Numbering
from gametool.dots.engine.solving.search import Search
from gametool.dots.engine.solving.web import NO_EDGE, Web

DEEPEST: Final = 80  # more moves than a position with keys can last


def number_chains(web: Web) -> Numbering:
    """A chain is there whole or not at all, so one of its edges can stand for it in a key."""
    left = web.left
    reap(web)
    edges = web.safe_edges() + [each.edge for each in Chains(web).sacrifices()]
    web.rewind(left)
    return Numbering(web, edges)


def free_capture(web: Web, harvest: Harvest) -> i64:
    """A capture that leaves the handback intact, and so is a best move. `NO_EDGE` if none is."""
    for box in range(web.grid.boxes):
        if web.missing[box] == 1 and box not in harvest.kept:
            return web.exits[box]
    return NO_EDGE


def take_or_decline(web: Web, harvest: Harvest, rest: i64) -> i64:
    """The best move where boxes can be closed, if `rest` is the margin of the quiet position."""
    edge = free_capture(web, harvest)
    if edge != NO_EDGE:
        return edge
    return harvest.decline if rest < -harvest.handback else web.exits[harvest.kept[-1]]


@final
class ChainSearch(Search):
    def __init__(self, web: Web, numbering: Numbering, memory: i64) -> None:
        super().__init__(web, numbering, memory)
        self._chains = Chains(web)
        # A stack of lists. Each node sifts its safe edges from its parent's, which are on top.
        self._safe = vec[i64]([0] * ((DEEPEST + 2) * (len(web.safe_edges()) + 1)))
        self._first: i64 = 0
        self._end: i64 = 0

    def begin(self, web: Web, budget: Budget) -> None:
        super().begin(web, budget)
        self._chains = Chains(web)
        self._first = self._end = 0
        for edge in web.safe_edges():
            self._safe[self._end] = edge
            self._end += 1

    def margin(self, web: Web, budget: Budget, guess: i64) -> i64:
        self.begin(web, budget)
        left = web.left
        harvest = reap(web)
        rest = self.close_in(Proof(guess - harvest.points), False)
        web.rewind(left)
        return taker_margin(harvest.points, harvest.handback, rest)

    def prove(self, web: Web, budget: Budget, proof: Proof) -> None:
        self.begin(web, budget)
        left = web.left
        harvest = reap(web)
        if web.left == left:
            self.close_in(proof, True)
            return
        rest = self.close_in(Proof(proof.goal - harvest.points), False)
        web.rewind(left)
        margin = taker_margin(harvest.points, harvest.handback, rest)
        proof.settle(take_or_decline(web, harvest, rest), margin)

    def try_moves(self, target: i64, hint: i64) -> i64:
        web, safe = self.web, self._safe
        first, end = self._first, self._end
        top = end
        for index in range(first, end):
            safe[top] = edge = safe[index]
            top += i64(web.is_safe(edge))  # a branch here would be mispredicted half of the time
        self._first, self._end = end, top
        best = self._try_safe_edges(target, hint)
        if best < target:
            best = max(best, self._try_sacrifices(target))
        self._first, self._end = first, end
        return best

    def _try_safe_edges(self, target: i64, hint: i64) -> i64:
        """One fixed order meets the same positions again and again, and so beats cleverer ones."""
        web, safe = self.web, self._safe
        first, end = self._first, self._end
        for index in range(first, end):  # the memo may settle it at the price of a look
            floor = -self.known_ceiling(safe[index])
            if floor >= target:
                self.found = safe[index]
                return floor
        best: i64 = -INFINITY
        if hint != NO_EDGE and web.is_safe(hint):
            best = self._after_safe(hint, target)
        for index in range(first, end):
            if best >= target:
                break
            if safe[index] != hint and not self.numbering.is_spare(web, safe[index]):
                best = max(best, self._after_safe(safe[index], target))
        return best

    def _after_safe(self, edge: i64, target: i64) -> i64:
        web = self.web
        web.draw(edge)
        bound = -self.bound(1 - target)
        web.rewind(web.left + 1)
        self.found = edge
        return bound

    def _try_sacrifices(self, target: i64) -> i64:
        best: i64 = -INFINITY
        tried: i64 = -1
        for sacrifice in self._chains.sacrifices():
            # Isolated chains with one handback differ only in points, and the cheapest came first.
            if sacrifice.isolated:
                if sacrifice.handback == tried:
                    continue
                tried = sacrifice.handback
            best = max(best, self._after_sacrifice(sacrifice, target))
            if best >= target:
                self.found = sacrifice.edge
                break
        return best

    def _after_sacrifice(self, sacrifice: Sacrifice, target: i64) -> i64:
        """The taker has two lines, and the target must be reached against each."""
        points, handback = sacrifice.points, sacrifice.handback
        if handback - points < target:  # the mean of the two, whatever the rest is worth
            return handback - points
        web = self.web
        left = web.left
        web.give(sacrifice.edge)
        bound: i64 = INFINITY
        if handback != NO_HANDBACK:
            lost = points - 2 * handback
            bound = self.bound(target + lost) - lost
        if bound >= target:
            taken = -points - self.bound(1 - target - points)
            bound = min(bound, taken) if taken >= target else taken
        web.rewind(left)
        return bound
