"""The board as a map of hexagons in the terminal.

A terminal with 256 colours gets it painted, and any other gets it in outline. The text is the same
on both: `(R)` is red's settlement, `[R]` a city and `r` a road, and a 6 or an 8 wears stars.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rich.text import Text

from gametool.catan.analysis.pieces import Pieces
from gametool.catan.engine.board import Board
from gametool.catan.engine.geometry import (
    CORNER_COUNT,
    CORNER_POINTS,
    PORT_CORNERS,
    PORT_ROADS,
    ROAD_CORNERS,
    ROAD_COUNT,
    TILE_CORNERS,
    TILE_COUNT,
    TILE_POINTS,
    Corner,
    Road,
    Tile,
    road_between,
)
from gametool.catan.engine.resources import ANY, PORT_NAMES, RESOURCE_NAMES, TILE_NAMES
from gametool.catan.views.canvas import Canvas, Cell
from gametool.catan.views.palette import (
    DARK,
    HOT,
    LIGHT,
    QUAY,
    SAND,
    SEA,
    SHORT_NAMES,
    TILE_PAINTS,
    TOKEN,
    badges,
    port_paint,
)
from gametool.terminal.console import console

ROBBER = f"bold {LIGHT} on #000000"
IN_ASCII = str.maketrans("│·•", "|+:")


@dataclass(frozen=True)
class Scale:
    """The measures of a map, in cells. The top of the second tile is at (0, 0)."""

    half_width: int  # of a tile
    side: int  # lines from corner to corner of an upright side
    slope: tuple[tuple[int, str], ...]  # from a tile's peak outwards: lines down, and a stroke
    columns: range
    lines: range
    harbours: tuple[Cell, ...]  # where each port's sign stands
    port_names: Sequence[str]

    @property
    def rise(self) -> int:
        return self.slope[-1][0]

    def cell(self, corner: Corner) -> Cell:
        x, y = CORNER_POINTS[corner]
        row, is_shoulder = divmod(y + 8, 3)
        return x * self.half_width, row * (self.rise + self.side) + is_shoulder * self.rise

    def head(self, tile: Tile) -> Cell:
        """The middle of the line that joins a tile's shoulders."""
        x, y = self.cell(TILE_CORNERS[tile][0])
        return x, y + self.rise

    def ends(self, road: Road) -> list[Cell]:
        """The cells of a road's corners, the upper one first."""
        return sorted(map(self.cell, ROAD_CORNERS[road]), key=lambda cell: cell[1])

    def strokes(self, road: Road) -> list[tuple[Cell, str]]:
        """The characters that draw a side of a tile in outline."""
        (x, y), (low_x, _) = self.ends(road)
        if x == low_x:
            return [((x, y + down), "│") for down in range(1, self.side)]
        way = 1 if low_x > x else -1
        steps = enumerate(self.slope, start=1)
        return [((x + way * step, y + down), stroke) for step, (down, stroke) in steps]

    def pixels(self, road: Road) -> list[tuple[int, range]]:
        """The half lines that a side of a tile covers in each column, corners included."""
        (x, y), (low_x, low_y) = self.ends(road)
        if x == low_x:
            return [(x, range(2 * y, 2 * low_y + 2))]
        way = 1 if low_x > x else -1
        spans = []
        for step in range(self.half_width + 1):
            # The line runs between two pixels at its ends and its middle: take the inner ones.
            down, between = divmod(2 * self.rise * step, self.half_width)
            first = 2 * y + down + (between > 0 or step == 0)
            is_middle = 2 * step == self.half_width
            spans.append((x + way * step, range(first, first + 1 + is_middle)))
        return spans

    def middle(self, road: Road) -> Cell:
        strokes = self.strokes(road)
        return strokes[(len(strokes) - 1) // 2][0]


FULL = Scale(
    half_width=6,
    side=3,
    slope=((0, "."), (1, "'"), (1, "-"), (1, "."), (2, "'")),
    columns=range(-37, 39),
    lines=range(-1, 29),
    harbours=(
        (-19, -1), (6, -1), (26, 4), (35, 13), (26, 22), (6, 27), (-19, 27), (-29, 18), (-29, 8)
    ),
    port_names=RESOURCE_NAMES,
)  # fmt: skip
COMPACT = Scale(
    half_width=4,
    side=2,
    slope=((0, "."), (0, "_"), (1, "'")),
    columns=range(-21, 25),
    lines=range(-1, 18),
    harbours=(
        (-13, -1), (4, -1), (17, 2), (23, 8), (17, 13), (4, 16), (-13, 16), (-19, 10), (-19, 5)
    ),
    port_names=SHORT_NAMES,
)  # fmt: skip


def hexmap(
    board: Board,
    pieces: Pieces | None = None,
    *,
    compact: bool = False,
    labels: Mapping[Corner, str] | None = None,
) -> Text:
    """The map, in 76 columns by 30 lines or, `compact`, 46 by 19. `labels` go on empty corners."""
    pieces = pieces or Pieces()
    island = _Island(board, COMPACT if compact else FULL)
    island.draw_robber(board.desert if pieces.robber is None else pieces.robber)
    island.draw_pieces(pieces)
    for corner, label in (labels or {}).items():
        if corner not in pieces.buildings:
            island.label(island.scale.cell(corner), label, "bold")
    return island.text()


def debug_map(board: Board) -> Text:
    """The map with every tile's name and coordinates, and the id of every corner and road."""
    island = _Island(board, FULL)
    for tile, (x, y) in enumerate(TILE_POINTS):
        column, line = FULL.head(tile)
        island.canvas.write((column, line), f"t{tile + 1}", island.ink(tile))
        island.canvas.write((column, line + 3), f"({x},{y // 3 * 2})", island.ink(tile))
    for road in range(ROAD_COUNT):
        island.label(FULL.middle(road), f"r{road + 1}", "dim", QUAY if road in PORT_ROADS else SAND)
    for corner in range(CORNER_COUNT):
        island.label(FULL.cell(corner), str(corner + 1), "bold")
    return island.text()


def debug_key(board: Board) -> list[Text]:
    """How to read the debug map, and which corners each port serves."""
    ports = (
        f"{a + 1}-{b + 1} {PORT_NAMES[kind]}"
        for kind, (a, b) in zip(board.ports, PORT_CORNERS, strict=True)
    )
    return [
        Text(
            "t1 is a tile, at (x,y); r1 is a road; a bare number on the outline is a corner.", "dim"
        ),
        Text(f"Ports: {', '.join(ports)}", "dim"),
    ]


def legend(names: Sequence[str]) -> Text:
    """Whose letter is whose, and what the pieces look like."""
    line = Text()
    for name, badge in zip(names, badges(names), strict=True):
        line.append(f"({badge.letter})", badge.style).append(f" {name}  ")
    return line.append("[X] city  x road", "dim")


def _can_paint() -> bool:
    screen = console()
    has_colours = screen.color_system in ("256", "truecolor") and not screen.no_color
    return has_colours and screen.encoding.startswith("utf")


class _Island:
    """A canvas that starts with the tiles and ports on it."""

    def __init__(self, board: Board, scale: Scale) -> None:
        self.board = board
        self.scale = scale
        self.painted = _can_paint()
        self.canvas = Canvas(scale.columns, scale.lines, SEA if self.painted else None)
        for tile in range(TILE_COUNT):
            self._draw_tile(tile)
        for road in range(ROAD_COUNT):
            self._draw_side(road, SAND)
        for road, harbour, kind in zip(PORT_ROADS, scale.harbours, board.ports, strict=True):
            self._draw_port(road, harbour, kind)

    def text(self) -> Text:
        text = self.canvas.text()
        if not console().encoding.startswith("utf"):
            text.plain = text.plain.translate(IN_ASCII)
        return text

    def ink(self, tile: Tile) -> str:
        paint = TILE_PAINTS[self.board.tiles[tile]]
        return paint.ink if self.painted else paint.fill

    def label(self, cell: Cell, text: str, style: str, ground: str = SAND) -> None:
        """Write on a tile's side or corner."""
        self.canvas.write(
            cell, text.center(3), f"{style} {DARK} on {ground}" if self.painted else style
        )

    def draw_robber(self, tile: Tile) -> None:
        x, y = self.scale.head(tile)
        if self.scale is COMPACT:
            self.canvas.write((x, y + 2), "ROB", ROBBER)
        else:
            self.canvas.write((x, y + 2 * (tile == self.board.desert)), "ROBBER", ROBBER)

    def draw_pieces(self, pieces: Pieces) -> None:
        owners = badges(pieces.names)
        for road, owner in pieces.roads.items():
            badge = owners[owner]
            self._draw_side(road, badge.paint.fill, badge.letter.lower(), badge.style)
            self.canvas.write(self.scale.middle(road), badge.letter.lower(), badge.style)
        for buildings, shape in ((pieces.settlements, "({})"), (pieces.cities, "[{}]")):
            for corner, owner in buildings.items():
                badge = owners[owner]
                self.canvas.write(self.scale.cell(corner), shape.format(badge.letter), badge.style)

    def _draw_tile(self, tile: Tile) -> None:
        scale, canvas = self.scale, self.canvas
        kind, number = self.board.tiles[tile], self.board.numbers[tile]
        x, y = scale.head(tile)
        around = TILE_CORNERS[tile]
        for top, bottom in ((5, 4), (1, 2)):  # the left half of the tile, then the right
            roof = dict(scale.pixels(road_between(around[0], around[top])))
            for column, floor in scale.pixels(road_between(around[3], around[bottom])):
                canvas.paint(column, range(roof[column][0], floor[0]), TILE_PAINTS[kind].fill)
        canvas.write((x, y + 1), TILE_NAMES[kind], self.ink(tile))
        if tile == self.board.desert:
            return
        is_hot = number in (6, 8)
        token = f"*{number}*" if is_hot else str(number)
        style = f"bold {HOT if is_hot else DARK} on {TOKEN}"
        if scale is COMPACT:
            canvas.write((x, y), token, style if is_hot else f"bold {self.ink(tile)}")
        else:
            canvas.write((x, y + 2), token.center(4 if number > 9 else 5), style)
            canvas.write((x, y + 3), "•" * self.board.pips[tile], self.ink(tile))

    def _draw_side(self, road: Road, colour: str, mark: str = "", style: str = "dim") -> None:
        """Paint a side of a tile in `colour`, or outline it with `mark` or else plain strokes."""
        if self.painted:
            for column, half_lines in self.scale.pixels(road):
                self.canvas.paint(column, half_lines, colour)
            return
        for cell, stroke in self.scale.strokes(road):
            self.canvas.write(cell, mark or stroke, style)
        for cell in self.scale.ends(road):
            self.canvas.write(cell, "·", "dim")

    def _draw_port(self, road: Road, harbour: Cell, kind: int) -> None:
        self._draw_side(road, QUAY, "~", "bold cyan")
        sign = ["3:1"] if kind == ANY else ["2:1", self.scale.port_names[kind]]
        x, y = harbour
        for down, text in enumerate(sign):
            padded = text.center(len(sign[-1]) * self.painted)
            self.canvas.write((x, y + down), padded, port_paint(kind).style)
