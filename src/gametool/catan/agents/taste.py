"""The numbers behind the heuristic. benchmarks/catan_tune.py finds them by self-play."""

from typing import Final, final


@final
class Taste:
    """Worth is counted in pips: one pip is a card in 36 rolls."""

    def __init__(self) -> None:
        # Production
        self.lumber = 0.9
        self.brick = 0.9
        self.sheep = 0.85
        self.wheat = 1.1
        self.rock = 1.1
        self.glut = 8.0  # the pips of one resource at which more of it begins to pall
        self.variety = 0.8  # what the first pips of a resource are worth over the last
        self.port = 2.0  # what pips fetch at the bank, for each card that the rate buys
        self.road_pair = 0.15  # lumber matched with brick
        self.city_pair = 0.2  # wheat matched with rock
        # Goals
        self.point = 8.0
        self.late_point = 10.0  # more, by the end of the game
        self.city = 1.0
        self.settlement = 1.0
        self.distance = 0.85  # what is left of a site's worth for each road that it needs
        self.contested = 0.7  # and if a rival is as near
        self.card = 7.0
        self.late_card = 3.0
        self.army = 4.0  # more for a card while Largest Army is within reach
        self.longest_road = 0.7
        self.early_road = 0.5  # the share of that which counts at the start
        self.defence = 0.3  # of a Longest Road under threat
        self.finish = 2.0  # for whatever wins the game
        # Waiting
        self.patience = 2.0  # rolls added to every wait
        self.thrift = 0.5  # how much the cards already in hand count as a cost
        self.barter = 0.6  # the share of production that can go to the bank
        self.spare = 0.5  # the credit for spare cards too few to trade
        # The opening
        self.opening_cards = 0.3
        self.opening_room = 0.15
        self.opening_taken = 9.0  # the pips at which a site will not survive the opening
        # The robber and the cards
        self.leader = 0.3
        self.own_tile = 4.0
        self.theft = 4.0
        self.knight_delay = 0.3  # how far into the game a lone knight is kept against the robber
        self.monopoly_haul = 7.0
        # Offers
        self.margin = 0.02  # the gain in outlook for which an offer is accepted
        self.embargo = 2.5  # no trade with anybody this near to the target


TASTE: Final = Taste()
