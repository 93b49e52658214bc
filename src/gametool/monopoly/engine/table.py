"""The agents in their seats. Every question goes through here, and a failure is a forfeit."""

from collections.abc import Sequence
from typing import Final, final

from gametool.core.errors import Forfeit
from gametool.core.rng import Rng
from gametool.monopoly.engine import debts, relay
from gametool.monopoly.engine.actions import CONCLUDE, Action
from gametool.monopoly.engine.agent import Agent
from gametool.monopoly.engine.board import Square
from gametool.monopoly.engine.events import Event, Forfeited
from gametool.monopoly.engine.state import Phase, Player, State
from gametool.monopoly.engine.view import View


@final
class Table:
    def __init__(self, state: State, agents: Sequence[Agent], source: Rng) -> None:
        history: list[Event] | None = None
        if any(relay.reads_history(agent) for agent in agents):
            history = []
            state.listen(history.append)
        self.state: Final = state
        self.agents: Final = [relay.guarded(agent) for agent in agents]
        self.views: Final = [
            View(state, seat, Rng(source.seed()), history) for seat in range(len(agents))
        ]
        self.forfeits: Final[list[Forfeited]] = []
        self.errors: Final[dict[int, BaseException]] = {}  # what each of those seats raised

    def startup(self, player: Player, indicator: bool | None) -> None:
        try:
            self.agents[player.seat].startup(self.views[player.seat], indicator)
        except (Exception, SystemExit) as error:
            self._forfeit(player, error)

    def move(self, player: Player) -> Action:
        """The player's next action in the phase that they are in."""
        agent, view, phase = self.agents[player.seat], self.views[player.seat], player.phase
        try:
            if phase is Phase.OUT_OF_TURN:
                return agent.make_out_of_turn_move(view)
            if phase is Phase.PRE_ROLL:
                return agent.make_pre_roll_move(view)
            if phase is Phase.POST_ROLL:
                return agent.make_post_roll_move(view)
            return agent.handle_negative_cash_balance(view)
        except (Exception, SystemExit) as error:
            self._forfeit(player, error)
            return CONCLUDE

    def wants(self, player: Player, deed: Square) -> bool:
        try:
            return self.agents[player.seat].make_buy_property_decision(
                self.views[player.seat], deed
            )
        except (Exception, SystemExit) as error:
            self._forfeit(player, error)
            return False

    def bid(self, player: Player, deed: Square, current_bid: int) -> int:
        try:
            return self.agents[player.seat].make_bid(self.views[player.seat], deed, current_bid)
        except (Exception, SystemExit) as error:
            self._forfeit(player, error)
            return 0

    def shutdown(self, player: Player) -> bool:
        """Whether the agent detected a novelty. A failure now is noted, but the result stands."""
        if player.seat in self.errors:
            return False
        try:
            return bool(self.agents[player.seat].shutdown(self.views[player.seat]))
        except (Exception, SystemExit) as error:
            self._note(player, error)
            return False

    def _forfeit(self, player: Player, error: BaseException) -> None:
        self._note(player, error)
        if not player.out and self.state.alive > 1:
            debts.eliminate(self.state, player)

    def _note(self, player: Player, error: BaseException) -> None:
        if isinstance(error, Forfeit):
            event = Forfeited(player.seat, error.reason, error.detail)
        else:
            event = Forfeited(player.seat, "crash", f"{type(error).__name__}: {error}")
        self.forfeits.append(event)
        self.errors[player.seat] = error
        self.state.emit(event)
