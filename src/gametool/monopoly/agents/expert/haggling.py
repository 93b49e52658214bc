"""Looking for trades, and raising an offer step by step for as long as it would still pay.

It knows nothing of how the others value deeds: it starts from printed prices and learns from each
refusal.
"""

from typing import Final, final

from gametool.monopoly.agents.bargaining import fees
from gametool.monopoly.agents.expert.outlook import Outlook
from gametool.monopoly.engine.actions import Action
from gametool.monopoly.engine.board import Group, Kind, Square
from gametool.monopoly.engine.events import BANK
from gametool.monopoly.engine.view import View

Deeds = tuple[Square, ...]

LEAST_GAIN: Final = 0.12  # in log-odds; a smaller one may be only the projection's error
STEPS: Final = 4  # an offer rises by the deeds' price in so many steps
SMALLEST_STEP: Final = 20
ASKING_FOR_A_SET: Final = 5  # times the price of the deeds that complete it


@final
class Deal:
    """An exchange of deeds, and the least `cash` from us that `other` has not yet refused."""

    def __init__(self, game: View, other: int, wanted: Deeds, offered: Deeds) -> None:
        self.other: Final = other
        self.wanted: Final = wanted
        self.offered: Final = offered
        asking = ASKING_FOR_A_SET if _completes(game, offered, other) else 1
        self.cash = _price(wanted) - asking * _price(offered)
        self.step: Final = max(SMALLEST_STEP, max(_price(wanted), _price(offered)) // STEPS)

    def next_cash(self, game: View) -> int:
        """Nobody is asked for their last salary's worth."""
        spare = game.cash(self.other) - game.rules.go_increment - fees(game, self.offered)
        return max(self.cash, -max(0, spare))

    def outlay(self, game: View) -> int:
        return self.next_cash(game) + fees(game, self.wanted)

    def prospect(self, game: View, outlook: Outlook) -> float:
        theirs = fees(game, self.offered) - self.next_cash(game)
        return outlook.after(self.other, self.wanted, self.offered, self.outlay(game), theirs)

    def put(self, game: View) -> Action:
        """The offer to make now. If it is ever put again, it will be with more cash."""
        cash = self.next_cash(game)
        self.cash = cash + self.step
        return Action.make_trade_offer(
            game.seat,
            self.other,
            deeds_offered=self.offered,
            deeds_wanted=self.wanted,
            cash_offered=max(0, cash),
            cash_wanted=max(0, -cash),
        )


@final
class Market:
    """The deals that are open, kept with their refusals for as long as the deeds stay put."""

    def __init__(self) -> None:
        self._deals: dict[tuple[int, int, int], Deal] = {}
        self._transfers = -1

    def best(self, game: View, outlook: Outlook, budget: int) -> Deal | None:
        """The deal that gains most, if any gains enough and costs no more than `budget`."""
        best: Deal | None = None
        bar = outlook.now() + LEAST_GAIN
        for deal in self.deals(game):
            if deal.outlay(game) <= budget and game.can_offer(deal.other):
                prospect = deal.prospect(game, outlook)
                if prospect > bar:
                    best, bar = deal, prospect
        return best

    def deals(self, game: View) -> list[Deal]:
        if self._transfers != game.transfers:
            self._transfers = game.transfers
            self._deals = self._find(game)
        return list(self._deals.values())

    def _find(self, game: View) -> dict[tuple[int, int, int], Deal]:
        """Each opponent's share of a group that we have part of, for cash or a share of ours."""
        deals: dict[tuple[int, int, int], Deal] = {}
        mine = [group for group in game.board.groups if _is_loose(game, group)]
        for other in game.opponents():
            shared = [group for group in mine if game.held(group.index, other) > 0]
            wants = [_share(game, group, other) for group in shared if _is_sold_out(game, group)]
            spares = [_share(game, group, game.seat) for group in mine]
            for wanted in [*wants, ()]:
                for offered in [*spares, ()]:
                    if _makes_sense(game, other, wanted, offered):
                        key = (other, _group_of(wanted), _group_of(offered))
                        deals[key] = self._kept(key, Deal(game, other, wanted, offered))
        return deals

    def _kept(self, key: tuple[int, int, int], fresh: Deal) -> Deal:
        old = self._deals.get(key)
        same = old is not None and old.wanted == fresh.wanted and old.offered == fresh.offered
        return old if same and old is not None else fresh


def _makes_sense(game: View, other: int, wanted: Deeds, offered: Deeds) -> bool:
    if not wanted:
        return _completes(game, offered, other)
    return _group_of(wanted) != _group_of(offered)


def _is_loose(game: View, group: Group) -> bool:
    """Whether we have some of the group, and it is not a colour that we can build on."""
    whole_colour = group.kind is Kind.STREET and game.has_set(group.index)
    return game.held(group.index) > 0 and not whole_colour


def _is_sold_out(game: View, group: Group) -> bool:
    return game.held(group.index, BANK) == 0


def _share(game: View, group: Group, seat: int) -> Deeds:
    return tuple([deed for deed in group.deeds if game.owner(deed) == seat])


def _group_of(deeds: Deeds) -> int:
    return deeds[0].group if deeds else -1


def _price(deeds: Deeds) -> int:
    return sum(deed.price for deed in deeds)


def _completes(game: View, deeds: Deeds, seat: int) -> bool:
    if not deeds or deeds[0].kind is not Kind.STREET:
        return False
    group = game.board.groups[deeds[0].group]
    return game.held(group.index, seat) + len(deeds) == len(group.deeds)
