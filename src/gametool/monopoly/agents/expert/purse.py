"""Where cash goes: what to keep against rent, what to mortgage for more, and what to build."""

import math
from typing import Final, final

from gametool.monopoly.agents.expert.yields import Yields
from gametool.monopoly.engine.actions import Action
from gametool.monopoly.engine.board import Kind, Square
from gametool.monopoly.engine.events import BANK
from gametool.monopoly.engine.view import View

CAUTION: Final = 0.6  # small, since a house in time earns more than a forced sale loses
SCARCE_HOUSES: Final = 10


@final
class Purse:
    """Worked out for one state of the deeds and buildings. Only cash may change under it."""

    def __init__(self, game: View, yields: Yields) -> None:
        self.revision: Final = game.revision
        self._yields: Final = yields
        self.toll = 0.0  # the rent that we can expect to pay in a turn
        self._spare: list[Square] = []  # to mortgage, the least missed first
        self._liftable: Square | None = None
        self._street: Square | None = None
        self._return = 0.0  # on building there, a dollar and an opponent's turn
        self.reserve: Final = self._weigh_rents(game)
        self._sort_deeds(game)
        self.credit: Final = sum(deed.mortgage for deed in self._spare)

    def mortgage(self, keep: int = -1) -> Action | None:
        """Raise some cash on a loose deed, outside the group `keep`."""
        spare = [deed for deed in self._spare if deed.group != keep]
        return Action.mortgage_property(spare[0]) if spare else None

    def credit_without(self, keep: int) -> int:
        return sum(deed.mortgage for deed in self._spare if deed.group != keep)

    def invest(self, game: View) -> Action | None:
        """Build, mortgaging what earns less to do so; with nothing to build, lift a mortgage."""
        street, cash = self._street, game.cash()
        if street is None:
            deed = self._liftable
            if (
                deed is None
                or cash < game.lifting_cost(deed) + self.reserve + game.rules.go_increment
            ):
                return None
            return Action.free_mortgage(deed)
        lifting = game.is_mortgaged(street)
        cost = game.lifting_cost(street) if lifting else street.house_price
        if cash + self.credit < cost + self.reserve:
            return None
        if cash >= cost:
            return Action.free_mortgage(street) if lifting else Action.improve_property(street)
        return self.mortgage() if self._earning(game, self._spare[0]) < self._return else None

    def _weigh_rents(self, game: View) -> int:
        """A reserve in proportion to the spread of a turn's rent, which the dearest ones decide."""
        squares = 0.0
        for deed in game.board.deeds:
            if game.owner(deed) != game.seat and game.owner(deed) != BANK:
                rent = float(game.rent(deed, 7))
                self.toll += self._yields.chance(deed) * rent
                squares += self._yields.chance(deed) * rent * rent
        return int(CAUTION * math.sqrt(squares))

    def _sort_deeds(self, game: View) -> None:
        loose = []
        for deed in game.deeds():
            if deed.kind is Kind.STREET and game.has_set(deed.group):
                self._consider_street(game, deed)
            else:
                loose.append((self._earning(game, deed), deed.index))
        for _, index in sorted(loose):
            deed = game.board.squares[index]
            if game.is_mortgaged(deed):
                self._liftable = deed
            elif deed.mortgage > 0:
                self._spare.append(deed)

    def _consider_street(self, game: View, street: Square) -> None:
        ladder, level = self._yields.ladders[street.group], game.level(street)
        assert ladder is not None
        if level >= ladder.top or not (game.is_mortgaged(street) or _is_next(game, street)):
            return
        # Between the streets of one colour, the busier comes first.
        promise = ladder.returns[level] * (1.0 + self._yields.chance(street))
        if promise > self._return:
            self._street, self._return = street, promise

    def _earning(self, game: View, deed: Square) -> float:
        """For each dollar of its mortgage."""
        return self._yields.bare[deed.index][game.held(deed.group)] / (deed.mortgage + 1.0)


def _is_next(game: View, street: Square) -> bool:
    """Whether the rules and the bank's stock let the next building go there, and it should."""
    level = game.level(street)
    for each in game.board.groups[street.group].deeds:
        if game.is_mortgaged(each) or game.level(each) < level:
            return False
    if level < game.rules.houses_per_hotel:
        return game.houses_left > 0
    return game.hotels_left > 0 and not _houses_are_wanted(game)


def _houses_are_wanted(game: View) -> bool:
    """A hotel gives its houses back to the bank, which is a gift to a rival who lacks them."""
    wanted = 0
    for other in game.opponents():
        for group in game.sets(other):
            for street in group.deeds if group.kind is Kind.STREET else ():
                wanted += max(0, game.rules.houses_per_hotel - game.level(street))
    return game.houses_left < min(wanted, SCARCE_HOUSES)
