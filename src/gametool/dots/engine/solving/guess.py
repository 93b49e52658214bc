"""The move to play where the solver does not reach.

- While safe edges are many, playouts show which of them lead to good endgames.
- After that, under chain theory, the few moves that make sense are raced against each other.
- Otherwise the game is tactical, and the most promising lines are searched as far as can be.
"""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from gametool.core.rng import Rng
from gametool.dots.engine.solving.budget import Budget, OutOfBudget
from gametool.dots.engine.solving.chain_search import free_capture
from gametool.dots.engine.solving.chains import Chains, foresee
from gametool.dots.engine.solving.edge_search import Lookahead
from gametool.dots.engine.solving.greed import swing
from gametool.dots.engine.solving.method import Proof
from gametool.dots.engine.solving.numbering import MOST_KEYS, number_edges
from gametool.dots.engine.solving.playouts import MOST_GAMES, Playout, play_out, playout_for
from gametool.dots.engine.solving.web import NO_EDGE, Web

# With no more safe edges than this, a sacrifice may win control, or under other rules a tactic
# may count for more than the shape of the endgame.
FEW_FOR_CONTROL: Final = 10
FEW_FOR_TACTICS: Final = 3
# A playout counts by its chance of being a win, so the side that is behind seeks risk. This scales
# the lead at which a win is likely, which grows with the root of the number of boxes.
CLEAR_LEAD: Final = 0.64
# Playouts say nothing about control from further away than this many safe edges.
MOST_FOR_CONTROL: Final = 60
# A playout costs about the square of the undrawn edges, and a handful of them would be mere noise.
SQUARES_PER_NODE: Final = 5
PRIOR_GAMES: Final = 3.0  # of average result, credited to each edge against beginner's luck


def sure_move(web: Web) -> i64:
    """A capture that is known to be best without any search, or `NO_EDGE`."""
    if not web.has_chains():
        return NO_EDGE
    return free_capture(web, foresee(web))


def guess_move(web: Web, lead: i64, budget: Budget, rng: Rng) -> int:
    """A good move for a mover who is `lead` ahead, found with all that is left of `budget`."""
    budget.allow(1.0)
    playout = playout_for(web, budget, rng)
    if web.has_chains():
        moves = _sensible_moves(web)
        return _race(playout, moves) if moves else _best_safe_edge(playout, lead)
    greedy = max([(int(swing(web, edge)), int(rng.word()), int(edge)) for edge in web.edges])[2]
    if len(playout.safe) > FEW_FOR_TACTICS and swing(web, greedy) <= 0:
        return _best_safe_edge(playout, lead)
    return _look_ahead(web, budget, greedy)


def _sensible_moves(web: Web) -> list[int]:
    """Under chain theory, with the likeliest first. None if any safe edge would do."""
    harvest, safe = foresee(web), web.safe_edges()
    if (capture := free_capture(web, harvest)) != NO_EDGE:
        return [capture]
    if harvest.kept:
        take = web.exits[harvest.kept[-1]]
        control_pays = not safe and web.stake - harvest.points > 2 * harvest.handback
        return [harvest.decline, take] if control_pays else [take, harvest.decline]
    if len(safe) > FEW_FOR_CONTROL:
        return []
    return safe + [each.edge for each in Chains(web).sacrifices()]


def _best_safe_edge(playout: Playout, lead: i64) -> int:
    """The endgame depends on which safe edges are drawn, not on when or by whom. So one playout
    is evidence about every safe edge that it draws."""
    web = playout.web
    is_early = web.has_chains() and len(playout.safe) > MOST_FOR_CONTROL
    if is_early or web.left * web.left // SQUARES_PER_NODE > playout.budget.outlook():
        return playout.safe[playout.rng.below(len(playout.safe))]
    scale = max(1.0, CLEAR_LEAD * float(web.stake) / math.sqrt(float(web.grid.boxes)))
    totals = vec[float]([0.0] * web.grid.edges)
    counts = vec[float]([0.0] * web.grid.edges)
    games, total = 0, 0.0
    try:
        while games < MOST_GAMES:
            playout.shuffle()
            result = math.tanh(float(lead + playout.margin()) / scale)
            games, total = games + 1, total + result
            for index in range(playout.drawn_count):
                totals[playout.drawn[index]] += result
                counts[playout.drawn[index]] += 1.0
    except OutOfBudget:
        pass
    prior = PRIOR_GAMES * total / max(1, games)
    best, most = playout.safe[0], -math.inf
    for edge in playout.safe:
        mean = (totals[edge] + prior) / (counts[edge] + PRIOR_GAMES)
        if mean > most:
            best, most = edge, mean
    return best


def _race(playout: Playout, moves: list[int]) -> int:
    """Each round of playouts drops the worse half of `moves`. Their order decides ties."""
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


def _look_ahead(web: Web, budget: Budget, best: int) -> int:
    """Search one edge further at a time, starting from the move `best`."""
    numbering = number_edges(web)
    if numbering.count == MOST_KEYS:
        return best
    left = web.left
    margin: i64 = 0
    try:
        for horizon in range(left - 1, -1, -1):
            proof = Proof(margin)
            proof.edge = best
            Lookahead(web, numbering, horizon).prove(web, budget, proof)
            best, margin = proof.edge, proof.lower
    except OutOfBudget:
        web.rewind(left)
    return best
