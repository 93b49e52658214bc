"""The agents that users write, and the adapters between those and the engine's own."""

import operator
from collections.abc import Mapping
from typing import Any, Protocol, runtime_checkable

from gametool.core.errors import IllegalMove, quoted
from gametool.dots.agents.base import Agent
from gametool.dots.analysis.guests.board import Board, board_of
from gametool.dots.engine.grid import Cell
from gametool.dots.engine.matrix import UNDRAWN, from_matrix
from gametool.dots.engine.position import ALTERNATE, Position


class BaseAgent:
    """Subclass it and write `step`."""

    name: str = ""
    player_id: int | None = None

    def __init__(self, name: str = "") -> None:
        self.name = name or self.name

    def set_player_id(self, player_id: int) -> None:
        """Called before the first move of each game, with 1 (who starts) or -1."""
        self.player_id = player_id

    def get_valid_action(self, board: Board) -> list[Cell]:
        """Every undrawn edge as `(j, i)`, in reading order."""
        rows = enumerate(board.board_matrix)
        return [(j, i) for j, row in rows for i, cell in enumerate(row) if cell == UNDRAWN]

    def step(self, board: Board, id_to_scores: Mapping[Any, int]) -> Cell:
        """The edge to draw, as `(j, i)`."""
        raise NotImplementedError(f"{type(self).__name__} needs a step method")


@runtime_checkable
class Steps(Protocol):
    """All that an agent needs, with or without our base class."""

    def set_player_id(self, player_id: int, /) -> None: ...

    def step(self, board: Board, id_to_scores: Mapping[Any, int], /) -> Any: ...


class Scores(dict[Any, int]):
    """Keyed by "1" and "-1", as in the protocol, and answering to 1 and -1 as well."""

    def __missing__(self, key: object) -> int:
        if key in (1, -1):
            return self[str(key)]
        raise KeyError(key)


class UsersAgent(Agent):
    """A user's agent as the engine sees it. A wrong answer raises `IllegalMove`."""

    def __init__(self, inner: Steps) -> None:
        super().__init__()
        self.inner = inner
        self.player = 0

    def start(self, seed: int, move_time: float = 0.0) -> None:
        super().start(seed, move_time)
        self.player = 0

    def sit(self, player: int) -> None:
        if player != self.player:
            self.player = player
            self.inner.set_player_id(player)

    def ask(self, position: Position) -> object:
        """Run the user's code, and return whatever it answers."""
        self.sit(position.mover)
        scores = Scores({"1": position.score(1), "-1": position.score(-1)})
        return self.inner.step(board_of(position, self.move_time or None), scores)

    def choose(self, position: Position) -> int:
        return edge_of(self.ask(position), position)


def edge_of(action: Any, position: Position) -> int:
    """The undrawn edge that an agent's answer names."""
    try:
        j, i = map(operator.index, action[:])
    except (TypeError, ValueError, LookupError):
        raise IllegalMove(f"step returned {quoted(action)}, not a pair (j, i)") from None
    return position.undrawn_edge(j, i)


class BuiltinAgent(BaseAgent):
    """One of the engine's agents as a user's code sees it."""

    def __init__(self, name: str, inner: Agent) -> None:
        super().__init__(name)
        self._inner = inner

    def step(self, board: Board, id_to_scores: Mapping[Any, int]) -> Cell:
        scores = {int(player): int(points) for player, points in id_to_scores.items()}
        # TenToHako's own boards have neither of our two extra attributes.
        rules = getattr(board, "rules", ALTERNATE)
        self._inner.move_time = float(getattr(board, "move_time", None) or 0)
        pair = (scores.get(1, 0), scores.get(-1, 0))
        position = from_matrix(board.board_matrix, rules, int(self.player_id or 1), pair)
        if position.is_over():
            raise IllegalMove("every edge is drawn, so there is no move to make")
        return position.grid.cell(self._inner.choose(position))
