"""The five resources, what things cost in them, and how often each number is rolled."""

from typing import Final, TypeAlias

Resource: TypeAlias = int
Cards: TypeAlias = tuple[int, ...]  # a count for each resource, in the order of RESOURCES

LUMBER: Final = 0
BRICK: Final = 1
SHEEP: Final = 2
WHEAT: Final = 3
ROCK: Final = 4
DESERT: Final = 5  # the tile that yields nothing
ANY: Final = 5  # the 3:1 port

RESOURCE_COUNT: Final = 5
RESOURCES: Final[tuple[Resource, ...]] = (LUMBER, BRICK, SHEEP, WHEAT, ROCK)
RESOURCE_NAMES: Final[tuple[str, ...]] = ("lumber", "brick", "sheep", "wheat", "rock")
TILE_NAMES: Final[tuple[str, ...]] = (*RESOURCE_NAMES, "desert")
PORT_NAMES: Final[tuple[str, ...]] = (*RESOURCE_NAMES, "any")
RESOURCE_LETTERS: Final = "lbsgr"  # g for grain, since w could be wood, wheat or wool

ROAD_COST: Final[Cards] = (1, 1, 0, 0, 0)
SETTLEMENT_COST: Final[Cards] = (1, 1, 1, 1, 0)
CITY_COST: Final[Cards] = (0, 0, 0, 2, 3)
CARD_COST: Final[Cards] = (0, 0, 1, 1, 1)  # a development card

# PIPS[n] of the 36 throws of two dice add up to n.
THROWS: Final = 36
PIPS: Final[tuple[int, ...]] = (0, 0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)
