"""How a position is likely to turn out, if everyone earns the average and builds when they can.

Since building waits for cash, a monopoly counts for little in poor hands, and cash counts for more
in the hands of whoever can build with it. That is what prices a trade.
"""

import math
from typing import Final, final

from gametool.monopoly.agents.expert.yields import Ladder, Yields
from gametool.monopoly.engine.board import Group, Square
from gametool.monopoly.engine.events import BANK
from gametool.monopoly.engine.view import View

STEPS: Final = 4
LEAD_SCALE: Final = 2.0  # a lead of so many times the starting cash multiplies the odds by e

BUILDINGS_KEEP: Final = 0.5  # of their cost
PAYING_LEVEL: Final = 3.0


@final
class Horizon:
    """How far to look, and what the hope of a whole colour is worth, in rounds of its built income.

    A colour is *open* to a player while nobody else has any of it, and *split* after that.
    """

    def __init__(self, rounds: float, open_hope: float, split_hope: float) -> None:
        self.rounds: Final = rounds
        self.open_hope: Final = open_hope
        self.split_hope: Final = split_hope


# Both were tuned in play against `background`. Trades start a race that luck soon decides, of which
# distant averages know nothing. Without them, a deed is held for the whole of a long game.
WITH_TRADES: Final = Horizon(10.0, 20.0, 20.0)
WITHOUT_TRADES: Final = Horizon(60.0, 100.0, 0.0)


@final
class Plot:
    """A colour group that is being built up."""

    def __init__(self, ladder: Ladder, level: float) -> None:
        self.ladder: Final = ladder
        self.level = level

    def next_return(self) -> float:
        return self.ladder.returns[int(self.level)] if self.level < self.ladder.top else 0.0


@final
class Estate:
    """One player's wealth as it is projected. `income` is from one opponent's turn."""

    def __init__(self, cash: float) -> None:
        self.cash = cash
        self.assets = 0.0
        self.income = 0.0
        self.plots: Final[list[Plot]] = []

    def build(self) -> None:
        """Spend all the cash on the best returns."""
        while self.cash > 0.0:
            best: Plot | None = None
            for plot in self.plots:
                if plot.next_return() > (0.0 if best is None else best.next_return()):
                    best = plot
            if best is None:
                return
            ladder = best.ladder
            goal = float(int(best.level) + 1)
            level = min(goal, best.level + self.cash / ladder.cost)
            spent = (level - best.level) * ladder.cost
            self.income += ladder.income(level) - ladder.income(best.level)
            self.assets += spent * BUILDINGS_KEEP
            self.cash = self.cash - spent if level == goal else 0.0
            best.level = level


@final
class Outlook:
    """The position that `game` shows, and others that are one exchange away from it."""

    def __init__(self, game: View, yields: Yields, horizon: Horizon) -> None:
        self._horizon: Final = horizon
        self._game: Final = game
        self._yields: Final = yields
        self._seats: Final = [game.seat, *game.opponents()]
        self._owners: Final = [BANK] * len(game.board.squares)
        for deed in game.board.deeds:
            self._owners[deed.index] = game.owner(deed)

    def now(self) -> float:
        return self.after(BANK, (), (), 0, 0)

    def after(
        self,
        other: int,
        taken: tuple[Square, ...],
        given: tuple[Square, ...],
        my_cost: int,
        their_cost: int,
    ) -> float:
        """The log-odds of winning once we have `taken`, `other` has `given`, and both have paid."""
        game, owners = self._game, self._owners.copy()
        for deed in taken:
            owners[deed.index] = game.seat
        for deed in given:
            owners[deed.index] = other
        estates = [Estate(float(game.cash(seat))) for seat in range(game.seats)]
        estates[game.seat].cash -= my_cost
        if other != BANK:
            estates[other].cash -= their_cost
        for group in game.board.groups:
            self._count_group(group, owners, estates)
        return self._log_odds([estates[seat] for seat in self._seats])

    def _count_group(self, group: Group, owners: list[int], estates: list[Estate]) -> None:
        size = len(group.deeds)
        ladder = self._yields.ladders[group.index]
        for deed in group.deeds:
            owner = owners[deed.index]
            if owner == BANK:
                continue
            held = unsold = 0
            for each in group.deeds:
                held += owners[each.index] == owner
                unsold += owners[each.index] == BANK
            estate = estates[owner]
            if ladder is not None and held == size:
                self._count_set(group, ladder, estate)
                return
            self._count_loose(deed, held, estate)
            if ladder is not None:  # the hope of completing it, or of being paid to
                share = float(held) / float(size * size)
                is_open = held + unsold == size
                hope = self._horizon.open_hope if is_open else self._horizon.split_hope
                estate.assets += hope * share * ladder.income(min(PAYING_LEVEL, ladder.top))

    def _count_set(self, group: Group, ladder: Ladder, estate: Estate) -> None:
        game, levels = self._game, 0
        for street in group.deeds:
            levels += game.level(street)
            estate.assets += street.price + BUILDINGS_KEEP * street.house_price * game.level(street)
            if game.is_mortgaged(street):
                estate.cash -= game.lifting_cost(street)
        plot = Plot(ladder, float(levels) / float(len(group.deeds)))
        estate.plots.append(plot)
        estate.income += ladder.income(plot.level)

    def _count_loose(self, deed: Square, held: int, estate: Estate) -> None:
        estate.assets += deed.price - deed.mortgage
        if not self._game.is_mortgaged(deed):
            estate.income += self._yields.bare[deed.index][held]
            estate.assets += deed.mortgage

    def _log_odds(self, estates: list[Estate]) -> float:
        """Ours is the first estate."""
        for _ in range(STEPS):
            rents = 0.0
            for estate in estates:
                estate.build()
                rents += estate.income
            for estate in estates:
                flow = self._yields.salary + estate.income * len(estates) - rents
                estate.cash += self._horizon.rounds / STEPS * flow
        scale = LEAD_SCALE * max(100.0, float(self._game.rules.starting_cash))
        wealth = [(estate.cash + estate.assets) / scale for estate in estates]
        if len(wealth) == 1:
            return 0.0
        richest = max(wealth[1:])
        rivals = 0.0
        for each in wealth[1:]:
            rivals += math.exp(each - richest)
        return wealth[0] - richest - math.log(rivals)
