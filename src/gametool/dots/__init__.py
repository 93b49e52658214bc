"""Dots and Boxes: write an agent, and play it here or over a socket.

`Server`, `Client`, `BaseAgent` and `Board` have TenToHako's signatures.
"""

from typing import TYPE_CHECKING

from gametool.core.lazy import lazy_exports

if TYPE_CHECKING:
    from gametool.dots.analysis.guests.agent import BaseAgent
    from gametool.dots.analysis.guests.board import Board
    from gametool.dots.compat.client import Client
    from gametool.dots.compat.server import Server
    from gametool.dots.formats.roster import load_agent

__all__ = ["BaseAgent", "Board", "Client", "Server", "load_agent"]

__getattr__ = lazy_exports(
    __name__,
    {
        "BaseAgent": "analysis.guests.agent",
        "Board": "analysis.guests.board",
        "Client": "compat.client",
        "Server": "compat.server",
        "load_agent": "formats.roster",
    },
)
