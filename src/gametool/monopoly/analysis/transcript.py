"""The decisions made so far in a game, from which it can be played again to the same point.

The agents are asked every question again on the way, so that they remember what they did before.
Their answers are ignored, so the position comes out the same even if they have changed.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from gametool.core.errors import Forfeit
from gametool.monopoly.engine.actions import Action
from gametool.monopoly.engine.agent import Agent
from gametool.monopoly.engine.relay import Relay, guarded
from gametool.monopoly.engine.view import View

Answer = Action | bool | int | Forfeit

# The answers that go without saying. For any other question it is `game.done()`.
PASSES = {"startup": None, "make_buy_property_decision": False, "make_bid": 0}


@dataclass(frozen=True)
class Bookmark:
    """A point in a game, and the way there."""

    rolls: int = 0
    questions: int = 0
    answers: Mapping[int, Answer] = field(default_factory=dict)  # by the question's number
    cash: tuple[int, ...] = ()  # by seat, to confirm that the way leads there
    source: str = field(default="", compare=False)  # the file that it came from


class Transcript:
    """Follows a bookmark as far as it goes, and takes down the answers from there on."""

    def __init__(self, bookmark: Bookmark) -> None:
        self.questions = 0
        self.answers = dict(bookmark.answers)
        self._known = bookmark.questions

    def ask(self, agent: Agent, question: str, game: View, *details: object) -> object:
        method = getattr(agent, question)
        if question == "shutdown":
            return method(game)
        number = self.questions
        self.questions += 1
        unsaid = PASSES.get(question, game.done())
        if number < self._known:
            with suppress(Exception):
                method(game, *details)
        else:
            try:
                answer = method(game, *details)
            except Forfeit as forfeit:
                answer = forfeit
            except Exception as error:
                answer = Forfeit(game.seat, "crash", f"{type(error).__name__}: {error}")
            if answer != unsaid:
                self.answers[number] = answer
        answer = self.answers.get(number, unsaid)
        if isinstance(answer, Forfeit):
            raise answer
        return answer


class Transcribed(Relay):
    def __init__(self, agent: Agent, transcript: Transcript) -> None:
        super().__init__(guarded(agent))
        self._transcript = transcript

    def answer(self, question: str, game: View, *details: object) -> object:
        return self._transcript.ask(self.agent, question, game, *details)
