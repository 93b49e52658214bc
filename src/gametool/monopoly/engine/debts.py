"""Debts: raising the cash for them, paying them, and bankruptcy when that cannot be done.

A debt comes off the debtor's cash at once, but reaches the creditor only when the cash is there,
so no money is ever invented.
"""

from typing import Final

from gametool.monopoly.engine import buildings, deals, prices, trades
from gametool.monopoly.engine.actions import Action, Verb
from gametool.monopoly.engine.board import Kind, Square
from gametool.monopoly.engine.events import BANK, Acted, Eliminated, Paid, Reason
from gametool.monopoly.engine.rules import Estate
from gametool.monopoly.engine.state import Debt, Player, State

# What a player gives up, from the least missed to the most.
LOOSE_DEED: Final = 0
DEED_OF_A_SET: Final = 1
BUILDING: Final = 2
NOTHING_LEFT: Final = 3


def least_sacrifice(state: State, player: Player) -> Action | None:
    """The next step in raising cash. Taken to the end, these steps raise all that can be."""
    best: Square | None = None
    best_rank = NOTHING_LEFT
    for deed in player.deeds:
        rank = _sacrifice(state, player, deed)
        cheaper = best is not None and deed.price < best.price
        if rank < best_rank or (rank == best_rank and cheaper):
            best, best_rank = deed, rank
    if best is None:
        return None
    if best_rank == BUILDING:
        return Action(Verb.SELL_HOUSE_HOTEL, best)
    if state.mortgaged[best.index] or prices.deed_proceeds(state, best) > best.mortgage:
        return Action(Verb.SELL_PROPERTY, best)
    return Action(Verb.MORTGAGE_PROPERTY, best)


def _sacrifice(state: State, player: Player, deed: Square) -> int:
    if state.is_built(deed.group):
        return NOTHING_LEFT if buildings.selling_refusal(state, deed) else BUILDING
    if prices.deed_proceeds(state, deed) == 0:
        return NOTHING_LEFT
    in_set = deed.kind is Kind.STREET and state.has_set(player, deed.group)
    return DEED_OF_A_SET if in_set else LOOSE_DEED


def settle(state: State, player: Player) -> None:
    """Pay a player's debts, raising what is missing. Only one who cannot pay goes bankrupt."""
    if player.cash < 0 and prices.liquid_worth(state, player.seat) < 0:
        eliminate(state, player)
        return
    while player.cash < 0:
        action = least_sacrifice(state, player)
        assert action is not None
        if state.watched:
            state.emit(Acted(player.seat, action, "", True))
        deals.perform(state, player, action)
    while player.debts:
        _pay_oldest(state, player)


def _pay_oldest(state: State, player: Player) -> None:
    debt = player.debts.pop(0)
    state.open_debts -= 1
    payee = _payee(state, debt)
    state.credit(payee, debt.amount)
    if state.watched:
        state.emit(Paid(player.seat, payee, debt.amount, debt.reason, debt.square, True))


def _payee(state: State, debt: Debt) -> int:
    """The bank collects for a creditor who has since left the game."""
    return BANK if debt.payee >= 0 and state.players[debt.payee].out else debt.payee


def eliminate(state: State, player: Player) -> None:
    """Take a player out of the game. The first creditor who cannot be paid gets what is left."""
    in_hand = player.cash + sum([debt.amount for debt in player.debts])
    while player.debts and player.debts[0].amount <= in_hand:
        in_hand -= player.debts[0].amount
        _pay_oldest(state, player)
    creditor = max(BANK, _payee(state, player.debts[0])) if player.debts else BANK
    state.open_debts -= len(player.debts)
    player.debts.clear()
    player.cash = in_hand
    player.out, player.jailed, player.offer = True, False, None
    state.alive -= 1
    state.eliminated.append(player.seat)
    if state.watched:
        state.emit(Eliminated(player.seat, creditor))
    _wind_up(state, player, creditor)


def _wind_up(state: State, player: Player, creditor: int) -> None:
    deeds = state.deeds(player.seat)
    for deed in deeds:
        buildings.set_level(state, deed, 0)
    state.pay(player.seat, creditor, player.cash, Reason.BANKRUPTCY)
    estate = state.rules.bankrupt_estate
    heir = creditor if estate is Estate.CREDITOR else BANK
    while player.jail_cards:
        state.pass_jail_card(player, heir)
    for deed in deeds:
        if heir != BANK:
            trades.receive(state, state.players[heir], deed)
            continue
        state.pass_deed(deed, BANK)
        if state.rules.auctions and estate is not Estate.BANK:
            state.lots.append(deed)
