"""A Catan bot that builds the best thing that it can afford, and opens on the most pips.

gametool catan simulate -a examples/catan_bot.py:Builder -a random -a random -a random
"""

from gametool.catan import Agent, Kind, legal_actions

# Best first. It never offers a trade or accepts one, as ending and declining come earlier.
FAVOURITES = [
    Kind.CITY,
    Kind.SETTLE,
    Kind.KNIGHT,
    Kind.PLENTY,
    Kind.MONOPOLY,
    Kind.ROAD_BUILDING,
    Kind.BUY,
    Kind.ROAD,
    Kind.TRADE,
    Kind.END,
    Kind.DECLINE,
]


class Builder(Agent):
    def __init__(self, variety=2):
        self.variety = variety  # the pips that each different resource at a corner is worth

    def decide(self, view):
        actions = legal_actions(view)
        for kind in FAVOURITES:
            if liked := [action for action in actions if action.kind is kind]:
                actions = liked
                break
        return max(actions, key=lambda action: self.score(view, action) + self.rng.random())

    def score(self, view, action):
        """How an action compares with the others of its kind."""
        if action.kind in (Kind.SETTLE, Kind.CITY):
            pips = view.table.board.corner_pips(action.place)
            return sum(pips) + self.variety * sum(map(bool, pips))
        if action.kind in (Kind.ROBBER, Kind.KNIGHT):
            if view.table.touches(view.seat, action.place):
                return -1
            return view.table.board.pips[action.place]
        # Part with what is plentiful, and ask for what is scarce.
        swaps = zip(view.resources, action.gives, action.gets, strict=True)
        return sum(held * (give - get) for held, give, get in swaps)
