"""The root command, and the one place where errors become exit codes."""

import os
import sys
from typing import Annotated, Any, NoReturn

import typer
from typer._click.exceptions import NoArgsIsHelpError, UsageError
from typer.core import TyperGroup

from gametool import __version__
from gametool.core.build import is_compiled
from gametool.core.errors import GametoolError, InputError
from gametool.terminal.commands import Command, LazyCommands, load_game, plain_words, tidy_help
from gametool.terminal.encoding import settle_encodings

GAMES = ("catan", "dots", "monopoly")
RUN_FAILED = 1
INPUT_IS_WRONG = 2


class RootGroup(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            try:
                return super().invoke(ctx)
            except UsageError as error:
                if isinstance(error, NoArgsIsHelpError):
                    raise
                hint = f"See: {(error.ctx or ctx).command_path} -h"
                raise InputError(plain_words(error.format_message()), hint=hint) from None
            finally:
                sys.stdout.flush()
        except BrokenPipeError:  # the reader, such as `head`, has all that it wants
            _abandon_stdout()
            raise typer.Exit from None
        except GametoolError as error:
            _fail(error, INPUT_IS_WRONG if isinstance(error, InputError) else RUN_FAILED)
        except OSError as error:
            _abandon_stdout()
            _fail(error, RUN_FAILED)
        except MemoryError:
            _fail("out of memory\nAsk for less at a time.", RUN_FAILED)


def _fail(message: object, status: int) -> NoReturn:
    from gametool.terminal.console import complain

    complain(str(message))
    raise typer.Exit(status)


def _abandon_stdout() -> None:
    """Keep Python from trying to flush it again, and complaining, as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"gametool {__version__} {'compiled' if is_compiled() else 'interpreted'}")
        raise typer.Exit


def root(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_print_version,
            is_eager=True,
            help="Show the version, and whether the engines are compiled.",
        ),
    ] = False,
) -> None:
    """Study board games: learn why you lost, and write bots that do better.

    Examples:
      gametool catan score --game 1
      gametool dots play
      gametool monopoly simulate > game-log.txt
    """


def root_command() -> Command:
    app = typer.Typer(
        cls=RootGroup,
        no_args_is_help=True,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(root)
    command: Command = typer.main.get_command(app)
    command.commands = LazyCommands(GAMES, load_game)
    return tidy_help(command)


def main() -> None:
    settle_encodings()
    root_command()(prog_name="gametool")
