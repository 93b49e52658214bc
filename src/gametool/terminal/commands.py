"""Commands that are imported only when they are run, so that none pays for the others."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

Command = Any  # typer keeps its command class private

JARGON = (
    (r"^Invalid value for '([^:]*)': (Value error, |Input )?", r"\1: "),
    (r"' / '", "/"),
    (r"a valid integer.*", "a whole number"),
    (r"a valid number.*", "a number"),
    (r"less than or equal to", "at most"),
    (r"greater than or equal to", "at least"),
)


class LazyCommands(Mapping[str, Command]):
    def __init__(self, names: Sequence[str], load: Callable[[str], Command]) -> None:
        self.names = names
        self.load = load

    def __getitem__(self, name: str) -> Command:
        if name not in self.names:
            raise KeyError(name)
        return self.load(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)


def load_game(game: str) -> Command:
    """The group of the commands that a game's `commands` package names."""
    package = import_module(f"gametool.{game}.commands")
    group: Command = TyperGroup(
        name=game, help=package.__doc__, no_args_is_help=True, rich_markup_mode=None
    )
    group.commands = LazyCommands(package.COMMANDS, lambda name: _load(package.__name__, name))
    return tidy_help(group)


def tidy_help(command: Command) -> Command:
    """Keep examples on their own lines, and leave ranges to the errors that enforce them."""
    for parameter in command.params:
        parameter._get_number_range_help_str = lambda: None
        if parameter.param_type_name == "argument":  # its name says more than `<list[str]>`
            parameter.display_type_rich = lambda ctx: None
            parameter._usage_display_name = partial(_usage_name, parameter)
    paragraphs = (command.help or "").split("\n\n")
    command.help = "\n\n".join(
        f"\b\n{text}" if "\b" not in text and _is_laid_out(text) else text for text in paragraphs
    )
    return command


def plain_words(message: str) -> str:
    """typer's refusal of a value, without the jargon of the validator behind it."""
    for jargon, plain in JARGON:
        message = re.sub(jargon, plain, message)
    return message


def _usage_name(argument: Any) -> str:
    name = argument.display_name_raw if argument.required else f"[{argument.display_name_raw}]"
    return name if argument.nargs == 1 else f"{name}..."


def _is_laid_out(paragraph: str) -> bool:
    return any(line.startswith((" ", "$ ", "gametool ")) for line in paragraph.splitlines())


def _load(package: str, name: str) -> Command:
    """A module's function of its own name, or its `app` if it has subcommands."""
    module = import_module(f"{package}.{name}")
    holder = typer.Typer(rich_markup_mode=None)
    if hasattr(module, "app"):
        holder.add_typer(module.app, name=name)
    else:
        holder.command(name)(getattr(module, name))
    command: Command = typer.main.get_group(holder).commands[name]
    for subcommand in getattr(command, "commands", {}).values():
        tidy_help(subcommand)
    return tidy_help(command)
