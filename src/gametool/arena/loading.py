"""Finding an agent's class, and running a user's code without letting it spoil our output."""

import linecache
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from gametool.core.errors import InputError, quoted, suggest

OUR_CODE = (str(Path(__file__).parent.parent), "src/gametool", "gametool", "<frozen")


@cache
def load_builtin(home: str) -> Callable[..., Any]:
    module, _, name = home.partition(":")
    found: Callable[..., Any] = getattr(import_module(module), name)
    return found


def load_users_class(home: str, name: str, source: str | None) -> Callable[..., Any]:
    """The class `name` in the module `home`, or in the file `home` whose text is `source`."""
    module = _users_module(home, source)
    found: Callable[..., Any] | None = getattr(module, name, None)
    if not callable(found):
        classes = [key for key, value in vars(module).items() if isinstance(value, type)]
        raise InputError(f"{home} has no class {name}", hint=suggest(name, classes))
    return found


def users_traceback(error: BaseException) -> str:
    """The traceback of an exception, from where the user's code begins."""
    trace = traceback.TracebackException.from_exception(error)
    while trace.stack and trace.stack[0].filename.startswith(OUR_CODE):
        del trace.stack[0]
    return "".join(trace.format()).rstrip()


@cache
def _users_module(home: str, source: str | None) -> ModuleType:
    # As under `python file.py` and `python -m`, a user's code may import its neighbours.
    folder = str(Path.cwd() if source is None else Path(home).expanduser().parent.resolve())
    if folder not in sys.path:
        sys.path.append(folder)
    try:
        with redirect_stdout(sys.stderr):
            return import_module(home) if source is None else _execute(home, source)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{home}.".startswith(f"{error.name}."):
            hint = "Write file.py:Class for a file, or see --list-agents."
            raise InputError(f"no agent or module {quoted(home)}", hint=hint) from None
        raise InputError(f"{home} cannot be loaded", hint=users_traceback(error)) from None


def _execute(path: str, source: str) -> ModuleType:
    """A module made from text, since a worker on another machine does not have the file."""
    module = ModuleType(f"_agent_{len(sys.modules)}")
    module.__file__ = filename = str(Path(path).expanduser().absolute())
    sys.modules[module.__name__] = module  # dataclasses look for it there
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    exec(compile(source, filename, "exec"), vars(module))
    return module
