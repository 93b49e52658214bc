"""A whole game, secrets and all, and how each action moves it on."""

from typing import Final, final

from mypy_extensions import i64

from gametool.catan.engine.actions import BANK, NO_OUTCOME, Action, Kind, Step
from gametool.catan.engine.bundles import (
    CARD_PRICE,
    CITY_PRICE,
    ONE_OF_EACH,
    ROAD_PRICE,
    SETTLEMENT_PRICE,
    Bundle,
    count,
    covers,
    draw,
    one,
    without,
)
from gametool.catan.engine.masks import bit, has, size
from gametool.catan.engine.rules import (
    FULL_DECK,
    KNIGHT,
    MONOPOLY,
    NOBODY,
    PLENTY,
    ROAD_BUILDING,
)
from gametool.catan.engine.table import Table
from gametool.catan.engine.turn import Phase, Turn, opening_seat
from gametool.catan.engine.view import Ledger, View
from gametool.core.rng import Rng

ROBBER_ROLL: Final = 7


@final
class Chance:
    """The dice, the deck and the steals each have a stream of their own.

    Games with one seed therefore see the same rolls, however differently they are played.
    """

    def __init__(self, dice: Rng, draws: Rng, steals: Rng) -> None:
        self.dice: Final = dice
        self.draws: Final = draws
        self.steals: Final = steals

    @staticmethod
    def seeded(seed: i64) -> "Chance":
        dice = Rng(seed)
        return Chance(dice, Rng(dice.seed()), Rng(dice.seed()))

    def clone(self) -> "Chance":
        return Chance(self.dice.clone(), self.draws.clone(), self.steals.clone())


@final
class Game:
    """A game on `table`, by default from the first settlement. `record` keeps its `history`."""

    def __init__(
        self,
        table: Table,
        chance: Chance,
        record: bool = False,
        turn: Turn | None = None,
        ledger: Ledger | None = None,
    ) -> None:
        self.table: Final = table
        self.chance = chance
        self.record: Final = record
        self.turn: Final[Turn] = Turn() if turn is None else turn
        self.ledger: Final[Ledger] = Ledger(table.seats) if ledger is None else ledger
        self.views: Final = [
            View(seat, table, self.turn, self.ledger) for seat in range(table.seats)
        ]
        self.deck: Bundle = FULL_DECK
        self.history: Final[list[Step]] = []

    def clone(self, chance: Chance | None = None) -> "Game":
        """A copy that keeps no history, and meets the same luck unless it is given other."""
        luck = self.chance.clone() if chance is None else chance
        twin = Game(self.table.clone(), luck, False, self.turn.clone(), self.ledger.clone())
        twin.deck = self.deck
        for view in self.views:
            copy = twin.views[view.seat]
            copy.hand, copy.cards, copy.fresh = view.hand, view.cards, view.fresh
        return twin

    def view(self) -> View:
        """What the seat that acts next can see."""
        return self.views[self.turn.mover]

    def is_over(self) -> bool:
        return self.turn.phase is Phase.OVER

    def apply(self, action: Action, outcome: i64 = NO_OUTCOME) -> None:
        """Carry out the mover's action, unchecked.

        `outcome` fixes the number rolled, the resource stolen or the card bought, which is
        otherwise left to chance.
        """
        kind = action.kind
        if kind is Kind.OFFER or kind is Kind.DECLINE or kind is Kind.ACCEPT:
            self._haggle(action)
            return
        mover = self.view()
        outcome = self._carry_out(mover, action, outcome)
        if self.record:
            self.history.append(Step(mover.seat, action, outcome))
        # Only the player whose turn it is can win, and can do so as the turn begins.
        turn = self.turn
        if self.views[turn.player].points() >= self.table.rules.target:
            turn.winner = turn.mover = turn.player
            turn.phase = Phase.OVER

    def _carry_out(self, mover: View, action: Action, outcome: i64) -> i64:
        # A ladder, commonest first, because a table of methods compiles to slow calls.
        kind = action.kind
        if kind is Kind.ROLL:
            return self._roll(outcome)
        if kind is Kind.END:
            self._end_turn(mover)
        elif kind is Kind.TRADE:
            self._trade(mover, action)
        elif kind is Kind.ROAD:
            self._build_road(mover, action.place)
        elif kind is Kind.SETTLE:
            self._settle(mover, action.place)
        elif kind is Kind.CITY:
            mover.pay(CITY_PRICE)
            self.table.build_city(mover.seat, action.place)
        elif kind is Kind.BUY:
            return self._buy(mover, outcome)
        elif kind is Kind.DISCARD:
            mover.pay(action.give)
            self.turn.discarding &= ~bit(mover.seat)
            self._await_discards()
        elif kind is Kind.ROBBER:
            self.turn.phase = Phase.MAIN
            return self._rob(mover, action, outcome)
        else:
            return self._play_card(mover, action, outcome)
        return NO_OUTCOME

    # The dice and the robber

    def _roll(self, roll: i64) -> i64:
        if roll == NO_OUTCOME:
            throw = self.chance.dice.below(36)
            roll = throw // 6 + throw % 6 + 2
        turn = self.turn
        turn.rolled = True
        if roll == ROBBER_ROLL:
            for seat in range(self.table.seats):
                if self.table.rules.discard_due(self.ledger.hand_sizes[seat]):
                    turn.discarding |= bit(seat)
            self._await_discards()
            return roll
        turn.phase = Phase.MAIN
        shares = self.table.payout(roll, self.ledger.bank)
        for seat in range(self.table.seats):
            if shares[seat]:
                self.views[seat].gain(shares[seat])
        return roll

    def _await_discards(self) -> None:
        turn = self.turn
        turn.mover = turn.player
        turn.phase = Phase.DISCARD if turn.discarding else Phase.ROBBER
        while turn.discarding and not has(turn.discarding, turn.mover):
            turn.mover = self._after(turn.mover)

    def _rob(self, thief: View, action: Action, resource: i64) -> i64:
        self.table.robber = action.place
        if action.other == NOBODY or not self.views[action.other].hand:
            return NO_OUTCOME
        victim = self.views[action.other]
        if resource == NO_OUTCOME:
            resource = draw(victim.hand, self.chance.steals)
        victim.hand -= one(resource)
        thief.hand += one(resource)
        ledger = self.ledger
        ledger.hand_sizes[victim.seat] -= 1
        ledger.hand_sizes[thief.seat] += 1
        ledger.known[victim.seat] = without(ledger.known[victim.seat], ONE_OF_EACH)
        return resource

    def _end_turn(self, mover: View) -> None:
        turn = self.turn
        mover.fresh = self.ledger.fresh_count = 0
        turn.player = turn.mover = self._after(turn.player)
        turn.phase = Phase.ROLL
        turn.number += 1
        turn.rolled = turn.card_played = False
        turn.offers = turn.offered = turn.asked = 0

    def _after(self, seat: i64) -> i64:
        return seat + 1 if seat + 1 < self.table.seats else 0

    # Building

    def _settle(self, mover: View, corner: i64) -> None:
        self.table.settle(mover.seat, corner)
        if self.turn.phase is not Phase.OPENING_SETTLEMENT:
            mover.pay(SETTLEMENT_PRICE)
            return
        if size(self.table.built) > self.table.seats:
            mover.gain(self.table.opening_cards(corner))
        self.turn.settled = corner
        self.turn.phase = Phase.OPENING_ROAD

    def _build_road(self, mover: View, road: i64) -> None:
        turn, table = self.turn, self.table
        table.build_road(mover.seat, road)
        if turn.phase is Phase.FREE_ROAD:
            self._await_free_roads(turn.free_roads - 1)
        elif turn.phase is not Phase.OPENING_ROAD:
            mover.pay(ROAD_PRICE)
        elif size(table.built) < 2 * table.seats:
            turn.player = turn.mover = opening_seat(size(table.built), table.seats)
            turn.phase = Phase.OPENING_SETTLEMENT
        else:
            turn.phase = Phase.ROLL

    def _await_free_roads(self, roads: i64) -> None:
        turn = self.turn
        if roads and len(self.table.road_sites(turn.player)):
            turn.free_roads = roads
            turn.phase = Phase.FREE_ROAD
        else:
            turn.free_roads = 0
            turn.phase = Phase.MAIN if turn.rolled else Phase.ROLL

    # Development cards

    def _buy(self, mover: View, card: i64) -> i64:
        if card == NO_OUTCOME:
            card = draw(self.deck, self.chance.draws)
        mover.pay(CARD_PRICE)
        self.deck -= one(card)
        mover.cards += one(card)
        mover.fresh += one(card)
        self.ledger.deck_size -= 1
        self.ledger.card_counts[mover.seat] += 1
        self.ledger.fresh_count += 1
        return card

    def _play_card(self, mover: View, action: Action, outcome: i64) -> i64:
        if action.kind is Kind.KNIGHT:
            self._turn_up(mover, KNIGHT)
            self.table.add_knight(mover.seat)
            return self._rob(mover, action, outcome)
        if action.kind is Kind.MONOPOLY:
            self._turn_up(mover, MONOPOLY)
            return self._monopolise(mover, action.place)
        if action.kind is Kind.PLENTY:
            self._turn_up(mover, PLENTY)
            mover.gain(action.get)
        else:
            self._turn_up(mover, ROAD_BUILDING)
            self._await_free_roads(2)
        return NO_OUTCOME

    def _turn_up(self, mover: View, card: i64) -> None:
        mover.cards -= one(card)
        self.ledger.card_counts[mover.seat] -= 1
        self.ledger.played += one(card)
        self.turn.card_played = True

    def _monopolise(self, mover: View, resource: i64) -> Bundle:
        losses: Bundle = 0
        for view in self.views:
            if view is not mover:
                held = count(view.hand, resource)
                view.pay(one(resource) * held)
                mover.gain(one(resource) * held)
                losses += one(view.seat) * held
        return losses

    # Trading

    def _trade(self, mover: View, action: Action) -> None:
        mover.pay(action.give)
        if action.other != BANK:
            self.views[action.other].pay(action.get)
            self.views[action.other].gain(action.give)
        mover.gain(action.get)

    def _haggle(self, action: Action) -> None:
        """Take an offer round the table, past those who could not pay, until one accepts."""
        turn = self.turn
        if action.kind is Kind.ACCEPT:
            trade = Action(Kind.TRADE, other=turn.mover, give=turn.offered, get=turn.asked)
            turn.mover, turn.phase = turn.player, Phase.MAIN
            turn.offered = turn.asked = 0
            self.apply(trade)
            return
        if action.kind is Kind.OFFER:
            turn.offers += 1
            turn.offered, turn.asked = action.give, action.get
            known = self.ledger.known  # to offer cards is to show them
            known[turn.player] += without(action.give, known[turn.player])
        turn.mover = self._after(turn.mover)
        while turn.mover != turn.player and not covers(self.view().hand, turn.asked):
            turn.mover = self._after(turn.mover)
        turn.phase = Phase.MAIN if turn.mover == turn.player else Phase.ANSWER
