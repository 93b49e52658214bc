"""The listening socket: clients give their names here, and are paired as they come."""

import asyncio
import errno
import hmac
import os
import socket
from collections.abc import Callable
from typing import Any

from gametool.core.errors import InputError, RunError
from gametool.dots.net.address import address_text, check_port
from gametool.dots.net.guest import Guest, wait_until
from gametool.dots.net.protocol import BadMessage, framed, parse_greeting

GREETING_SECONDS = 30.0
MAX_SILENT = 512  # connections without a name; one more, and the oldest is dropped
BACKLOG = 1024
PARTING_SECONDS = 2.0

Pair = tuple[Guest, Guest]


def listen(host: str, port: int) -> socket.socket:
    """A listening socket, or one line that says why there is none."""
    check_port(port)
    where = address_text(host, port)
    try:
        found = socket.getaddrinfo(host or None, port, 0, socket.SOCK_STREAM, 0, socket.AI_PASSIVE)
    except (socket.gaierror, UnicodeError):
        raise InputError(f"cannot listen on {where}: no such host") from None
    family, *_, address = min(found, key=lambda each: each[0])  # TenToHako's client is IPv4 only
    try:
        return socket.create_server(address, family=family, backlog=BACKLOG)
    except OSError as error:
        why = os.strerror(error.errno or 0).lower()
        if error.errno == errno.EADDRINUSE:
            why = "the port is already in use; choose another, or 0 for any free one"
        raise RunError(f"cannot listen on {where}: {why}") from None


class Lobby:
    """Makes up to `games` pairs. `remark` hears of each client that is turned away."""

    def __init__(
        self,
        listener: socket.socket,
        games: int | None = None,
        token: str | None = None,
        remark: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.pairs: asyncio.Queue[Pair] = asyncio.Queue()
        self._listener = listener
        self._games_left = games
        self._token = token
        self._remark = remark
        self._server: asyncio.Server | None = None
        self._guests: set[Guest] = set()
        self._silent: dict[Guest, asyncio.Task[None]] = {}
        self._waiting: Guest | None = None
        self._was_full = False

    async def open(self) -> None:
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(self._on_trouble)
        self._server = await loop.create_server(
            lambda: Guest(self._arrive), sock=self._listener, backlog=BACKLOG
        )

    async def close(self) -> None:
        """Stop listening, give the players a moment to read their last message, and hang up."""
        if self._server:
            self._server.close()
        self._listener.close()
        for guest, welcome in list(self._silent.items()):
            welcome.cancel()
            guest.transport.abort()
        if self._guests:
            await asyncio.wait([guest.gone for guest in self._guests], timeout=PARTING_SECONDS)
        for guest in list(self._guests):
            guest.transport.abort()
        await asyncio.sleep(0)  # the sockets close on the loop's next turn

    def unseated(self) -> list[Guest]:
        """Take away everyone who has a uid but no game yet."""
        guests = [self._waiting] if self._waiting else []
        while not self.pairs.empty():
            guests += self.pairs.get_nowait()
        self._waiting, self._games_left = None, 0
        return guests

    def _on_trouble(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """Out of sockets, asyncio pauses and tries again, but would log a traceback a client."""
        if getattr(context.get("exception"), "errno", None) not in (errno.EMFILE, errno.ENFILE):
            loop.default_exception_handler(context)
        elif not self._was_full:
            self._was_full = True
            self._remark("Out of sockets, so new clients wait. Raise `ulimit -n` to host more.")

    def _arrive(self, guest: Guest) -> None:
        connection = guest.transport.get_extra_info("socket")
        try:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except OSError:  # it has been reset already
            guest.transport.abort()
            return
        self._guests.add(guest)
        guest.gone.add_done_callback(lambda _: self._guests.discard(guest))
        self._silent[guest] = asyncio.create_task(self._welcome(guest))
        if len(self._silent) > MAX_SILENT:
            oldest = next(iter(self._silent))
            self._silent.pop(oldest).cancel()
            oldest.transport.abort()

    async def _welcome(self, guest: Guest) -> None:
        await wait_until(lambda: guest.messages or guest.fault, guest.stirred, GREETING_SECONDS)
        del self._silent[guest]
        if guest.gone.done():
            return
        try:
            guest.name = self._admit(guest)
        except BadMessage as error:
            self._remark(f"Turned a client away: {error.problem}.")
            guest.dismiss(framed({"error": error.problem}), PARTING_SECONDS)
        else:
            self._seat(guest)

    def _admit(self, guest: Guest) -> str:
        if not guest.messages:
            raise BadMessage(guest.fault.detail if guest.fault else "it never gave a name")
        name, token = parse_greeting(guest.messages.popleft())
        if self._token is not None and not _same_secret(token, self._token):
            raise BadMessage("a token is needed" if token is None else "the token is wrong")
        if self._games_left == 0:
            raise BadMessage("no more games are being started")
        return name

    def _seat(self, guest: Guest) -> None:
        # The uid goes out at once: TenToHako's client waits for it inside its constructor.
        if self._waiting is None or self._waiting.gone.done():
            self._waiting = guest
            guest.send(framed({"uid": 1}))
            return
        guest.send(framed({"uid": -1}))
        self.pairs.put_nowait((self._waiting, guest))
        self._waiting = None
        if self._games_left:
            self._games_left -= 1


def _same_secret(offered: object, secret: str) -> bool:
    return isinstance(offered, str) and hmac.compare_digest(
        offered.encode(errors="surrogatepass"), secret.encode(errors="surrogatepass")
    )
