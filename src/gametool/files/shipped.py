"""The boards and schemas that come with gametool."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent


def shipped(name: str) -> Path:
    """Where a file such as `boards/games.yaml` is: in the package, or else in the checkout."""
    installed = PACKAGE / "shipped"
    return (installed if installed.is_dir() else PACKAGE.parent.parent) / name
