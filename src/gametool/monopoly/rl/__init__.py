"""Monopoly as a PettingZoo AEC environment. It needs the `rl` extra."""

from typing import Any

try:
    from pettingzoo.utils import wrappers
except ImportError as error:
    raise ImportError('gametool.monopoly.rl needs PettingZoo: pip install ".[rl]"') from error

from gametool.monopoly.rl.environment import MonopolyEnv as raw_env  # noqa: N813

__all__ = ["env", "raw_env"]


def env(**settings: Any) -> Any:
    """A `raw_env` that refuses to be stepped or observed before it is reset."""
    return wrappers.OrderEnforcingWrapper(raw_env(**settings))
