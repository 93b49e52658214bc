"""Choosing the two opening settlements and their roads."""

from mypy_extensions import i64

from gametool.catan.agents.taste import Taste
from gametool.catan.agents.worth import production_worth, worth_with
from gametool.catan.engine.actions import ROAD_AT, SETTLE_AT, Action
from gametool.catan.engine.bundles import total
from gametool.catan.engine.masks import BESIDE_CORNER, ROADS_AT, bit, far_end, lowest, size
from gametool.catan.engine.rules import NOBODY
from gametool.catan.engine.view import View


def corner_score(view: View, corner: i64, taste: Taste) -> float:
    """How good an opening settlement on `corner` is: by what it yields, and its room to grow."""
    table = view.table
    score = worth_with(table, view.seat, corner, taste)
    if table.pieces[view.seat].settlements:
        score += taste.opening_cards * float(total(table.opening_cards(corner)))
    for road in ROADS_AT[corner]:
        beyond = BESIDE_CORNER[far_end(road, corner)] & table.spaced & ~bit(corner)
        score += taste.opening_room * float(size(beyond))
    return score


def opening_settlement(view: View, taste: Taste) -> Action:
    corners = view.table.spaced
    chosen = lowest(corners)
    most = 0.0
    while corners:
        corner = lowest(corners)
        corners &= corners - 1
        score = corner_score(view, corner, taste)
        if score > most:
            chosen, most = corner, score
    return SETTLE_AT[chosen]


def opening_road(view: View, taste: Taste) -> Action:
    """The road towards the best sites that are likely to outlast the opening."""
    settled = view.turn.settled
    chosen = ROADS_AT[settled][0]
    most = -1.0
    for road in ROADS_AT[settled]:
        if view.table.road_owner[road] == NOBODY:
            score = _prospects(view, far_end(road, settled), taste)
            if score > most:
                chosen, most = road, score
    return ROAD_AT[chosen]


def _prospects(view: View, corner: i64, taste: Taste) -> float:
    table = view.table
    pieces = table.pieces[view.seat]
    present = production_worth(pieces.pips, pieces.rates, taste)
    to_come = float(2 * table.seats - size(table.built))
    best = 0.0
    every = 0.0
    for road in ROADS_AT[corner]:
        site = far_end(road, corner)
        if table.road_owner[road] == NOBODY and table.is_spaced(site):
            gain = taste.point / 4 + worth_with(table, view.seat, site, taste) - present
            lure = float(total(table.island.corner_pips[site])) / taste.opening_taken
            gain /= 1.0 + to_come * lure * lure * lure * lure / 2  # somebody else may take it
            best = max(best, gain)
            every += gain
    return best + 0.3 * every
