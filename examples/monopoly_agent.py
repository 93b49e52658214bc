"""A Monopoly agent. Try it against three background agents:

gametool monopoly simulate -a examples/monopoly_agent.py:Landlord -n 200
"""

from gametool.monopoly import Action, Agent


class Landlord(Agent):
    """Buys all it can, pays well for the street that completes a set, and builds at once."""

    reads_history = False

    def __init__(self, reserve=100, premium=4):
        self.reserve = reserve
        self.premium = premium

    def startup(self, game, indicator=None):
        self.asked = {}  # the turn on which each street was last asked for

    def make_pre_roll_move(self, game):
        for action in game.legal_actions():
            if action.verb == "improve_property" and self.can_spare(game, action.deed.house_price):
                return action
            if action.verb == "free_mortgage" and self.can_spare(game, 3 * action.deed.mortgage):
                return action
        return self.ask_for_a_street(game) or game.done()

    def can_spare(self, game, amount):
        return game.cash() - amount >= self.reserve

    def ask_for_a_street(self, game):
        for other in game.opponents():
            for deed in game.deeds(other):
                price = self.premium * deed.price
                wanted = deed.color and game.completes_set(deed) and self.can_spare(game, price)
                if wanted and self.asked.get(deed) != game.turn and game.can_offer(other):
                    self.asked[deed] = game.turn
                    return Action.make_trade_offer(
                        game.seat, other, deeds_wanted=[deed], cash_offered=price
                    )
        return None
