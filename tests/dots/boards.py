"""Positions for tests, and a brute force that knows nothing but the engine's rules."""

from gametool.core.rng import Rng
from gametool.dots.engine.matrix import to_matrix
from gametool.dots.engine.setup import Setup, deal


def midgame(seed, rules, left, rows=3, columns=3, low=1, high=9):
    """A position after random moves, with `left` edges undrawn."""
    rng = Rng(seed)
    position = deal(Setup(rows, columns, low, high, rules), rng)
    while position.left > left:
        position.push(rng.choice(position.moves()))
    return position


def snapshot(position):
    return (
        to_matrix(position),
        (position.mover, position.score(1), position.score(-1)),
        position.history(),
        [list(each) for each in (position.order, position.missing, position.owner)],
    )


def move_margins(position, depth=99, known=None):
    """The mover's future points minus the opponent's after each edge, looking `depth` ahead."""
    known = {} if known is None else known
    margins = {}
    for edge in position.moves():
        mover, points = position.mover, position.push(edge)
        key = tuple(position.moves())
        if key not in known:
            following = move_margins(position, depth - 1, known) if depth > 1 else {}
            known[key] = max(following.values(), default=0)
        margins[edge] = points + known[key] * mover * position.mover
        position.pop()
    return margins
