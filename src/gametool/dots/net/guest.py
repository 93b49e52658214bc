"""A client as the server sees it. Nothing that it sends, or fails to, raises an exception here."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from gametool.dots.net.protocol import MAX_FROM_CLIENT, BadMessage, Decoder

MAX_EARLY_MESSAGES = 64  # sent before they were asked for
MAX_UNREAD_BYTES = 16 * 1024 * 1024
LINGER_SECONDS = 30.0  # a player that has run out of time may still be thinking


class Fault(NamedTuple):
    end: str
    detail: str


class Guest(asyncio.Protocol):
    """Collects `messages` until its first `fault`, and sets `stirred` at each."""

    transport: asyncio.Transport

    def __init__(self, on_arrival: Callable[["Guest"], None]) -> None:
        self.name = ""
        self.messages: deque[Any] = deque()
        self.fault: Fault | None = None
        self.stirred = asyncio.Event()
        self.gone: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._on_arrival = on_arrival
        self._decoder = Decoder(MAX_FROM_CLIENT)
        self._dismissed = False

    def connection_made(self, transport: Any) -> None:
        self.transport = transport
        self._on_arrival(self)

    def data_received(self, data: bytes) -> None:
        if self.fault or self._dismissed:
            return
        try:
            for message in self._decoder.feed(data):
                self.messages.append(message)
                if len(self.messages) > MAX_EARLY_MESSAGES:
                    self.messages.clear()
                    raise BadMessage("a flood of messages out of turn")
        except BadMessage as error:
            self.fault = Fault("illegal", error.problem)
        self.stirred.set()

    def connection_lost(self, error: Exception | None) -> None:
        self.fault = self.fault or Fault("disconnect", "the connection closed")
        self.gone.set_result(None)
        self.stirred.set()

    def send(self, data: bytes) -> None:
        if self._dismissed or self.transport.is_closing():
            return
        self.transport.write(data)
        if self.transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
            self.fault = self.fault or Fault("disconnect", "it stopped reading")
            self.transport.abort()

    def dismiss(self, last: bytes, linger: float = LINGER_SECONDS) -> None:
        """Send a last message, and let the client be the one to hang up.

        Closing a socket that has data on its way in resets it, which can lose that message.
        """
        self.send(last)
        self._dismissed = True
        with suppress(OSError):
            self.transport.write_eof()
        timer = asyncio.get_running_loop().call_later(linger, self.transport.abort)
        self.gone.add_done_callback(lambda _: timer.cancel())


async def wait_until(
    ready: Callable[[], object], stirred: asyncio.Event, seconds: float | None
) -> bool:
    """Whether `ready` came true in time. It is asked again each time that `stirred` is set."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not ready():
                stirred.clear()
                await stirred.wait()
    return bool(ready())
