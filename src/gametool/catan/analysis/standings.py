"""What a series of games adds up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from gametool.arena.referee import Result
from gametool.arena.specs import AgentSpec, distinct_names
from gametool.core.stats import Tally


@dataclass
class Entrant:
    name: str
    agent: str
    options: str  # of the agent, to tell it from another of its class
    wins: int = 0
    points: Tally = field(default_factory=Tally)
    forfeits: Counter[str] = field(default_factory=Counter)  # by reason
    first_forfeit: str = ""  # its game and its cause


def _options(spec: AgentSpec) -> str:
    return ",".join(f"{key}={value}" for key, value in spec.options.items())


class Standings:
    def __init__(self, agents: Sequence[AgentSpec]) -> None:
        names = distinct_names([spec.name for spec in agents])
        self.entrants = [
            Entrant(name, spec.text, _options(spec))
            for name, spec in zip(names, agents, strict=True)
        ]
        self.games = 0
        self.wins_by_seat = [0] * len(agents)
        self.turns = Tally()  # of the games that somebody won

    @property
    def finished(self) -> int:
        return self.turns.count

    def add(self, result: Result) -> None:
        for entrant, points in zip(self.entrants, result["points"], strict=True):
            entrant.points.add(points)
        for forfeit in result["forfeits"]:
            entrant = self.entrants[forfeit["player"]]
            entrant.forfeits[forfeit["reason"]] += 1
            entrant.first_forfeit = (
                entrant.first_forfeit or f"game {self.games}: {forfeit['detail']}"
            )
        if (winner := result["winner"]) is not None:
            self.entrants[winner].wins += 1
            self.wins_by_seat[result["seating"].index(winner)] += 1
            self.turns.add(result["turns"])
        self.games += 1
