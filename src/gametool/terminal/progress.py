"""A progress bar on stderr, for a person who is waiting."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from gametool.core.build import is_compiled
from gametool.terminal.console import console, note

LONG_RUN_SECONDS = 3.0
REFRESH_SECONDS = 0.1


class Progress:
    """How much of the work is done. Cheap enough to update for every game."""

    def __init__(self, draw: Callable[[float, str], None] | None) -> None:
        self.done = 0.0
        self._draw = draw
        self._began = self._drawn = time.monotonic()

    def advance(self, steps: float = 1) -> None:
        self.update(self.done + steps)

    def update(self, done: float, status: str = "") -> None:
        """Say that `done` of the total is done, with a few words to stand beside the bar."""
        self.done = done
        now = time.monotonic()
        if now - self._drawn >= REFRESH_SECONDS:
            self._drawn = now
            if self._draw:
                self._draw(done, status)
            if now - self._began >= LONG_RUN_SECONDS:
                _mention_if_interpreted()


@contextmanager
def progress(label: str, total: float | None, *, hidden: bool = False) -> Iterator[Progress]:
    """A bar that shows only on a terminal, and vanishes when the work ends.

    Hide it while results stream to stdout. A long run that is interpreted says so, once.
    """
    with ExitStack() as stack:
        visible = console(stderr=True).is_terminal and not hidden
        yield Progress(_start_bar(stack, label, total) if visible else None)


def _start_bar(stack: ExitStack, label: str, total: float | None) -> Callable[[float, str], None]:
    from rich import progress as bars

    display = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(bar_width=24),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(compact=True) if total else bars.TimeElapsedColumn(),
        bars.TextColumn("{task.fields[status]}", style="dim", markup=False),
        console=console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )
    task = display.add_task(label, total=total, status="")
    stack.enter_context(display)
    return lambda done, status: display.update(task, completed=done, status=status)


@cache
def _mention_if_interpreted() -> None:
    if not is_compiled():
        note(
            "gametool is running interpreted. "
            "Installed with `pip install .` where there is a C compiler, it is many times faster."
        )
