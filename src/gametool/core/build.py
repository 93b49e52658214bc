"""Which build is running."""

from importlib.util import find_spec


def is_compiled() -> bool:
    """Whether the engines were compiled when gametool was installed."""
    spec = find_spec("gametool.core.rng")
    return spec is not None and not str(spec.origin).endswith(".py")
