"""The built-in agents, by the names and options that a spec gives them. One names a model file."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from gametool.arena.specs import Builtin, Option, Roster
from gametool.core.seeds import fresh_seed
from gametool.dots.agents.qlearning import QLearningAgent
from gametool.dots.analysis.guests.agent import BaseAgent, BuiltinAgent, Steps
from gametool.dots.analysis.match import spec_name
from gametool.dots.engine.position import ALTERNATE, CLASSIC

AGENTS = "gametool.dots.agents"


def trained_agent(model: Sequence[float] | None = None) -> QLearningAgent:
    if model:
        return QLearningAgent(model, model)
    from gametool.dots.formats.model import shipped_values

    return QLearningAgent(shipped_values(ALTERNATE), shipped_values(CLASSIC))


def _read_model(typed: str) -> Sequence[float]:
    """A spec carries the table and not the path, since its worker may be on another machine."""
    from gametool.dots.formats.model import read_values

    return read_values(Path(typed).expanduser())


TIME = Option(float, "seconds a move, in place of the default budget")
LOOKAHEAD = {
    "depth": Option(int, "edges to look ahead"),
    "nodes": Option(int, "positions to look at, at most"),
    "time": TIME,
}
UCT = {
    "playouts": Option(int, "random games a move"),
    "time": TIME,
    "exploration": Option(float, "how keen it is on moves that it has seldom tried"),
}

BUILTINS = (
    Builtin("random", f"{AGENTS}.random:RandomAgent", "Draws any edge.", alias="r"),
    Builtin(
        "greedy",
        f"{AGENTS}.greedy:GreedyAgent",
        "Takes the most points now, or else gives away the fewest.",
    ),
    Builtin(
        "minmax",
        f"{AGENTS}.minmax:MinmaxAgent",
        "Tries every line of play, 3 edges deep.",
        LOOKAHEAD,
        alias="m",
    ),
    Builtin(
        "alphabeta",
        f"{AGENTS}.alphabeta:AlphaBetaAgent",
        "Minmax with pruning, 5 edges deep.",
        LOOKAHEAD,
        alias="a",
    ),
    Builtin(
        "uct",
        f"{AGENTS}.uct:UctAgent",
        "Monte Carlo tree search, 10,000 playouts a move.",
        UCT,
        alias="u",
    ),
    Builtin(
        "qlearning",
        f"{__name__}:trained_agent",
        "Plays by a learned table. One ships for each set of rules.",
        {"model": Option(_read_model, "a file from `dots train`")},
        alias="q",
    ),
    Builtin(
        "expert",
        f"{AGENTS}.expert:ExpertAgent",
        "Perfect on 3x3 and in endgames, and understands chains before that.",
        {
            "level": Option(str, "easy, medium, hard or expert"),
            "nodes": Option(int, "work a move, in place of the level's"),
            "time": TIME,
        },
    ),
)
ROSTER = Roster(BUILTINS, bases=(BaseAgent, Steps))


def load_agent(spec: str, seed: int | None = None) -> BaseAgent:
    """The agent that a spec such as `uct:playouts=500` names. `seed` fixes a built-in one."""
    parsed = ROSTER.parse(spec)
    agent = parsed.create()
    if not parsed.is_builtin:
        return cast(BaseAgent, agent)
    agent.start(fresh_seed() if seed is None else int(seed))
    return BuiltinAgent(spec_name(parsed), agent)
