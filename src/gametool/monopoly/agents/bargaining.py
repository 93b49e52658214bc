"""How the background agent values deeds, and the trades that it looks for.

A deed is worth its price, and a group earns a premium that grows as it is gathered. A trade is
fair when both sides gain alike, so whoever is handed a monopoly pays half of its premium.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gametool.monopoly.engine.actions import Action, Offer
from gametool.monopoly.engine.board import Board, Group, Kind, Square
from gametool.monopoly.engine.events import BANK
from gametool.monopoly.engine.prices import transfer_fee
from gametool.monopoly.engine.view import View

PAYING_LEVEL: Final = 3  # rents rise most steeply up to the third house
TYPICAL_THROW: Final = 7

# It accepts a trade when its own gain is at least this share of the other side's.
FAIR_PERCENT: Final = 75


@final
class Values:
    """What the groups of one board are worth."""

    def __init__(self, board: Board) -> None:
        self.board: Final = board
        self._full: Final = [_developed_rent(group) for group in board.groups]

    def premium(self, group: int, held: int) -> int:
        """The worth, over their prices, of `held` deeds of a group."""
        size = len(self.board.groups[group].deeds)
        if held == size:
            return self._full[group]
        if held <= 1:
            return 0
        return self._full[group] * (held - 1) * (held - 1) // ((size - 1) * (size - 1))

    def change(self, game: View, seat: int, group: int, deeds: int) -> int:
        """What the premium of `seat` changes by with so many more, or fewer, `deeds`."""
        held = game.held(group, seat)
        return self.premium(group, held + deeds) - self.premium(group, held)

    def gain(
        self, game: View, seat: int, taken: tuple[Square, ...], given: tuple[Square, ...]
    ) -> int:
        """What an exchange of deeds is worth to `seat`."""
        total = -fees(game, taken)
        counts = vec[i64]([0] * len(self._full))
        for deed in taken:
            total += _equity(game, deed)
            counts[deed.group] += 1
        for deed in given:
            total -= _equity(game, deed)
            counts[deed.group] -= 1
        for group in range(len(counts)):
            if counts[group] != 0:
                total += self.change(game, seat, group, counts[group])
        return total

    def is_fair(self, game: View, offer: Offer) -> bool:
        """Whether the player to whom `offer` is made should take it."""
        cards = offer.cards_offered - offer.cards_wanted
        cash = offer.cash_offered - offer.cash_wanted + cards * game.rules.jail_fine
        mine = self.gain(game, offer.to_player, offer.deeds_offered, offer.deeds_wanted) + cash
        theirs = self.gain(game, offer.from_player, offer.deeds_wanted, offer.deeds_offered) - cash
        return mine > 0 and mine * 100 >= theirs * FAIR_PERCENT


def _developed_rent(group: Group) -> int:
    total = 0
    for deed in group.deeds:
        level = PAYING_LEVEL if group.kind is Kind.STREET else len(group.deeds) - 1
        total += deed.rents[min(level, len(deed.rents) - 1)]
    return total * TYPICAL_THROW if group.kind is Kind.UTILITY else total


def _equity(game: View, deed: Square) -> int:
    return deed.price - deed.mortgage if game.is_mortgaged(deed) else deed.price


def fees(game: View, deeds: tuple[Square, ...]) -> int:
    return sum(transfer_fee(game.rules, deed) for deed in deeds if game.is_mortgaged(deed))


@final
class Bargain:
    """An exchange that both sides gain by, with the `cash` to `other` that makes it even."""

    def __init__(
        self,
        game: View,
        values: Values,
        other: int,
        wanted: tuple[Square, ...],
        offered: tuple[Square, ...],
    ) -> None:
        mine = values.gain(game, game.seat, wanted, offered)
        theirs = values.gain(game, other, offered, wanted)
        self.other: Final = other
        self.wanted: Final = wanted
        self.offered: Final = offered
        self.surplus: Final = mine + theirs
        self.cash: Final = (mine - theirs) // 2
        self._my_outlay: Final = self.cash + fees(game, wanted)
        self._their_outlay: Final = fees(game, offered) - self.cash

    def is_affordable(self, game: View, reserve: int) -> bool:
        mine, theirs = self._my_outlay, self._their_outlay
        if mine > 0 and game.cash() - mine < reserve:
            return False
        return theirs <= 0 or game.cash(self.other) - theirs >= reserve

    def offer(self, game: View) -> Action:
        return Action.make_trade_offer(
            game.seat,
            self.other,
            deeds_offered=self.offered,
            deeds_wanted=self.wanted,
            cash_offered=max(0, self.cash),
            cash_wanted=max(0, -self.cash),
        )


def find_bargains(game: View, values: Values) -> list[Bargain]:
    """Ways to gather colours that are split among the players, for cash or by a swap."""
    split = [group for group in game.board.groups if _is_split(game, group)]
    bargains: list[Bargain] = []
    if not split:
        return bargains
    for other in game.opponents():
        shared = [group for group in split if game.held(group.index, other) > 0]
        for group in shared:
            if game.held(group.index) < game.held(group.index, other):
                continue
            wanted = _deeds_of(game, group, other)
            bargains.append(Bargain(game, values, other, wanted, ()))
            for spare in shared:
                if spare is not group:
                    offered = _deeds_of(game, spare, game.seat)
                    bargains.append(Bargain(game, values, other, wanted, offered))
    return [bargain for bargain in bargains if bargain.surplus > 0]


def _is_split(game: View, group: Group) -> bool:
    """Whether the player has part of a colour of which the bank has none left."""
    if game.held(group.index, BANK) > 0 or group.kind is not Kind.STREET:
        return False
    return 0 < game.held(group.index) < len(group.deeds)


def _deeds_of(game: View, group: Group, seat: int) -> tuple[Square, ...]:
    return tuple([deed for deed in group.deeds if game.owner(deed) == seat])
