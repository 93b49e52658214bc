"""Refereeing games over sockets, many at once. Whatever a client does, it loses only its game."""

import asyncio
import itertools
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue

from gametool.core.errors import InputError
from gametool.dots.analysis.guests.names import tidy
from gametool.dots.engine.game import Game
from gametool.dots.engine.position import Position
from gametool.dots.net.guest import Fault, Guest, wait_until
from gametool.dots.net.lobby import Lobby, Pair
from gametool.dots.net.protocol import framed, last_message, parse_move, turn_message

DEFAULT_MOVE_SECONDS = 60.0
MAX_DETAIL = 200
LULL_SECONDS = 0.1
STOPPED = "stopped"  # the `end` that clients see when the server goes first


async def conduct(pair: Pair, position: Position, move_time: float | None) -> Game:
    """Play a game to its end, and tell both clients how it went."""
    first, second = pair
    game = Game((first.name, second.name), position)
    second.stirred = first.stirred  # either may hang up while the other thinks
    try:
        while position.left and not game.forfeiter:
            state = framed(turn_message(position, move_time))
            first.send(state)
            second.send(state)
            mover, idler = pair if position.mover == 1 else (second, first)
            await _take_turn(game, mover, idler, move_time)
    except asyncio.CancelledError:
        send_away(list(pair), position)
        raise
    last = framed(last_message(game))
    first.dismiss(last)
    second.dismiss(last)
    return game


async def _take_turn(game: Game, mover: Guest, idler: Guest, move_time: float | None) -> None:
    player = game.position.mover
    await wait_until(lambda: mover.messages or mover.fault or idler.fault, mover.stirred, move_time)
    if mover.messages:
        try:
            game.position.play(*parse_move(mover.messages.popleft()))
        except InputError as error:
            game.forfeit(player, "illegal", tidy(error.problem, MAX_DETAIL))
    elif idler.fault and not mover.fault:
        game.forfeit(-player, *idler.fault)
    else:
        game.forfeit(player, *(mover.fault or Fault("timeout", f"no move in {move_time:g} s")))


def send_away(guests: list[Guest], position: Position) -> None:
    """End a game that nobody has won or lost."""
    game = Game(("", ""), position)
    game.forfeit(0, STOPPED, "the server was stopped")
    message = last_message(game) | {"winner": 0}
    for guest in guests:
        guest.dismiss(framed(message))


class Host:
    """Serves on a thread of its own, so that slow work on a result holds up no game.

    `deal` gives the empty board of each game, by its number from 0.
    """

    def __init__(
        self,
        listener: socket.socket,
        deal: Callable[[int], Position],
        *,
        games: int | None = None,
        move_time: float | None = DEFAULT_MOVE_SECONDS,
        token: str | None = None,
    ) -> None:
        self._deal = deal
        self._games = games
        self._move_time = move_time
        self._news: SimpleQueue[Game | str | BaseException] = SimpleQueue()
        self._lobby = Lobby(listener, games, token, self._news.put)
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._serve())
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._stopping = False

    def __enter__(self) -> "Host":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._thread.join()

    def stop(self) -> None:
        """Abandon the games in play. Any thread may call it, and so may a signal handler."""
        if not self._stopping:
            self._stopping = True
            with suppress(RuntimeError):  # the loop has ended by itself
                self._loop.call_soon_threadsafe(self._task.cancel)

    def news(self) -> Iterator[Game | str | None]:
        """Each game as it ends, each remark about a client, and None in each lull."""
        while self._thread.is_alive() or not self._news.empty():
            try:
                item = self._news.get(timeout=LULL_SECONDS)
            except Empty:
                item = None
            if isinstance(item, BaseException):
                raise item
            yield item

    def _run(self) -> None:
        try:
            with suppress(asyncio.CancelledError):
                self._loop.run_until_complete(self._task)
            self._stopping = True
            self._loop.run_until_complete(self._wind_up())
        except BaseException as error:
            self._news.put(error)
        finally:
            self._loop.close()

    async def _serve(self) -> None:
        await self._lobby.open()
        async with asyncio.TaskGroup() as tables:
            for index in itertools.islice(itertools.count(), self._games):
                tables.create_task(self._play(await self._lobby.pairs.get(), index))

    async def _play(self, pair: Pair, index: int) -> None:
        self._news.put(await conduct(pair, self._deal(index), self._move_time))

    async def _wind_up(self) -> None:
        send_away(self._lobby.unseated(), self._deal(0))
        await self._lobby.close()
