"""How the background agent values deeds, and the trades that it looks for.

A deed is worth its price, and a group earns a premium that grows as it is gathered. A trade is
even when both sides gain alike, so whoever is handed a monopoly pays half of its premium.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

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
        self._full: Final = vec[i64]([_developed_rent(group) for group in board.groups])
        self._sizes: Final = vec[i64]([len(group.deeds) for group in board.groups])

    def premium(self, group: i64, held: i64) -> i64:
        """The worth, over their prices, of `held` deeds of a group."""
        size = self._sizes[group]
        if held == size:
            return self._full[group]
        if held <= 1:
            return 0
        return self._full[group] * (held - 1) * (held - 1) // ((size - 1) * (size - 1))

    def change(self, game: View, seat: int, group: i64, deeds: i64) -> i64:
        """What the premium of `seat` changes by with so many more, or fewer, `deeds`."""
        held: i64 = game.held(group, seat)
        return self.premium(group, held + deeds) - self.premium(group, held)

    def gain(
        self, game: View, seat: int, taken: tuple[Square, ...], given: tuple[Square, ...]
    ) -> int:
        """What an exchange of deeds is worth to `seat`."""
        total: i64 = 0
        counts = vec[i64]([0] * len(self._full))
        for deed in taken:
            total += _equity(game, deed) - _fee(game, deed)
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


def _equity(game: View, deed: Square) -> i64:
    return deed.price - deed.mortgage if game.is_mortgaged(deed) else deed.price


def _fee(game: View, deed: Square) -> i64:
    return transfer_fee(game.rules, deed) if game.is_mortgaged(deed) else 0


def fees(game: View, deeds: tuple[Square, ...]) -> int:
    return sum(int(_fee(game, deed)) for deed in deeds)


@final
@mypyc_attr(acyclic=True)
class Lot:
    """All that `giver` holds of a group, and what handing it to `taker` does for each of them."""

    def __init__(self, game: View, values: Values, group: Group, giver: int, taker: int) -> None:
        count: i64 = 0
        equity: i64 = 0
        fee: i64 = 0
        for deed in group.deeds:
            if game.owner(deed) == giver:
                count += 1
                equity += _equity(game, deed)
                fee += _fee(game, deed)
        self.group: Final = group
        self.giver: Final = giver
        self.fee: Final = fee
        self.loss: Final = equity - values.change(game, giver, group.index, -count)
        self.gain: Final = equity - fee + values.change(game, taker, group.index, count)

    def deeds(self, game: View) -> list[Square]:
        return [deed for deed in self.group.deeds if game.owner(deed) == self.giver]


@final
@mypyc_attr(acyclic=True)
class Bargain:
    """One lot for another or for none, with the cash that makes the trade even."""

    def __init__(self, wanted: Lot, offered: Lot | None) -> None:
        mine, theirs, their_fee = wanted.gain, -wanted.loss, i64(0)
        if offered is not None:
            mine, theirs, their_fee = mine - offered.loss, theirs + offered.gain, offered.fee
        cash = (mine - theirs) // 2
        self.other: Final = wanted.giver
        self.surplus: Final = mine + theirs
        self._wanted: Final = wanted
        self._offered: Final = offered
        self._cash: Final[int] = cash
        self._my_outlay: Final[int] = cash + wanted.fee
        self._their_outlay: Final[int] = their_fee - cash

    def is_affordable(self, game: View, reserve: int) -> bool:
        mine, theirs = self._my_outlay, self._their_outlay
        if mine > 0 and game.cash() - mine < reserve:
            return False
        return theirs <= 0 or game.cash(self.other) - theirs >= reserve

    def repriced(self, game: View, values: Values) -> "Bargain":
        """The same trade, now that mortgages may have changed."""
        wanted = Lot(game, values, self._wanted.group, self.other, game.seat)
        if self._offered is None:
            return Bargain(wanted, None)
        return Bargain(wanted, Lot(game, values, self._offered.group, game.seat, self.other))

    def offer(self, game: View) -> Action:
        return Action.make_trade_offer(
            game.seat,
            self.other,
            deeds_offered=self._offered.deeds(game) if self._offered else (),
            deeds_wanted=self._wanted.deeds(game),
            cash_offered=max(0, self._cash),
            cash_wanted=max(0, -self._cash),
        )


def find_bargains(game: View, values: Values) -> list[Bargain]:
    """Trades that both sides gain by, to gather colours that are split among the players."""
    split = [group for group in game.board.groups if _is_split(game, group)]
    bargains: list[Bargain] = []
    for other in range(game.seats if split else 0):
        if other == game.seat or game.is_out(other):
            continue
        for group in split:
            if 0 < game.held(group.index, other) <= game.held(group.index):
                wanted = Lot(game, values, group, other, game.seat)
                _consider(bargains, Bargain(wanted, None))
                for spare in split:
                    if spare is not group and game.held(spare.index, other) > 0:
                        offered = Lot(game, values, spare, game.seat, other)
                        _consider(bargains, Bargain(wanted, offered))
    return bargains


def _consider(bargains: list[Bargain], bargain: Bargain) -> None:
    if bargain.surplus > 0:
        bargains.append(bargain)


def _is_split(game: View, group: Group) -> bool:
    """Whether the player has part of a colour of which the bank has none left."""
    if group.kind is not Kind.STREET or game.held(group.index, BANK) > 0:
        return False
    return 0 < game.held(group.index) < len(group.deeds)
