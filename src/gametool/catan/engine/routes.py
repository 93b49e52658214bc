"""Measuring a player's longest route.

A piece counts once, though a corner may be passed twice. A route may end at a rival's building,
but not go on through it.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from gametool.catan.engine.geometry import ROAD_COUNT
from gametool.catan.engine.masks import ROAD_ENDS, ROADS_AT, Mask, far_end, has, lowest

_WALKED: Final = -2  # in place of the owner of a road that the route already uses
_NOWHERE: Final = -1


@final
@mypyc_attr(acyclic=True)
class Routes:
    """The routes of `seat`, given who owns each road and the corners where rivals have built."""

    def __init__(self, road_owner: vec[i64], seat: i64, rivals: Mask) -> None:
        self._owner = road_owner[:]
        self._seat = seat
        self._rivals = rivals

    def longest(self) -> i64:
        best: i64 = 0
        for road in range(i64(ROAD_COUNT)):
            if self._owner[road] == self._seat:
                best = max(best, self.through(road))
        return best

    def through(self, road: i64) -> i64:
        """The length of the longest route that uses `road`, which need not be built yet."""
        start = lowest(ROAD_ENDS[road])
        owner = self._owner[road]
        self._owner[road] = _WALKED
        length = 1 + self._extend(start, far_end(road, start))
        self._owner[road] = owner
        return length

    def _extend(self, head: i64, tail: i64) -> i64:
        """The most pieces that can be added at `head`, and after those at `tail`."""
        best: i64 = 0 if tail == _NOWHERE else self._extend(tail, _NOWHERE)
        if has(self._rivals, head):
            return best
        for road in ROADS_AT[head]:
            if self._owner[road] == self._seat:
                self._owner[road] = _WALKED
                best = max(best, 1 + self._extend(far_end(road, head), tail))
                self._owner[road] = self._seat
        return best
