"""The standard opponent, after GNOME's background agent."""

from typing import Final

from mypy_extensions import mypyc_attr

from gametool.core.errors import InputError
from gametool.monopoly.agents.bargaining import Bargain, Values, fees, find_bargains
from gametool.monopoly.engine.actions import Action, Offer
from gametool.monopoly.engine.agent import Agent
from gametool.monopoly.engine.board import Kind, Square
from gametool.monopoly.engine.view import View

NEVER: Final = 1 << 60  # as an amount of cash to wait for
STALE: Final = -1  # as the revision or turn that a plan was made for

BID_STEPS: Final = 4  # a bid closes this fraction of the gap to the most that it would pay
SMALLEST_RAISE: Final = 5


@mypyc_attr(allow_interpreted_subclasses=True)
class BackgroundAgent(Agent):
    """Buys, trades for monopolies at a fair price and builds, keeping a reserve of cash."""

    def __init__(self, reserve: int = 200, trades: bool = True) -> None:
        if reserve < 0:
            raise InputError("reserve must be 0 or more")
        self.reserve = reserve
        self.trades = trades

    def startup(self, game: View, indicator: bool | None = None) -> None:
        self._values = Values(game.board)
        self._bargains: list[Bargain] = []
        self._bargains_for = STALE
        self._proposed_on = STALE
        self._solvent_on = STALE
        # The next thing to spend on is worked out once, and then waits for the cash.
        self._project: Square | None = None
        self._project_cash = NEVER
        self._project_for = STALE

    def make_pre_roll_move(self, game: View) -> Action:
        if game.in_jail() and game.cash() >= self.reserve:
            if game.jail_cards() > 0:
                return Action.use_get_out_of_jail_card()
            if game.cash() >= game.rules.jail_fine:
                return Action.pay_jail_fine()
        return self._answer(game) or self._invest(game) or self._propose(game) or game.done()

    def make_out_of_turn_move(self, game: View) -> Action:
        return self._answer(game) or self._invest(game) or game.done()

    def make_post_roll_move(self, game: View) -> Action:
        """Mortgage loose deeds, if that buys one that completes a set."""
        deed = game.for_sale
        if deed is None or game.cash() >= deed.price or not game.completes_set(deed):
            return game.done()
        spare = [
            each for each in game.deeds() if each.group != deed.group and _is_loose(game, each)
        ]
        if game.cash() + sum(each.mortgage for each in spare) < deed.price:
            return game.done()
        return Action.mortgage_property(spare[0])

    def make_buy_property_decision(self, game: View, deed: Square) -> bool:
        return self._spendable(game, deed) >= deed.price

    def make_bid(self, game: View, deed: Square, current_bid: int) -> int:
        worth: int = deed.price + self._values.change(game, game.seat, deed.group, 1) // 2
        limit = min(worth, self._spendable(game, deed))
        if current_bid >= limit:
            return 0
        return min(limit, current_bid + max(SMALLEST_RAISE, (limit - current_bid) // BID_STEPS))

    def handle_negative_cash_balance(self, game: View) -> Action:
        if self._solvent_on != game.turn and game.liquid_worth() < 0:
            return game.done()
        self._solvent_on = game.turn
        return game.raise_cash() or game.done()

    def _spendable(self, game: View, deed: Square) -> int:
        """The reserve is given up only for a deed that completes a set."""
        return game.cash() if game.completes_set(deed) else game.cash() - self.reserve

    def _answer(self, game: View) -> Action | None:
        offer = game.offer
        if offer is None or not self.trades or not self._likes(game, offer):
            return None
        accept = Action.accept_trade_offer()
        return None if game.why_not(accept) else accept

    def _likes(self, game: View, offer: Offer) -> bool:
        outlay = offer.cash_wanted - offer.cash_offered + fees(game, offer.deeds_offered)
        affordable = outlay <= 0 or game.cash() - outlay >= self.reserve
        return affordable and self._values.is_fair(game, offer)

    def _propose(self, game: View) -> Action | None:
        """The best bargain that both can afford. Each is put once, until deeds change hands."""
        if self._proposed_on == game.turn:  # the answer to one offer changes the price of the next
            return None
        if self._bargains_for != game.transfers:
            self._bargains_for = game.transfers
            trading = self.trades and game.rules.trading
            self._bargains = find_bargains(game, self._values) if trading else []
        best: Bargain | None = None
        for bargain in self._bargains:
            better = best is None or bargain.surplus > best.surplus
            if better and bargain.is_affordable(game, self.reserve):
                best = bargain
        if best is None or not game.can_offer(best.other):
            return None
        self._bargains.remove(best)
        best = best.repriced(game, self._values)
        if best.is_affordable(game, self.reserve):
            self._proposed_on = game.turn
            return best.offer(game)
        self._bargains.append(best)
        return None

    def _invest(self, game: View) -> Action | None:
        """Build, or lift a mortgage, once the reserve allows it."""
        cash = game.cash()
        if cash < self.reserve:
            return None
        if self._project_for != game.own_revision:
            self._plan(game)
        if cash < self._project_cash or not game.can_deal():
            return None
        deed = self._project
        assert deed is not None
        if not game.is_mortgaged(deed):
            return Action.improve_property(deed)
        return Action.free_mortgage(deed) if cash >= game.lifting_cost(deed) else None

    def _plan(self, game: View) -> None:
        """Free the sets first, then build on them, and last free the loose deeds."""
        self._project_for = game.own_revision
        deed = _next_for_sets(game) or _dearest_mortgaged(game)
        self._project = deed
        if deed is None:
            self._project_cash = NEVER
        else:
            cost = game.lifting_cost(deed) if game.is_mortgaged(deed) else deed.house_price
            self._project_cash = cost + self.reserve


def _is_loose(game: View, deed: Square) -> bool:
    return not game.is_mortgaged(deed) and not game.has_set(deed.group)


def _next_for_sets(game: View) -> Square | None:
    """A mortgaged street of a set, or else the one where a building adds most rent for its cost."""
    best: Square | None = None
    best_yield = 0.0
    for group in game.sets():
        if group.kind is not Kind.STREET:
            continue
        lowest, level = group.deeds[0], NEVER
        for street in group.deeds:
            if game.is_mortgaged(street):
                return street
            if game.level(street) <= level:  # of equals the last, which is the dearest
                lowest, level = street, game.level(street)
        if _is_in_stock(game, level + 1):
            gain = lowest.rents[level + 1] - lowest.rents[level]
            earning = float(gain) / float(lowest.house_price + 1)
            if best is None or earning > best_yield:
                best, best_yield = lowest, earning
    return best


def _is_in_stock(game: View, level: int) -> bool:
    hotel = game.rules.houses_per_hotel + 1
    return game.houses_left > 0 if level < hotel else level == hotel and game.hotels_left > 0


def _dearest_mortgaged(game: View) -> Square | None:
    best: Square | None = None
    for deed in game.deeds():
        if game.is_mortgaged(deed) and (best is None or deed.price > best.price):
            best = deed
    return best
