"""A few bytes, shared with the supervisor, that say whose code a worker is running."""

import mmap
import struct
from pathlib import Path
from typing import NamedTuple

NOBODY = -1
LAYOUT = struct.Struct("qqq")


class Reading(NamedTuple):
    call: int  # counts up, so that one long call can be told from many short ones
    seat: int
    starting: int  # whether the agent is being loaded, which may take longer than a move


class Watch:
    """Mapped from a file, it can still be read after the worker has died."""

    def __init__(self, path: Path | None = None) -> None:
        self._memory: mmap.mmap | bytearray = bytearray(LAYOUT.size)
        self._calls = 0
        if path:
            with path.open("r+b") as file:
                self._memory = mmap.mmap(file.fileno(), LAYOUT.size)

    @staticmethod
    def create(path: Path) -> "Watch":
        path.write_bytes(LAYOUT.pack(0, NOBODY, False))
        return Watch(path)

    def begin(self, seat: int, starting: bool) -> None:
        self._calls += 1
        LAYOUT.pack_into(self._memory, 0, self._calls, seat, starting)

    def end(self) -> None:
        LAYOUT.pack_into(self._memory, 0, self._calls, NOBODY, False)

    def read(self) -> Reading:
        return Reading(*LAYOUT.unpack_from(self._memory))

    def close(self) -> None:
        if isinstance(self._memory, mmap.mmap):
            self._memory.close()
