"""Null-window alpha-beta: a margin is found by asking whether it reaches one target after another.

Every answer is a *bound*. One that reaches the target is a lower bound on the margin, and one that
falls short is an upper bound.
"""

from mypy_extensions import i64

from gametool.dots.engine.solving.budget import Budget
from gametool.dots.engine.solving.memo import ABSENT, Memo
from gametool.dots.engine.solving.method import INFINITY, Method, Proof
from gametool.dots.engine.solving.numbering import Numbering
from gametool.dots.engine.solving.web import NO_EDGE, Web


class Search(Method):
    """All but the moves, which a subclass tries in `try_moves`."""

    def __init__(self, web: Web, numbering: Numbering, memory: i64) -> None:
        super().__init__(web)
        self.web = web
        self.numbering = numbering
        self._mirrored_steps = numbering.mirrored_steps(web)
        self.memo = Memo(memory)
        self.budget = Budget()
        self.found: i64 = 0  # the move with which `try_moves` last reached its target

    def try_moves(self, target: i64, hint: i64) -> i64:
        """A bound from the moves themselves. `hint` is a guess at the best, and may be drawn."""
        raise NotImplementedError

    def begin(self, web: Web, budget: Budget) -> None:
        web.keep_keys(self.numbering.steps, self._mirrored_steps)
        self.web = web
        self.budget = budget

    def margin(self, web: Web, budget: Budget, guess: i64) -> i64:
        self.begin(web, budget)
        return self.close_in(Proof(guess), False)

    def prove(self, web: Web, budget: Budget, proof: Proof) -> None:
        self.begin(web, budget)
        self.close_in(proof, True)

    def close_in(self, proof: Proof, needs_move: bool) -> i64:
        """Narrow the bounds of `proof` until they meet, and return the margin."""
        stake = self.web.stake
        proof.upper = stake
        target = min(max(proof.goal, -stake), stake)
        stride: i64 = 0  # a bound is often the margin itself, so the first steps past it are short
        while proof.lower < proof.upper:
            bound = self.expand(target, proof.edge) if needs_move else self.bound(target)
            if bound >= target:
                proof.lower, proof.edge = bound, self.found
                target = min(bound + 1 + stride, (bound + proof.upper + 1) // 2)
            else:
                proof.upper = bound
                target = max(bound - stride, (max(proof.lower, -stake - 1) + bound + 1) // 2)
            stride = min(2 * stride + 1, stake)
        return proof.lower

    def bound(self, target: i64) -> i64:
        web, memo = self.web, self.memo
        if web.stake < target:
            return web.stake
        if -web.stake >= target:
            return -web.stake
        entry = memo.find(web.least_key())
        if entry == ABSENT:
            return self.expand(target, NO_EDGE)
        if memo.lower(entry) >= target:
            return memo.lower(entry)
        if memo.upper(entry) < target:
            return memo.upper(entry)
        return self.expand(target, memo.move(entry))

    def expand(self, target: i64, hint: i64) -> i64:
        web = self.web
        self.budget.spend(1)
        bound = self.try_moves(target, hint)
        if bound >= target:
            self.memo.store_lower(web.least_key(), web.left, bound, self.found)
        else:
            self.memo.store_upper(web.least_key(), web.left, bound)
        return bound

    def known_ceiling(self, edge: i64) -> i64:
        """The upper bound that the memo has for the position after `edge`, or infinity."""
        key = self.web.least_key_after(edge)
        entry = self.memo.find(key)
        if entry == ABSENT or not key:
            return INFINITY
        return self.memo.upper(entry)
