"""The island: its tiles, corners, roads and ports, and what touches what.

They are numbered as Colonizer numbers them, but from 0; users see each number plus one. Tiles run
in reading order. Corners form three rings, each clockwise from twelve o'clock. Road k joins corner
k to the next of its ring, and the last 18 roads are the spokes between the rings.
"""

from math import atan2, tau
from typing import Final, TypeAlias

Tile: TypeAlias = int
Corner: TypeAlias = int
Road: TypeAlias = int
Port: TypeAlias = int
# From the middle of the island: x to the right in half tile widths, y down in half side lengths.
Point: TypeAlias = tuple[int, int]

TILE_COUNT: Final = 19
CORNER_COUNT: Final = 54
ROAD_COUNT: Final = 72
PORT_COUNT: Final = 9
NO_PORT: Final = -1
NO_ROAD: Final = -1

ROW_LENGTHS: Final[tuple[int, ...]] = (3, 4, 5, 4, 3)
OUTER_TILES: Final[tuple[Tile, ...]] = (0, 1, 2, 6, 11, 15, 18, 17, 16, 12, 7, 3)  # clockwise
INNER_TILES: Final[tuple[Tile, ...]] = (4, 5, 10, 14, 13, 8)
CENTRE_TILE: Final = 9

TILE_POINTS: Final[tuple[Point, ...]] = tuple(
    (2 * place - length + 1, 3 * (row - 2))
    for row, length in enumerate(ROW_LENGTHS)
    for place in range(length)
)
_HEXAGON: Final[tuple[Point, ...]] = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


def _points_around(tile: Tile) -> list[Point]:
    x, y = TILE_POINTS[tile]
    return [(x + right, y + down) for right, down in _HEXAGON]


def _bearing(point: Point) -> float:
    return atan2(point[0], -point[1]) % tau


def _rings() -> list[list[Point]]:
    rings: list[list[Point]] = []
    inside: set[Point] = set()
    bands: list[tuple[Tile, ...]] = [(CENTRE_TILE,), INNER_TILES, OUTER_TILES]
    for band in bands:
        ring = {point for tile in band for point in _points_around(tile)} - inside
        rings.append(sorted(ring, key=_bearing))
        inside |= ring
    return rings


CORNER_POINTS: Final[tuple[Point, ...]] = tuple(point for ring in _rings() for point in ring)

# Clockwise from the top of the tile.
TILE_CORNERS: Final[tuple[tuple[Corner, ...], ...]] = tuple(
    tuple(CORNER_POINTS.index(point) for point in _points_around(tile))
    for tile in range(TILE_COUNT)
)
CORNER_TILES: Final[tuple[tuple[Tile, ...], ...]] = tuple(
    tuple(tile for tile in range(TILE_COUNT) if corner in TILE_CORNERS[tile])
    for corner in range(CORNER_COUNT)
)


def _roads() -> list[tuple[Corner, Corner]]:
    along: list[tuple[Corner, Corner]] = []
    for ring in _rings():
        first = len(along)
        along += [(first + step, first + (step + 1) % len(ring)) for step in range(len(ring))]
    sides = {(around[step - 1], around[step]) for around in TILE_CORNERS for step in range(6)}
    spokes = {
        (min(a, b), max(a, b)) for a, b in sides if (a, b) not in along and (b, a) not in along
    }
    return along + sorted(spokes)


ROAD_CORNERS: Final[tuple[tuple[Corner, Corner], ...]] = tuple(_roads())

# These two run in step: road CORNER_ROADS[c][i] leads from c to CORNER_NEIGHBOURS[c][i].
CORNER_ROADS: Final[tuple[tuple[Road, ...], ...]] = tuple(
    tuple(road for road, (a, b) in enumerate(ROAD_CORNERS) if corner in (a, b))
    for corner in range(CORNER_COUNT)
)


def other_end(road: Road, corner: Corner) -> Corner:
    """Where `road` leads from `corner`, which is one of its ends."""
    a, b = ROAD_CORNERS[road]
    return a + b - corner


CORNER_NEIGHBOURS: Final[tuple[tuple[Corner, ...], ...]] = tuple(
    tuple(other_end(road, corner) for road in CORNER_ROADS[corner])
    for corner in range(CORNER_COUNT)
)


def road_between(a: Corner, b: Corner) -> Road:
    """The road that joins two corners, or NO_ROAD if they are not neighbours."""
    for road in CORNER_ROADS[a]:
        if other_end(road, a) == b:
            return road
    return NO_ROAD


def _tiles_beside(tile: Tile) -> tuple[Tile, ...]:
    touching = {other for corner in TILE_CORNERS[tile] for other in CORNER_TILES[corner]}
    return tuple(sorted(touching - {tile}))


TILE_NEIGHBOURS: Final[tuple[tuple[Tile, ...], ...]] = tuple(
    _tiles_beside(tile) for tile in range(TILE_COUNT)
)

# Clockwise from the port of the first tile. A port lies along one coastal road and serves its ends.
PORT_ROADS: Final[tuple[Road, ...]] = (51, 24, 28, 31, 34, 38, 41, 44, 48)
PORT_CORNERS: Final[tuple[tuple[Corner, Corner], ...]] = tuple(
    ROAD_CORNERS[road] for road in PORT_ROADS
)


def _port_at(corner: Corner) -> Port:
    for port, (a, b) in enumerate(PORT_CORNERS):
        if corner in (a, b):
            return port
    return NO_PORT


CORNER_PORT: Final[tuple[Port, ...]] = tuple(_port_at(corner) for corner in range(CORNER_COUNT))
