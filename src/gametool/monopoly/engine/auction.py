"""Open, ascending auctions."""

from gametool.monopoly.engine import prices
from gametool.monopoly.engine.board import Square
from gametool.monopoly.engine.events import BANK, AuctionClosed, AuctionOpened, Bid, Reason
from gametool.monopoly.engine.state import Player
from gametool.monopoly.engine.table import Table


def hold(table: Table, deed: Square) -> None:
    """Bidding starts left of the current player, who may bid too. The winner may go into debt."""
    state = table.state
    if state.watched:
        state.emit(AuctionOpened(deed))
    first = state.current.seat + 1
    bidders = [
        player
        for player in state.players[first:] + state.players[:first]
        if player.may_buy and not player.out
    ]
    leader, price = BANK, 0
    while bidders and bidders[0].seat != leader and state.alive > 1:
        bidder = bidders.pop(0)
        bid = _take_bid(table, bidder, deed, price)
        if bid > 0:
            leader, price = bidder.seat, bid
            bidders.append(bidder)
    if state.alive == 1:
        leader, price = BANK, 0
    if state.watched:
        state.emit(AuctionClosed(deed, leader, price))
    if leader != BANK:
        state.pay(leader, BANK, price, Reason.AUCTION, deed)
        state.pass_deed(deed, leader)


def _take_bid(table: Table, bidder: Player, deed: Square, price: int) -> int:
    """A bid that stands, or 0."""
    state = table.state
    bid = table.bid(bidder, deed, price)
    if bid <= price:
        bid = 0
    too_high = bid > 0 and bid > bidder.cash and bid > prices.liquid_worth(state, bidder.seat)
    if state.watched and not bidder.out:
        refusal = "that is more than the player can raise" if too_high else ""
        state.emit(Bid(bidder.seat, deed, bid, refusal))
    return 0 if too_high else bid
