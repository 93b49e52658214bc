"""Positions that are hard on a solver."""

import random

from gametool.dots.engine.grid import Grid
from gametool.dots.engine.matrix import from_matrix
from gametool.dots.engine.position import Position

SHAPES = ((1, 4), (2, 3), (3, 3), (3, 4), (4, 4))
WEIGHTS = ((1, 9), (0, 2), (1, 1), (0, 50), (0, 10**9))


def drawn(picture, rules="classic"):
    """A position from a picture with one character to a cell, and a dot for an undrawn edge."""
    cell = {".": " ", "+": "*"}
    rows = [[int(c) if c.isdigit() else cell.get(c, c) for c in row] for row in picture.split()]
    return from_matrix(rows, rules, 1, (0, 0))


def tangled(seed, rules, left, weights=None):
    """Mostly safe moves, often inside a closed border, so that chains meet and form loops."""
    rng = random.Random(seed)
    grid = Grid(*rng.choice(SHAPES))
    low, high = weights or rng.choice(WEIGHTS)
    position = Position(grid, [rng.randint(low, high) for _ in range(grid.boxes)], rules)
    care, border_first = rng.choice((0, 0.8, 1)), rng.random() < 0.5
    while position.left > left:
        ends = {edge: (grid.before[edge], grid.after[edge]) for edge in position.moves()}
        safe = [edge for edge in ends if all(position.missing[box] > 2 for box in ends[edge])]
        border = [edge for edge in safe if border_first and grid.outside in ends[edge]]
        careful = (border or safe) if rng.random() < care else []
        position.push(rng.choice(careful or list(ends)))
    return position
