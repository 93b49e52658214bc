"""Where the game has got to: whose turn it is, and what it is waiting for."""

from enum import Enum
from typing import final

from mypy_extensions import i64

from gametool.catan.engine.bundles import Bundle, unpack
from gametool.catan.engine.masks import Mask
from gametool.catan.engine.rules import NOBODY


class Phase(Enum):
    """What the mover has to decide."""

    OPENING_SETTLEMENT = "opening settlement"
    OPENING_ROAD = "opening road"
    ROLL = "roll"  # or play a card first
    DISCARD = "discard"
    ROBBER = "robber"
    MAIN = "main"  # build, trade, play a card or end the turn
    FREE_ROAD = "free road"
    ANSWER = "answer"  # to an offer
    OVER = "over"


def opening_seat(step: i64, seats: i64) -> i64:
    """Who places the opening settlement that has `step` others before it: there and back again."""
    return step if step < seats else 2 * seats - 1 - step


@final
class Turn:
    """It is `player`'s turn, and `mover` acts next: another seat only to discard or to answer."""

    def __init__(self, player: i64 = 0, phase: Phase = Phase.OPENING_SETTLEMENT) -> None:
        self.player = player
        self.mover = player
        self.phase = phase
        self.number: i64 = 0  # turns ended since the opening
        self.rolled = False
        self.card_played = False
        self.free_roads: i64 = 0
        self.settled: i64 = -1  # the corner that an opening road must touch
        self.discarding: Mask = 0  # the seats that have yet to discard, the mover among them
        self.offers: i64 = 0  # made this turn
        self.offered: Bundle = 0  # by `player`, in the latest offer, unless it was accepted
        self.asked: Bundle = 0
        self.winner: i64 = NOBODY

    @property
    def offered_cards(self) -> tuple[int, ...]:
        return unpack(self.offered)

    @property
    def asked_cards(self) -> tuple[int, ...]:
        return unpack(self.asked)

    def clone(self) -> "Turn":
        twin = Turn(self.player, self.phase)
        twin.mover, twin.number, twin.winner = self.mover, self.number, self.winner
        twin.rolled, twin.card_played = self.rolled, self.card_played
        twin.free_roads, twin.settled = self.free_roads, self.settled
        twin.discarding = self.discarding
        twin.offers, twin.offered, twin.asked = self.offers, self.offered, self.asked
        return twin
