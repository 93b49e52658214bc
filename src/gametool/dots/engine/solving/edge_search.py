"""Exact search an edge at a time, for any rules and weights, where a table would be too large."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from gametool.dots.engine.solving.greed import swing
from gametool.dots.engine.solving.method import INFINITY
from gametool.dots.engine.solving.numbering import Numbering
from gametool.dots.engine.solving.search import Search
from gametool.dots.engine.solving.web import Web


@final
class EdgeSearch(Search):
    def __init__(self, web: Web, numbering: Numbering, memory: i64) -> None:
        super().__init__(web, numbering, memory)
        # A row of moves for each number of undrawn edges, with the promise of each.
        self._width = web.left + 1
        self._moves = vec[i64]([0] * (self._width * self._width))
        self._promise = vec[i64]([0] * self._width)

    def try_moves(self, target: i64, hint: i64) -> i64:
        web = self.web
        left = web.left
        row = left * self._width
        best: i64 = -INFINITY
        for index in range(row, row + self._sort_moves(row, hint)):
            edge = self._moves[index]
            again = web.classic and web.closes(edge)
            gain = web.draw(edge)
            rest = self.bound(target - gain) if again else -self.bound(1 + gain - target)
            web.rewind(left)
            best = max(best, gain + rest)
            if best >= target:
                self.found = edge
                break
        return best

    def _sort_moves(self, row: i64, hint: i64) -> i64:
        """Fill a row with the moves, most promising first, and return how many there are."""
        web, moves, promise = self.web, self._moves, self._promise
        count: i64 = 0
        for edge in web.edges:
            if not web.undrawn[edge] or self.numbering.is_spare(web, edge):
                continue
            worth: i64 = INFINITY
            if edge != hint:
                worth = swing(web, edge)
            index = count
            while index and promise[index - 1] < worth:
                promise[index] = promise[index - 1]
                moves[row + index] = moves[row + index - 1]
                index -= 1
            promise[index] = worth
            moves[row + index] = edge
            count += 1
        return count
