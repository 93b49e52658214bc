"""What production and corners are worth to a player, in pips."""

from typing import Final

from mypy_extensions import i64

from gametool.catan.agents.taste import Taste
from gametool.catan.engine.bundles import KINDS, Bundle, count, overlap
from gametool.catan.engine.resources import BRICK, LUMBER, ROCK, SHEEP, WHEAT
from gametool.catan.engine.table import Table

ALWAYS_USEFUL: Final = 0.3  # the share of its worth that a resource keeps, however plentiful


def resource_worth(resource: i64, taste: Taste) -> float:
    if resource <= BRICK:
        return taste.lumber if resource == LUMBER else taste.brick
    if resource == SHEEP:
        return taste.sheep
    return taste.wheat if resource == WHEAT else taste.rock


def production_worth(pips: Bundle, rates: Bundle, taste: Taste) -> float:
    """Each resource palls as it piles up, less so with a port, and pairs that build count extra."""
    worth = 0.0
    for resource in range(i64(KINDS)):
        made = float(count(pips, resource))
        if made:
            wanted = taste.variety * taste.glut / (taste.glut + made)
            sold = taste.port / (float(count(rates, resource)) + taste.port)
            worth += made * (
                resource_worth(resource, taste) * (ALWAYS_USEFUL + wanted) + sold * (1 - wanted)
            )
    roads = min(count(pips, LUMBER), count(pips, BRICK))
    cities = min(3 * count(pips, WHEAT), 2 * count(pips, ROCK))
    return worth + taste.road_pair * float(roads) + taste.city_pair * float(cities) / 2


def worth_with(table: Table, seat: i64, corner: i64, taste: Taste) -> float:
    """What the production of `seat` would be worth with a settlement, or a city, on `corner`."""
    pieces, island = table.pieces[seat], table.island
    rates = overlap(pieces.rates, island.corner_rates[corner])
    return production_worth(pieces.pips + island.corner_pips[corner], rates, taste)


def progress(table: Table) -> float:
    """How far the leader has come, from 0 after the opening to 1 at the target."""
    best: i64 = 2
    for seat in range(table.seats):
        best = max(best, table.points(seat))
    return min(1.0, float(best - 2) / float(max(table.rules.target - 2, i64(1))))
