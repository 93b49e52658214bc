"""Dots and Boxes: write an agent, and play it here or over a socket.

`Server`, `Client`, `BaseAgent` and `Board` have TenToHako's signatures.
"""

from typing import TYPE_CHECKING

from gametool.core.lazy import lazy_exports

if TYPE_CHECKING:
    from gametool.dots.compat.agent import BaseAgent
    from gametool.dots.compat.board import Board
    from gametool.dots.compat.client import Client
    from gametool.dots.compat.server import Server
    from gametool.dots.roster import load_agent

__all__ = ["BaseAgent", "Board", "Client", "Server", "load_agent"]

__getattr__ = lazy_exports(
    __name__,
    {
        "BaseAgent": "compat.agent",
        "Board": "compat.board",
        "Client": "compat.client",
        "Server": "compat.server",
        "load_agent": "roster",
    },
)
