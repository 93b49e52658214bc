"""Catan: write a bot, and play seeded games with it on any board."""

from typing import TYPE_CHECKING

from gametool.core.lazy import lazy_exports

if TYPE_CHECKING:
    from gametool.catan.agents.base import Agent
    from gametool.catan.agents.expert import ExpertAgent
    from gametool.catan.agents.heuristic import HeuristicAgent
    from gametool.catan.agents.random import RandomAgent
    from gametool.catan.analysis.simulation import play
    from gametool.catan.engine.actions import Action, Kind
    from gametool.catan.engine.board import Board
    from gametool.catan.engine.game import Game
    from gametool.catan.engine.legal import legal_actions
    from gametool.catan.engine.positions import imagine
    from gametool.catan.engine.rules import Rules
    from gametool.catan.engine.turn import Phase
    from gametool.catan.engine.view import View
    from gametool.catan.formats.boards import load_board

__all__ = [
    "Action",
    "Agent",
    "Board",
    "ExpertAgent",
    "Game",
    "HeuristicAgent",
    "Kind",
    "Phase",
    "RandomAgent",
    "Rules",
    "View",
    "imagine",
    "legal_actions",
    "load_board",
    "play",
]

__getattr__ = lazy_exports(
    __name__,
    {
        "Action": "engine.actions",
        "Agent": "agents.base",
        "Board": "engine.board",
        "ExpertAgent": "agents.expert",
        "Game": "engine.game",
        "HeuristicAgent": "agents.heuristic",
        "Kind": "engine.actions",
        "Phase": "engine.turn",
        "RandomAgent": "agents.random",
        "Rules": "engine.rules",
        "View": "engine.view",
        "imagine": "engine.positions",
        "legal_actions": "engine.legal",
        "load_board": "formats.boards",
        "play": "analysis.simulation",
    },
)
