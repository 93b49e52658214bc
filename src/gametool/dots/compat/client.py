"""An agent's way into a server's game."""

from gametool.dots.analysis.guests.agent import Steps, UsersAgent
from gametool.dots.analysis.guests.names import name_of
from gametool.dots.net.client import DEFAULT_WAIT_SECONDS, Connection


class Client:
    """Connects at once, waiting up to `wait` seconds for the server to start."""

    def __init__(
        self,
        agent: Steps,
        host_name: str,
        host_port: int,
        *,
        token: str | None = None,
        wait: float = DEFAULT_WAIT_SECONDS,
    ) -> None:
        self.agent = agent
        self.host_name = host_name
        self.host_port = host_port
        self._connection = Connection(host_name, host_port, name_of(agent), token, wait)
        self.uid = self._connection.uid
        self._player = UsersAgent(agent)
        self._player.sit(self.uid)

    def play(self) -> dict[str, object]:
        """Play the game, hang up, and return its `agents`, `score`, `winner` and `end`.

        An agent's exception comes out of here, and so does a `ValueError` for an illegal move.
        """
        with self._connection:
            return self._connection.play(self._player).summary()
