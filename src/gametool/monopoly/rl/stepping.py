"""A game turned inside out: it stops at each decision, and waits to be given the answer.

The engine calls its agents, so the game runs in a thread of its own. That thread and the caller
take strict turns, and only one of them ever touches the game.
"""

import threading
from queue import SimpleQueue
from typing import Any, NamedTuple

from gametool.monopoly.engine.agent import Agent
from gametool.monopoly.engine.board import Square
from gametool.monopoly.engine.game import Game
from gametool.monopoly.engine.relay import Relay
from gametool.monopoly.engine.view import View

PRE_ROLL, OUT_OF_TURN, POST_ROLL, BUY, BID, DEBT = DECISIONS = (
    "make_pre_roll_move",
    "make_out_of_turn_move",
    "make_post_roll_move",
    "make_buy_property_decision",
    "make_bid",
    "handle_negative_cash_balance",
)


class Question(NamedTuple):
    decision: str  # one of `DECISIONS`
    game: View
    deed: Square | None = None  # to buy, or to bid for
    bid: int = 0


class _Abandoned(BaseException):
    """Unwinds the game. An `Exception` would only forfeit one seat."""


class _Silent(Agent):
    reads_history = False


class _Asker(Relay):
    def __init__(self, stepper: "Stepper") -> None:
        super().__init__(_Silent())
        self._stepper = stepper

    def answer(self, question: str, game: View, *details: Any) -> object:
        if question not in DECISIONS:  # startup and shutdown
            return None
        return self._stepper.ask(Question(question, game, *details))


class Stepper:
    """Seat its `agent` wherever the caller is to decide, then `start` the game."""

    def __init__(self) -> None:
        self._questions: SimpleQueue[Question | BaseException | None] = SimpleQueue()
        self._answers: SimpleQueue[object] = SimpleQueue()

    def agent(self) -> Agent:
        return _Asker(self)

    def start(self, game: Game) -> Question | None:
        """The first question, or None if the game ends without one."""
        threading.Thread(target=self._play, args=(game,), daemon=True).start()
        return self._next_question()

    def answer(self, answer: object) -> Question | None:
        """The next question, or None when the game is over."""
        self._answers.put(answer)
        return self._next_question()

    def abandon(self) -> None:
        self._answers.put(_Abandoned())

    def ask(self, question: Question) -> object:
        """The game's side: wait for the caller."""
        self._questions.put(question)
        if isinstance(answer := self._answers.get(), _Abandoned):
            raise answer
        return answer

    def _play(self, game: Game) -> None:
        try:
            game.play()
            self._questions.put(None)
        except BaseException as error:
            self._questions.put(error)

    def _next_question(self) -> Question | None:
        if isinstance(question := self._questions.get(), BaseException):
            raise question
        return question
