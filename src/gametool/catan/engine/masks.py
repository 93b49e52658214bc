"""Sets of corners, tiles or seats as the bits of an integer, and the island in that form.

To visit the members of a mask:

    while mask:
        member = lowest(mask)
        mask &= mask - 1
"""

from collections.abc import Iterable
from typing import Final, TypeAlias

from librt.vecs import vec
from mypy_extensions import i64

from gametool.catan.engine.geometry import (
    CORNER_COUNT,
    CORNER_NEIGHBOURS,
    CORNER_ROADS,
    ROAD_CORNERS,
    TILE_CORNERS,
    TILE_COUNT,
)

Mask: TypeAlias = i64

ALL_CORNERS: Final[Mask] = (1 << CORNER_COUNT) - 1
ALL_TILES: Final[Mask] = (1 << TILE_COUNT) - 1

# Every power of two that fits in a mask leaves a different remainder on division by 67.
_PRIME: Final = 67
_POWERS: Final = {(1 << power) % _PRIME: power for power in range(63)}
_POWER_BY_REMAINDER: Final = vec[i64]([_POWERS.get(remainder, -1) for remainder in range(_PRIME)])


def bit(member: i64) -> Mask:
    first: i64 = 1
    return first << member


def has(mask: Mask, member: i64) -> bool:
    return (mask >> member) & 1 != 0


def lowest(mask: Mask) -> i64:
    """The smallest member, or -1 if there is none."""
    return _POWER_BY_REMAINDER[(mask & -mask) % _PRIME]


def size(mask: Mask) -> i64:
    found: i64 = 0
    while mask:
        mask &= mask - 1
        found += 1
    return found


def members(mask: Mask) -> list[int]:
    found: list[int] = []
    while mask:
        found.append(lowest(mask))
        mask &= mask - 1
    return found


def mask_of(items: Iterable[int]) -> Mask:
    mask: Mask = 0
    for item in items:
        mask |= bit(item)
    return mask


AROUND_TILE: Final = vec[i64]([mask_of(corners) for corners in TILE_CORNERS])
BESIDE_CORNER: Final = vec[i64]([mask_of(corners) for corners in CORNER_NEIGHBOURS])
ROAD_ENDS: Final = vec[i64]([mask_of(corners) for corners in ROAD_CORNERS])
ROADS_AT: Final = vec[vec[i64]]([vec[i64](roads) for roads in CORNER_ROADS])
_SUM_OF_ENDS: Final = vec[i64]([first + second for first, second in ROAD_CORNERS])


def far_end(road: i64, corner: i64) -> i64:
    """Where `road` leads from `corner`, which is one of its ends."""
    return _SUM_OF_ENDS[road] - corner
