"""The position: everything that the players at the table can know.

It holds no secret. The dice belong to `Luck`, and a deck has no order until cards are drawn from
it. The methods here keep the books and announce each change; they check no rule.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gametool.monopoly.engine.actions import Offer
from gametool.monopoly.engine.board import Board, Group, Square
from gametool.monopoly.engine.cards import Card
from gametool.monopoly.engine.events import (
    BANK,
    POT,
    CardPassed,
    DeedPassed,
    Event,
    Mortgaged,
    Owed,
    Paid,
    Reason,
)

Listener = Callable[[Event], object]


class Phase(StrEnum):
    """What a player is being asked about."""

    WAITING = "waiting"
    PRE_ROLL = "pre_roll"
    OUT_OF_TURN = "out_of_turn"
    POST_ROLL = "post_roll"
    DEBT = "debt"


class Stage(StrEnum):
    """How far the current throw has got, so that a copy of the game can carry on from there."""

    OPENING = "opening"
    DEALING = "dealing"
    MOVING = "moving"
    LANDED = "landed"
    CLOSING = "closing"


@final
class Pile:
    """A deck in play. Drawing at random from `unseen` is the same as shuffling it once."""

    def __init__(self, unseen: list[Card], under: list[Card]) -> None:
        self.unseen: Final = unseen
        self.under: Final = under  # drawn and put back at the bottom, oldest first


@final
class Debt:
    def __init__(self, payee: int, amount: int, reason: Reason, square: Square | None) -> None:
        self.payee: Final = payee
        self.amount: Final = amount
        self.reason: Final = reason
        self.square: Final = square


@final
class Player:
    def __init__(self, seat: i64, board: Board) -> None:
        self.seat: Final = seat
        self.cash = board.rules.starting_cash  # less any debts, so negative while they are unmet
        self.debts: list[Debt] = []
        self.cell: i64 = board.go
        self.may_buy = board.rules.buy_on_first_lap
        self.jailed = False
        self.jail_misses = 0
        self.jail_cards: list[tuple[int, Card]] = []  # each with the number of its deck
        self.deeds: list[Square] = []  # in board order
        self.held = vec[i64]([0] * len(board.groups))  # how many deeds of each group
        self.sets: list[Group] = []  # those of which the player has them all
        self.revision: i64 = 0  # as the state's, for what this player owns or could build
        self.interest_paid: list[int] = []  # mortgages just received, by square
        self.offer: Offer | None = None  # made to this player
        self.out = False
        self.phase = Phase.WAITING
        self.choices: i64 = 0  # made so far in this phase
        self.refusal = ""  # of the latest of them

    def gain(self, deed: Square, group: Group) -> None:
        self.deeds.insert(self._place_of(deed), deed)
        self.held[deed.group] += 1
        if self.held[deed.group] == len(group.deeds):
            self.sets.append(group)
        self.revision += 1

    def lose(self, deed: Square, group: Group) -> None:
        self.deeds.pop(self._place_of(deed))
        if self.held[deed.group] == len(group.deeds):
            self.sets = [other for other in self.sets if other is not group]
        self.held[deed.group] -= 1
        self.revision += 1

    def _place_of(self, deed: Square) -> i64:
        place: i64 = 0
        for other in self.deeds:
            if other.index >= deed.index:
                break
            place += 1
        return place

    def clone(self, board: Board) -> "Player":
        twin = Player(self.seat, board)
        twin.cash, twin.debts = self.cash, self.debts.copy()
        twin.cell, twin.may_buy = self.cell, self.may_buy
        twin.jailed, twin.jail_misses = self.jailed, self.jail_misses
        twin.jail_cards, twin.deeds = self.jail_cards.copy(), self.deeds.copy()
        twin.held, twin.sets, twin.revision = self.held[:], self.sets.copy(), self.revision
        twin.interest_paid, twin.offer, twin.out = self.interest_paid.copy(), self.offer, self.out
        return twin


@final
class State:
    def __init__(self, board: Board, seats: int, max_turns: int) -> None:
        self.board: Final = board
        self.rules: Final = board.rules
        self.hotel: Final[i64] = board.rules.houses_per_hotel + 1  # a street's level with one
        self.players = [Player(seat, board) for seat in range(seats)]
        self.alive: i64 = seats
        self.eliminated: list[int] = []  # seats, first out first
        self.piles = [Pile(list(deck.cards), []) for deck in board.decks]

        # By square.
        self.owners = vec[i64]([BANK] * len(board.squares))
        self.levels = vec[i64]([0] * len(board.squares))
        self.mortgaged = vec[bool]([False] * len(board.squares))

        # By group.
        self.sizes: Final = vec[i64]([len(group.deeds) for group in board.groups])
        self.unowned = self.sizes[:]
        self.built = vec[i64]([0] * len(board.groups))  # the sum of its levels

        self.houses: i64 = board.rules.houses
        self.hotels: i64 = board.rules.hotels
        self.pot = 0
        self.open_debts: i64 = 0
        self.for_sale: Square | None = None  # to the current player, at its price
        self.lots: list[Square] = []  # waiting for an auction

        self.max_turns = max_turns
        self.turns: i64 = 0
        self.rolls: i64 = 0
        self.current = self.players[0]
        self.stage = Stage.OPENING
        self.throws: i64 = 0  # in this turn
        self.throw = 0  # the total of the latest
        self.moves = False  # whether that throw moves the token
        self.again = False  # whether it earns another

        self.revision: i64 = 0  # goes up with each change to a deed, a mortgage or a building
        self.transfers: i64 = 0  # goes up when a deed changes hands
        self.listeners: list[Listener] = []
        self.watched = False  # tested before an event is built, which costs more than a move

    def clone(self) -> "State":
        """The same position, with nobody listening."""
        twin = State(self.board, len(self.players), self.max_turns)
        twin.players = [player.clone(self.board) for player in self.players]
        twin.alive, twin.eliminated = self.alive, self.eliminated.copy()
        twin.piles = [Pile(pile.unseen.copy(), pile.under.copy()) for pile in self.piles]
        twin.owners, twin.levels = self.owners[:], self.levels[:]
        twin.mortgaged, twin.unowned = self.mortgaged[:], self.unowned[:]
        twin.built = self.built[:]
        twin.houses, twin.hotels, twin.pot = self.houses, self.hotels, self.pot
        twin.open_debts, twin.for_sale, twin.lots = self.open_debts, self.for_sale, self.lots.copy()
        twin.turns, twin.rolls = self.turns, self.rolls
        twin.current, twin.stage = twin.players[self.current.seat], self.stage
        twin.throws, twin.throw = self.throws, self.throw
        twin.moves, twin.again = self.moves, self.again
        twin.revision, twin.transfers = self.revision, self.transfers
        return twin

    def listen(self, listener: Listener) -> None:
        self.listeners.append(listener)
        self.watched = True

    def emit(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)

    def after(self, player: Player) -> Player:
        """The next player round the table who is still in the game."""
        seat = player.seat
        while True:
            seat += 1
            if seat == len(self.players):
                seat = 0
            player = self.players[seat]
            if not player.out:
                return player

    def deeds(self, seat: int) -> list[Square]:
        """A new list of the deeds of a player, or of BANK."""
        if seat != BANK:
            return self.players[seat].deeds.copy()
        return [deed for deed in self.board.deeds if self.owners[deed.index] == BANK]

    def has_set(self, player: Player, group: i64) -> bool:
        return player.held[group] == self.sizes[group]

    def is_built(self, group: i64) -> bool:
        return self.built[group] > 0

    def pay(
        self, payer: int, payee: int, amount: int, reason: Reason, square: Square | None = None
    ) -> None:
        """Move money, or record a debt where a player's cash does not cover it."""
        if amount == 0:
            return
        if payer >= 0:
            player = self.players[payer]
            player.cash -= amount
            if player.cash < 0:
                player.debts.append(Debt(payee, amount, reason, square))
                self.open_debts += 1
                if self.watched:
                    self.emit(Owed(payer, payee, amount, reason, square))
                return
        elif payer == POT:
            self.pot -= amount
        self.credit(payee, amount)
        if self.watched:
            self.emit(Paid(payer, payee, amount, reason, square, False))

    def credit(self, payee: int, amount: int) -> None:
        if payee >= 0:
            self.players[payee].cash += amount
        elif payee == POT:
            self.pot += amount

    def penalize(self, seat: int, amount: int, reason: Reason, square: Square | None) -> None:
        """Charge a tax or a fine, which a house rule sends to Free Parking."""
        self.pay(seat, POT if self.rules.free_parking_jackpot else BANK, amount, reason, square)

    def pass_deed(self, deed: Square, taker: int) -> None:
        giver: int = self.owners[deed.index]
        if giver == BANK:
            self.unowned[deed.group] -= 1
        else:
            self.players[giver].lose(deed, self.board.groups[deed.group])
        if taker == BANK:
            self.unowned[deed.group] += 1
        else:
            self.players[taker].gain(deed, self.board.groups[deed.group])
        self.owners[deed.index] = taker
        self.revision += 1
        self.transfers += 1
        if self.watched:
            self.emit(DeedPassed(deed, giver, taker))
        if taker == BANK and self.mortgaged[deed.index]:
            self.set_mortgaged(deed, False)

    def set_mortgaged(self, deed: Square, mortgaged: bool) -> None:
        self.mortgaged[deed.index] = mortgaged
        self.note_change(deed)
        if self.watched:
            self.emit(Mortgaged(deed, mortgaged))

    def note_change(self, deed: Square) -> None:
        self.revision += 1
        if self.owners[deed.index] != BANK:
            self.players[self.owners[deed.index]].revision += 1

    def pass_jail_card(self, giver: Player, taker: int) -> None:
        """Hand on the card that `giver` has held longest: to a player, or for BANK to its deck."""
        deck, card = giver.jail_cards.pop(0)
        if taker != BANK:
            self.players[taker].jail_cards.append((deck, card))
        else:
            self.put_back(deck, card)
        if self.watched:
            self.emit(CardPassed(giver.seat, taker))

    def put_back(self, deck: int, card: Card) -> None:
        pile = self.piles[deck]
        (pile.unseen if self.rules.cards_with_replacement else pile.under).append(card)
