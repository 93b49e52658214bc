"""Keys for positions that are small enough to index by, and never collide."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gametool.dots.engine.grid import Cell, Grid
from gametool.dots.engine.solving.web import NO_EDGE, Web

MOST_KEYS: Final = 1 << 62


@final
class Numbering:
    """Gives each subset of some edges a key of its own, from 0 to `count` - 1.

    *Twins* are edges between the same box and the outside, as in a corner. Only how many of them
    are undrawn matters, so they share one digit of the key. Every other edge has a binary digit.
    """

    def __init__(self, web: Web, edges: list[int]) -> None:
        """If the keys would not fit in a word, `count` is `MOST_KEYS` and they are of no use."""
        twins: dict[tuple[int, int], list[int]] = {}
        for edge in edges:
            one, other = web.before[edge], web.after[edge]
            twins.setdefault((min(one, other), max(one, other)), []).append(edge)
        self.digits = sorted(twins.values(), key=len)  # binary digits first
        self.steps = vec[i64]([0] * web.grid.edges)  # what an undrawn edge adds to the key
        self._elder = vec[i64]([NO_EDGE] * web.grid.edges)  # the twin to draw before this one
        count = 1
        for digit in self.digits:
            for index, edge in enumerate(digit):
                self.steps[edge] = count
                self._elder[edge] = digit[index - 1] if index else NO_EDGE
            count = min(count * (len(digit) + 1), MOST_KEYS)
        self.count: i64 = count

    def is_spare(self, web: Web, edge: i64) -> bool:
        """Whether a search can pass over `edge`, because it also tries a twin."""
        elder = self._elder[edge]
        return elder != NO_EDGE and web.undrawn[elder] == 1

    def mirrored_steps(self, web: Web) -> vec[i64]:
        """For each edge in turn, the step of its image under each symmetry of `web`."""
        images = symmetries(web)
        edges = range(web.grid.edges)
        return vec[i64]([self.steps[image[edge]] for edge in edges for image in images])


def number_edges(web: Web) -> Numbering:
    return Numbering(web, list(web.edges))


def symmetries(web: Web) -> list[list[int]]:
    """Where each edge goes under each reflection or turn that leaves `web` as it is."""
    grid = web.grid
    weights = {grid.box_cell(box): int(web.weights[box]) for box in range(grid.boxes)}
    found: list[list[int]] = []
    for way in range(1, 8 if grid.rows == grid.columns else 4):
        if all(weights[_image(grid, cell, way)] == weight for cell, weight in weights.items()):
            cells = [_image(grid, grid.cell(edge), way) for edge in range(grid.edges)]
            image: list[int] = [grid.edge_at(j, i) for j, i in cells]
            if all(web.undrawn[image[edge]] == web.undrawn[edge] for edge in web.edges):
                found.append(image)
    return found


def _image(grid: Grid, cell: Cell, way: int) -> Cell:
    """The three bits of `way` say whether to flip the rows, flip the columns, and swap them."""
    j, i = cell
    if way & 1:
        j = grid.height - 1 - j
    if way & 2:
        i = grid.width - 1 - i
    return (i, j) if way & 4 else (j, i)
