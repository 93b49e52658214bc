"""Search an edge at a time, for any rules and weights."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gametool.dots.engine.solving.greed import swing
from gametool.dots.engine.solving.method import INFINITY
from gametool.dots.engine.solving.numbering import Numbering
from gametool.dots.engine.solving.search import Search
from gametool.dots.engine.solving.web import NO_EDGE, Web

LOOKAHEAD_BREADTH: Final = 6  # moves; depth gains more than a seventh would
LOOKAHEAD_MEMORY: Final = 16 << 20


class EdgeSearch(Search):
    """Exact, for where a table would be too large."""

    def __init__(self, web: Web, numbering: Numbering, memory: i64) -> None:
        super().__init__(web, numbering, memory)
        self.breadth = web.left  # the most moves to try in one position
        # A row of moves for each number of undrawn edges, with the promise of each.
        self._width = web.left + 1
        self._moves = vec[i64]([0] * (self._width * self._width))
        self._promise = vec[i64]([0] * self._width)

    def try_moves(self, target: i64, hint: i64) -> i64:
        web = self.web
        left = web.left
        row = left * self._width
        best: i64 = -INFINITY
        for index in range(row, row + min(self._sort_moves(row, hint), self.breadth)):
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


@final
class Lookahead(EdgeSearch):
    """Not exact: it tries only the most promising moves, until `horizon` edges are undrawn."""

    def __init__(self, web: Web, numbering: Numbering, horizon: i64) -> None:
        super().__init__(web, numbering, LOOKAHEAD_MEMORY)
        self.breadth = LOOKAHEAD_BREADTH
        self._horizon = horizon

    def try_moves(self, target: i64, hint: i64) -> i64:
        if self.web.left > self._horizon:
            return super().try_moves(target, hint)
        return _exchange(self.web)


def _exchange(web: Web) -> i64:
    """The margin from the captures that are under way, each taken only if it pays."""
    best: i64 = NO_EDGE
    most: i64 = 0
    for box in range(web.grid.boxes):
        if web.missing[box] == 1:
            worth = swing(web, web.exits[box])
            if worth > most:
                best, most = web.exits[box], worth
    if best == NO_EDGE:
        return 0
    gain = web.draw(best)
    rest = _exchange(web)
    web.rewind(web.left + 1)
    return gain + rest if web.classic else gain - rest
