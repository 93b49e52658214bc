"""The expert's decisions."""

from typing import Final

from mypy_extensions import mypyc_attr

from gametool.monopoly.agents.bargaining import fees
from gametool.monopoly.agents.expert.haggling import LEAST_GAIN, Market
from gametool.monopoly.agents.expert.outlook import WITH_TRADES, WITHOUT_TRADES, Outlook
from gametool.monopoly.agents.expert.purse import Purse
from gametool.monopoly.agents.expert.yields import yields_of
from gametool.monopoly.engine.actions import Action
from gametool.monopoly.engine.agent import Agent
from gametool.monopoly.engine.board import Square
from gametool.monopoly.engine.events import BANK
from gametool.monopoly.engine.view import View

OFFERS_A_TURN: Final = 6
RAISES_TO_PRICE: Final = 40  # it outbids by this fraction of the printed price


@mypyc_attr(allow_interpreted_subclasses=True)
class ExpertAgent(Agent):
    """Values deeds, bids and trades by the exact odds of whatever board it finds itself on."""

    def __init__(self, trades: bool = True) -> None:
        self.trades = trades

    def startup(self, game: View, indicator: bool | None = None) -> None:
        self._yields = yields_of(game.board)
        self._purse = Purse(game, self._yields)
        self._market = Market()
        self._trading = self.trades and game.rules.trading
        self._turn = -1
        self._offers_left = 0

    def make_pre_roll_move(self, game: View) -> Action:
        return self._leave_jail(game) or self.make_out_of_turn_move(game)

    def make_out_of_turn_move(self, game: View) -> Action:
        """Trade before our own throw, and build before the others', when the risk is theirs."""
        if game.offer is not None and self._likes_offer(game):
            return Action.accept_trade_offer()
        if not game.can_deal() or game.refusal:
            return game.done()
        if game.current == game.seat:
            return self._haggle(game) or game.done()
        return self._purse_now(game).invest(game) or game.done()

    def make_post_roll_move(self, game: View) -> Action:
        deed = game.for_sale
        if deed is None or game.cash() >= deed.price or game.refusal:
            return game.done()
        purse = self._purse_now(game)
        if game.cash() + purse.credit < deed.price or not self._should_buy(game, deed):
            return game.done()
        return purse.mortgage() or game.done()

    def make_buy_property_decision(self, game: View, deed: Square) -> bool:
        return game.cash() >= deed.price and self._should_buy(game, deed)

    def make_bid(self, game: View, deed: Square, current_bid: int) -> int:
        bid = current_bid + max(1, deed.price // RAISES_TO_PRICE)
        affordable = bid <= game.cash() + self._purse_now(game).credit
        return bid if affordable and self._is_worth(game, deed, bid) else 0

    def handle_negative_cash_balance(self, game: View) -> Action:
        if game.liquid_worth() < 0 or game.refusal:
            return game.done()
        return self._purse_now(game).mortgage() or game.raise_cash() or game.done()

    def _outlook(self, game: View) -> Outlook:
        return Outlook(game, self._yields, WITH_TRADES if self._trading else WITHOUT_TRADES)

    def _purse_now(self, game: View) -> Purse:
        if self._purse.revision != game.revision:
            self._purse = Purse(game, self._yields)
        return self._purse

    def _leave_jail(self, game: View) -> Action | None:
        """Jail is the best place once a turn's rents outweigh half of its salary and bargains."""
        if not game.in_jail() or game.refusal:
            return None
        on_sale = sum(self._yields.chance(deed) * deed.price for deed in game.deeds(BANK))
        gain = (self._yields.salary + on_sale) / 2
        if game.rules.rent_in_jail and self._purse_now(game).toll > gain:
            return None
        if game.jail_cards() > 0:
            return Action.use_get_out_of_jail_card()
        return Action.pay_jail_fine() if game.cash() >= game.rules.jail_fine else None

    def _should_buy(self, game: View, deed: Square) -> bool:
        """Not if it will go for less at auction, among rivals who are short of cash."""
        if not game.rules.auctions:
            outlook = self._outlook(game)
            return outlook.after(BANK, (deed,), (), deed.price, 0) > outlook.now()
        return any(game.cash(other) >= deed.price for other in game.opponents())

    def _is_worth(self, game: View, deed: Square, price: int) -> bool:
        """Whether we had rather pay `price` than see a rival, who has the cash, get it for that."""
        outlook = self._outlook(game)
        owning = outlook.after(BANK, (deed,), (), price, 0)
        rivals = [other for other in game.opponents() if game.cash(other) >= price]
        if not rivals:
            return owning > outlook.now()
        return any(owning > outlook.after(other, (), (deed,), 0, price) for other in rivals)

    def _likes_offer(self, game: View) -> bool:
        offer = game.offer
        if offer is None or not self.trades or game.why_not(Action.accept_trade_offer()):
            return False
        cards = (offer.cards_wanted - offer.cards_offered) * game.rules.jail_fine
        cash = offer.cash_wanted - offer.cash_offered + cards
        taken, given = offer.deeds_offered, offer.deeds_wanted
        outlook = self._outlook(game)
        costs = cash + fees(game, taken), fees(game, given) - cash
        return outlook.after(offer.from_player, taken, given, *costs) > outlook.now() + LEAST_GAIN

    def _haggle(self, game: View) -> Action | None:
        if self._turn != game.turn:
            self._turn = game.turn
            self._offers_left = OFFERS_A_TURN if self._trading else 0
        if self._offers_left == 0 or not self._market.deals(game) or _awaits_answer(game):
            return None
        purse = self._purse_now(game)
        deal = self._market.best(game, self._outlook(game), game.cash() + purse.credit)
        if deal is not None and deal.outlay(game) > game.cash():
            kept = deal.offered[0].group if deal.offered else -1
            if deal.outlay(game) <= game.cash() + purse.credit_without(kept):
                return purse.mortgage(kept)
            deal = None
        self._offers_left = 0 if deal is None else self._offers_left - 1
        return None if deal is None else deal.put(game)


def _awaits_answer(game: View) -> bool:
    return not all(game.can_offer(other) for other in game.opponents())
