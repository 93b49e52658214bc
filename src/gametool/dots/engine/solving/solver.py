"""Chooses a method for each position, and keeps its work for the positions that follow.

- `ChainSearch` is for classic rules, as long as no open box has a negative weight.
- `Table` is for everything else that fits the budget, and for small boards without chains yet.
- `EdgeSearch` takes the rest.
"""

from typing import Final, final

from mypy_extensions import i64

from gametool.dots.engine.position import Position
from gametool.dots.engine.solving.budget import Budget, OutOfBudget
from gametool.dots.engine.solving.chain_search import ChainSearch, number_chains
from gametool.dots.engine.solving.edge_search import EdgeSearch
from gametool.dots.engine.solving.method import Method, Proof
from gametool.dots.engine.solving.numbering import MOST_KEYS, number_edges
from gametool.dots.engine.solving.table import BYTES_PER_ENTRY, ENTRIES_PER_NODE, Table
from gametool.dots.engine.solving.web import Web

MEGABYTE: Final = 1 << 20
DEFAULT_MEMORY: Final = 1024 * MEGABYTE
SMALL_TABLE: Final = 1 << 23  # entries; enough for an empty 3x3 board
EDGE_SEARCH_REACH: Final = 500  # it has a fair chance where the keys are this many to a node


@final
class Solver:
    """Every answer is exact. Where the budget does not reach to one, it raises `OutOfBudget`."""

    def __init__(self, memory: i64 = DEFAULT_MEMORY) -> None:
        """`memory` is the most bytes that its tables may take."""
        self._memory = memory
        self._method: Method | None = None

    def margin(self, position: Position, budget: Budget, guess: i64 = 0) -> i64:
        """The mover's future points minus the opponent's, with best play by both."""
        if position.is_over():
            return 0
        web = Web(position)
        return self._method_for(web, budget).margin(web, budget, guess)

    def margin_of(self, position: Position, edge: i64, budget: Budget, guess: i64 = 0) -> i64:
        """The margin if the mover draws `edge`, and both play their best from then on."""
        web = Web(position)
        method = self._method_for(web, budget)
        sign: i64 = 1 if web.classic and web.closes(edge) else -1
        gain = web.draw(edge)
        return gain + sign * method.margin(web, budget, sign * (guess - gain))

    def prove(self, position: Position, budget: Budget, proof: Proof) -> None:
        """Put a best move and its margin in `proof`, which is left with bounds if cut short."""
        web = Web(position)
        self._method_for(web, budget).prove(web, budget, proof)

    def has_a_chance(self, position: Position, budget: Budget) -> bool:
        """Whether a search might get somewhere. If not, the budget is better spent on estimates."""
        web = Web(position)
        nodes = budget.outlook()
        if isinstance(self._method, Table) and self._method.covers(web):
            return True
        if web.has_chains():
            return number_chains(web).count // (nodes + 1) <= nodes
        return number_edges(web).count // EDGE_SEARCH_REACH <= nodes

    def _method_for(self, web: Web, budget: Budget) -> Method:
        if self._method is not None and not self._method.covers(web):
            self._method = None
        if not isinstance(self._method, Table) and self._suits_a_table(web, budget):
            self._method = None  # frees its memory first
            self._method = Table(web, number_edges(web)).fill(budget)
        if self._method is None:
            self._method = self._new_search(web)
        return self._method

    def _suits_a_table(self, web: Web, budget: Budget) -> bool:
        entries = number_edges(web).count
        if entries > min(self._memory // BYTES_PER_ENTRY, budget.outlook() * ENTRIES_PER_NODE):
            return False
        if not web.has_chains():
            return True
        return self._method is None and entries <= min(SMALL_TABLE, 2 * number_chains(web).count)

    def _new_search(self, web: Web) -> Method:
        numbering = number_chains(web) if web.has_chains() else number_edges(web)
        if numbering.count == MOST_KEYS:
            raise OutOfBudget
        if web.has_chains():
            return ChainSearch(web, numbering, self._memory)
        return EdgeSearch(web, numbering, self._memory)
