"""The border with agents that are not built in, whose answers may be of any type."""

from numbers import Real
from typing import Any, Final

from mypy_extensions import mypyc_attr

from gametool.monopoly.engine.actions import Action, Offer, Verb
from gametool.monopoly.engine.agent import Agent
from gametool.monopoly.engine.board import Square
from gametool.monopoly.engine.view import View

BUILT_IN: Final = ("gametool.monopoly.agents.", "gametool.monopoly.engine.")


@mypyc_attr(allow_interpreted_subclasses=True)
class Relay(Agent):
    """Puts every question to `agent` through `answer`, and checks the type of what comes back."""

    def __init__(self, agent: Agent) -> None:
        self.agent = agent

    def answer(self, question: str, game: View, *details: object) -> object:
        """Call the method named `question`. Override this to watch or replace all decisions."""
        return getattr(self.agent, question)(game, *details)

    def _action(self, question: str, game: View) -> Action:
        action = self.answer(question, game)
        if not isinstance(action, Action) or not _is_well_formed(action):
            raise TypeError(f"{question} returned {action!r}: return game.done() or an Action")
        return action

    def startup(self, game: View, indicator: bool | None = None) -> None:
        self.answer("startup", game, indicator)

    def make_pre_roll_move(self, game: View) -> Action:
        return self._action("make_pre_roll_move", game)

    def make_out_of_turn_move(self, game: View) -> Action:
        return self._action("make_out_of_turn_move", game)

    def make_post_roll_move(self, game: View) -> Action:
        return self._action("make_post_roll_move", game)

    def make_buy_property_decision(self, game: View, deed: Square) -> bool:
        return bool(self.answer("make_buy_property_decision", game, deed))

    def make_bid(self, game: View, deed: Square, current_bid: int) -> int:
        bid: Any = self.answer("make_bid", game, deed, current_bid)
        if not isinstance(bid, Real):
            raise TypeError(f"make_bid returned {bid!r}: return a number, or 0 to withdraw")
        return int(float(bid))

    def handle_negative_cash_balance(self, game: View) -> Action:
        return self._action("handle_negative_cash_balance", game)

    def shutdown(self, game: View) -> bool | None:
        return bool(self.answer("shutdown", game))


def _is_well_formed(action: Any) -> bool:
    """Compiled, a field of the wrong type fails as the action is made. This is the same check."""
    offer = action.offer
    if not isinstance(action.verb, Verb):
        return False
    if offer is None:
        return action.deed is None or isinstance(action.deed, Square)
    return action.deed is None and isinstance(offer, Offer) and _is_well_formed_offer(offer)


def _is_well_formed_offer(offer: Any) -> bool:
    numbers = [offer.from_player, offer.to_player, offer.cash_offered, offer.cash_wanted]
    numbers += [offer.cards_offered, offer.cards_wanted]
    sides = [offer.deeds_offered, offer.deeds_wanted]
    return (
        all(isinstance(number, int) for number in numbers)
        and all(isinstance(side, tuple) for side in sides)
        and all(isinstance(deed, Square) for deed in sides[0] + sides[1])
    )


def _is_built_in(agent: Agent) -> bool:
    return type(agent).__module__.startswith(BUILT_IN)


def guarded(agent: Agent) -> Agent:
    """`agent` as the engine should call it."""
    return agent if _is_built_in(agent) or isinstance(agent, Relay) else Relay(agent)


def reads_history(agent: Agent) -> bool:
    if isinstance(agent, Relay):
        return reads_history(agent.agent)
    foreign: Any = agent  # so that the attribute is looked up on the agent's own class
    return not _is_built_in(agent) and bool(foreign.reads_history)
