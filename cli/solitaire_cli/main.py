"""Picks the command, and turns whatever goes wrong into a message and an exit status."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from solitaire_solver import InputError, InputWarning, LimitError
from solitaire_solver.formats.text.game_numbers import refuse_foreign_command
from solitaire_solver.support.memory import NO_MEMORY, is_lack_of_memory
from solitaire_solver.version import VERSION

from . import streams
from .remedies import in_words
from .status import BAD_INPUT, BROKEN_PIPE, FAULT, INTERRUPTED, UNKNOWN

# Each command's summary is repeated here, so that `--help` can list them without importing any.
COMMANDS = {
    "solve": "Say whether a deal can be won, and show how.",
    "batch": "Solve a range of seeds, or a file of many deals.",
    "deal": "Print a deal, or convert it to another format.",
    "verify": "Replay transcripts before the referee, or check proofs of losses.",
    "analyze": "Show which moves still win, which move lost, and why.",
    "hint": "Rank the moves of a Klondike game in which some cards are `??`.",
    "scan": "Read the table in a screenshot of Klondike.",
    "play": "Be led through a game of Klondike, or practise one.",
    "generate": "List winnable deals, or make a pack of levels.",
    "stats": "Sum up results or games, for each set of rules and each player.",
    "strategy": "Measure players who cannot see hidden cards, on the same deals.",
}


class Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        streams.stand_in_for_closed()
        try:
            return super().main(*arguments, **options)
        except OSError as error:  # help could not be printed
            sys.exit(_fail_in_the_system(error))

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__package__}.commands.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in (*COMMANDS, "-h", "--help", "--version"):
            args = ["solve", *args]
        if args[:1] == ["solve"] and not ctx.resilient_parsing:
            try:
                if not any(map(os.path.lexists, args[1:2])) or len(args) > 2:
                    refuse_foreign_command(args[1].split() if len(args) == 2 else args[1:])
            except InputError as error:
                ctx.exit(_fail(BAD_INPUT, f"Error: {in_words(error)}"))
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        """Completes the first word: a command, or else an option or a file for `solve`."""
        from click.shell_completion import CompletionItem

        solve = self.get_command(ctx, "solve")
        if solve and incomplete.startswith("-"):
            return solve.shell_complete(click.Context(solve), incomplete)
        return super().shell_complete(ctx, incomplete) or [CompletionItem(incomplete, type="file")]

    def invoke(self, ctx: click.Context) -> None:
        streams.use_utf_8()
        if streams.forbids_colour():
            ctx.color = False
        try:
            with _warnings_in_words():
                status = super().invoke(ctx)
            sys.stdout.flush()
        except (click.ClickException, click.exceptions.Exit):
            raise
        except KeyboardInterrupt:
            status = _fail(INTERRUPTED, "Interrupted.")
        except InputError as error:
            status = _fail(BAD_INPUT, f"Error: {in_words(error)}")
        except OSError as error:
            status = _fail_in_the_system(error)
        except Exception as error:
            status = _fail_unforeseen(error)
        ctx.exit(status or 0)


@contextmanager
def _warnings_in_words() -> Iterator[None]:
    with warnings.catch_warnings(action="always", category=InputWarning):
        warnings.showwarning = lambda message, *_, **__: click.echo(f"Warning: {message}", err=True)
        yield


def _fail(status: int, message: str) -> int:
    try:
        sys.stdout.flush()
    except OSError:
        streams.drop_output()
    click.echo(message, err=True)
    return status


def _fail_unforeseen(error: Exception) -> int:
    if is_lack_of_memory(error):
        error = LimitError(NO_MEMORY)
    if isinstance(error, LimitError):
        return _fail(UNKNOWN, f"Error: the answer is unknown, as {error}")
    return _fail(FAULT, f"Error: a fault of the program; please report it: {type(error).__name__}: {error}")


def _fail_in_the_system(error: OSError) -> int:
    """Reports an OSError that no reader or writer of a file has caught, and returns the exit status."""
    if streams.is_closed_pipe(error):
        streams.drop_output()
        return BROKEN_PIPE
    failed = error.filename or ("the system refused" if streams.takes_output() else "cannot write standard output")
    return _fail(BAD_INPUT, f"Error: {failed}: {error.strerror or error}")


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(VERSION)
def main() -> None:
    """Says with certainty whether a deal of Klondike or Moojub can be won, and shows how.

    \b
    Examples:
      solitaire-solve deal.txt             `solve` is the default command
      solitaire-solve --seed 24 -o win.html
      solitaire-solve batch 1..10000 -o results.jsonl

    \b
    Shell completion (or zsh_source, fish_source):
      eval "$(_SOLITAIRE_SOLVE_COMPLETE=bash_source solitaire-solve)"
    """
