"""A quick, local guess at what an edge is worth, under any rules and weights."""

from typing import Final

from mypy_extensions import i64

from gametool.dots.engine.solving.web import Web

REACH: Final = 12  # boxes along a chain; those further on hardly change what it is worth


def swing(web: Web, edge: i64) -> i64:
    """The points that `edge` earns, less what the chains that it opens give to the opponent.

    The boxes of an open chain go to each player by turns under alternate rules, and all to one
    under classic rules. Either way a player stops where going on would lose points.
    """
    one, other = web.before[edge], web.after[edge]
    gain: i64 = 0
    if web.missing[one] == 1:
        gain += web.weights[one]
    if web.missing[other] == 1:
        gain += web.weights[other]
    first: i64 = 0
    second: i64 = 0
    if web.missing[one] == 2:
        first = _offer(web, edge, one, other, REACH)
    if web.missing[other] == 2:
        second = _offer(web, edge, other, one, REACH)
    if not web.classic:
        return gain - max(first, second) + min(first, second) // 2  # each player gets one side
    return gain + first + second if web.closes(edge) else -first - second


def _offer(web: Web, edge: i64, box: i64, origin: i64, reach: i64) -> i64:
    """What `box`, once `edge` has opened it, is worth to the next mover. Never negative."""
    edge ^= web.exits[box]
    beyond = web.across(edge, box)
    points = web.weights[box]
    if web.missing[beyond] == 1 or (beyond == origin and web.missing[beyond] == 2):
        points += web.weights[beyond]
    elif web.missing[beyond] == 2 and reach:
        more = _offer(web, edge, beyond, origin, reach - 1)
        points += more if web.classic else -more
    return max(points, 0)
