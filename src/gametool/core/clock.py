"""The clock that long searches look at.

This module is left interpreted on purpose. Compiled loops see neither Ctrl-C nor other threads
until they call into the interpreter, and looking at the clock is a regular chance to do so.
"""

from time import perf_counter


def has_passed(deadline: float) -> bool:
    """Whether `perf_counter` has reached `deadline`, which may be infinite."""
    return perf_counter() >= deadline
