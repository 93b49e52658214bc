"""The dots, edges and boxes of a board, and how they are numbered.

On paper a board is a matrix of 2 x rows + 1 by 2 x columns + 1 cells, and a cell is `(j, i)`, row
first. Edges and boxes are each numbered in reading order, which makes every other cell an edge:

    *  0  *  1  *
    2 [0] 3 [1] 4
    *  5  *  6  *
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gametool.core.errors import IllegalMove, InputError

MAX_SIDE: Final = 50  # boxes, in either direction

Cell = tuple[int, int]


@final
class Grid:
    """The shape of a board. It never changes, so positions share it."""

    def __init__(self, rows: int, columns: int) -> None:
        if not (1 <= rows <= MAX_SIDE and 1 <= columns <= MAX_SIDE):
            raise InputError(
                f"a board cannot be {rows}x{columns} boxes",
                hint=f"Rows and columns each run from 1 to {MAX_SIDE}.",
            )
        self.rows: i64 = rows
        self.columns: i64 = columns
        self.height: i64 = 2 * rows + 1
        self.width: i64 = 2 * columns + 1
        self.boxes: i64 = rows * columns
        self.edges: i64 = self.height * self.width // 2
        # One more "box" stands for everything beyond the border, so that each edge has two.
        self.outside: i64 = self.boxes
        self.before = vec[i64]([self.outside] * self.edges)  # the box above an edge, or to its left
        self.after = vec[i64]([self.outside] * self.edges)  # the box below it, or to its right
        self.sides = vec[i64]([0] * (4 * self.boxes))  # from 4 x box: top, left, right, bottom
        for box in range(self.boxes):
            self._join(box)

    def _join(self, box: i64) -> None:
        top = box // self.columns * self.width + box % self.columns
        left = top + self.columns
        right = left + 1
        bottom = top + self.width
        self.after[top] = self.after[left] = box
        self.before[right] = self.before[bottom] = box
        for side, edge in enumerate([top, left, right, bottom]):
            self.sides[4 * box + side] = edge

    def across(self, edge: i64, box: i64) -> i64:
        """The box on the other side of `edge` from `box`, which may be `outside`."""
        return self.before[edge] + self.after[edge] - box

    def is_horizontal(self, edge: i64) -> bool:
        return edge % self.width < self.columns

    def cell(self, edge: i64) -> Cell:
        """Where `edge` is in the matrix."""
        index = 2 * edge + 1
        return index // self.width, index % self.width

    def box_cell(self, box: i64) -> Cell:
        """Where `box` is in the matrix."""
        return 2 * (box // self.columns) + 1, 2 * (box % self.columns) + 1

    def edge_at(self, j: int, i: int) -> i64:
        """The edge in a cell of the matrix. Raises `IllegalMove` if there is none."""
        height, width = int(self.height), int(self.width)  # j and i may be of any size
        if not (0 <= j < height and 0 <= i < width):
            cell = f"({j}, {i})" if max(abs(j), abs(i)) < 10**9 else "the cell"
            raise IllegalMove(
                f"{cell} is off the board",
                hint=f"j runs from 0 to {height - 1} and i from 0 to {width - 1}.",
            )
        if (j + i) % 2 == 0:
            raise IllegalMove(
                f"({j}, {i}) is a {'box' if j % 2 else 'dot'}, not an edge",
                hint="An edge has one odd and one even coordinate.",
            )
        return (j * width + i) // 2
