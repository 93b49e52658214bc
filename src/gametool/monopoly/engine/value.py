"""The base of the engine's frozen dataclasses."""

from dataclasses import fields
from typing import Any


class Value:
    """Pickles and copies through its constructor, as a compiled frozen class cannot by itself."""

    def __reduce__(self) -> tuple[Any, ...]:
        this: Any = self
        return type(self), tuple([getattr(self, each.name) for each in fields(this) if each.init])
