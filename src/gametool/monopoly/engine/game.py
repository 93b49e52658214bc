"""A game from the first throw to the last: the order in which everything happens."""

from collections.abc import Sequence
from typing import Final, final

from gametool.core.errors import InputError
from gametool.core.rng import Rng
from gametool.monopoly.engine import auction, jail, movement, phases, prices
from gametool.monopoly.engine.agent import Agent
from gametool.monopoly.engine.board import Board
from gametool.monopoly.engine.events import BANK, Outcome, TurnBegan
from gametool.monopoly.engine.luck import Luck
from gametool.monopoly.engine.state import Listener, Stage, State
from gametool.monopoly.engine.table import Table
from gametool.monopoly.engine.view import View

FEWEST_PLAYERS: Final = 2
MOST_PLAYERS: Final = 8
TURNS_A_PLAYER: Final = 1000

# Dice with one face would otherwise tie, or throw doubles, for ever.
MOST_THROWS_IN_A_ROW: Final = 100


def check_seats(seats: int) -> None:
    if not FEWEST_PLAYERS <= seats <= MOST_PLAYERS:
        raise InputError(f"Monopoly needs {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {seats}")


@final
class Game:
    """`agents` sit in that order, and `seed` fixes the dice, the cards and each `game.rng`.

    `max_turns` counts all players' turns together. `listener` is called with each event.
    `indicator` is passed to each agent's `startup`. `position` is for `View.fork`.
    """

    def __init__(
        self,
        board: Board,
        agents: Sequence[Agent],
        seed: int,
        *,
        max_turns: int | None = None,
        listener: Listener | None = None,
        indicator: bool | None = None,
        position: State | None = None,
    ) -> None:
        seats = len(agents)
        check_seats(seats)
        if position is None:
            position = State(board, seats, seats * TURNS_A_PLAYER)
        elif seats != len(position.players):
            raise InputError(f"a fork needs {len(position.players)} agents, one for each seat")
        if max_turns is not None:
            position.max_turns = max_turns
        if listener is not None:
            position.listen(listener)
        source = Rng(seed)
        self.state: Final = position
        self._luck: Final = Luck(board, seats, source)
        self._table: Final = Table(position, agents, source)
        self._indicator: Final = indicator
        self._begun = False
        self.outcome: Outcome | None = None

    @property
    def rolls(self) -> int:
        """Throws so far, apart from those for the first turn and for a utility's rent."""
        return self.state.rolls

    @property
    def errors(self) -> dict[int, BaseException]:
        """What the agents that forfeited raised, by seat."""
        return self._table.errors

    def view(self, seat: int) -> View:
        return self._table.views[seat]

    def standing(self) -> Outcome:
        """The outcome, or what it would be if the game were stopped here."""
        return self.outcome or self._judge([False] * len(self.state.players))

    def play(self) -> Outcome:
        """Play to the end."""
        while self.outcome is None:
            self.step()
        return self.outcome

    def play_until(self, rolls: int) -> Outcome | None:
        """Play until there have been `rolls` throws in all. None if the game is not over then."""
        while self.outcome is None and self.state.rolls < rolls:
            self.step()
        return self.outcome

    def step(self) -> None:
        """Play one throw with the phases around it, or in a fork what is left of one."""
        state = self.state
        if not self._begun:
            self._begin()
        if state.stage is Stage.OPENING and not self._is_over():
            self._open_turn()
        if state.stage is Stage.DEALING:
            self._deal_and_throw()
        if state.stage is Stage.MOVING:
            self._move()
        if state.stage is Stage.LANDED:
            self._land()
        if state.stage is Stage.CLOSING:
            self._close_throw()
        if self._is_over() and self.outcome is None:
            self._finish()

    def _is_over(self) -> bool:
        state = self.state
        return state.alive == 1 or (state.stage is Stage.OPENING and state.turns >= state.max_turns)

    def _is_playing(self) -> bool:
        return not self.state.current.out and self.state.alive > 1

    def _begin(self) -> None:
        state = self.state
        self._begun = True
        for player in state.players:
            self._table.startup(player, self._indicator)
        if state.turns == 0 and state.rules.throw_for_first_turn and state.alive > 1:
            state.current = state.players[self._throw_for_first_turn()]
        if state.stage is Stage.OPENING and state.current.out:
            state.current = state.after(state.current)

    def _throw_for_first_turn(self) -> int:
        seats = [player.seat for player in self.state.players if not player.out]
        for _ in range(MOST_THROWS_IN_A_ROW):
            totals = [self._luck.extra_throw(self.state, seat, "order") for seat in seats]
            highest = max(totals)
            seats = [seat for place, seat in enumerate(seats) if totals[place] == highest]
            if len(seats) == 1:
                break
        return seats[0]

    def _open_turn(self) -> None:
        state = self.state
        state.turns += 1
        state.throws = 0
        state.stage = Stage.DEALING
        if state.watched:
            state.emit(TurnBegan(state.turns, state.current.seat, state.current.cash))

    def _deal_and_throw(self) -> None:
        state = self.state
        if self._is_playing():
            phases.before_throw(self._table)
        state.stage = Stage.MOVING
        state.moves = state.again = False
        if self._is_playing():
            self._throw()

    def _throw(self) -> None:
        state, player, rules = self.state, self.state.current, self.state.rules
        state.rolls += 1
        state.throws += 1
        state.throw = self._luck.throw(state, player.seat, "jail" if player.jailed else "move")
        double = self._luck.double
        if player.jailed:
            state.moves = jail.try_to_leave(state, player, double)
        elif double and rules.doubles and state.throws == rules.doubles_to_jail:
            jail.imprison(state, player, "doubles")
        else:
            state.moves = True
            state.again = double and rules.doubles and state.throws < MOST_THROWS_IN_A_ROW

    def _move(self) -> None:
        state = self.state
        self._clear_up()  # the jail fine is due before the move
        if state.moves and self._is_playing():
            movement.move(state, self._luck, state.current, state.throw)
        state.stage = Stage.LANDED

    def _land(self) -> None:
        state = self.state
        self._clear_up()
        if state.moves and self._is_playing():
            phases.after_throw(self._table)
        if state.for_sale is not None and state.rules.auctions:
            state.lots.append(state.for_sale)
        state.for_sale = None
        state.stage = Stage.CLOSING

    def _close_throw(self) -> None:
        state = self.state
        self._clear_up()
        if state.again and self._is_playing():
            state.stage = Stage.DEALING
        else:
            state.current = state.after(state.current)
            state.stage = Stage.OPENING

    def _clear_up(self) -> None:
        """Collect debts and hold auctions. Either can lead to more of the other."""
        state = self.state
        if state.open_debts > 0:
            phases.collect_debts(self._table)
        while state.lots and state.alive > 1:
            assert state.owners[state.lots[0].index] == BANK
            auction.hold(self._table, state.lots[0])
            del state.lots[0]  # only now, so that a fork made by a bidder holds it again
            phases.collect_debts(self._table)

    def _finish(self) -> None:
        detections = [self._table.shutdown(player) for player in self.state.players]
        self.outcome = self._judge(detections)
        self.state.emit(self.outcome)

    def _judge(self, detections: list[bool]) -> Outcome:
        state = self.state
        worth = [prices.net_worth(state, player.seat) for player in state.players]
        standing = [worth[player.seat] for player in state.players if not player.out]
        ranks = [1 + sum(other > own for other in standing) for own in worth]
        for order, seat in enumerate(state.eliminated):
            ranks[seat] = len(ranks) - order
        return Outcome(
            ranks.index(1) if state.alive == 1 else None,
            state.turns,
            state.rolls,
            tuple(ranks),
            tuple(worth),
            tuple(detections),
            tuple(self._table.forfeits),
        )
