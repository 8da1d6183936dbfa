"""Reads lines from a terminal, with editing and completion, or from a pipe."""

import io
import os
import sys
from collections.abc import Callable

import click

from solitaire_cli.playing.session import Ask
from solitaire_solver import InputError
from solitaire_solver.support.sources import LONGEST_LINE

from .streams import is_terminal


def asker(completions: Callable[[], list[str]]) -> Ask:
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        return _ask_pipe
    # Only a menu needs to know where the cursor is, and a terminal that does not say would hold up every prompt.
    os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.shortcuts import CompleteStyle

    completer = WordCompleter(completions, ignore_case=True, sentence=True)
    session = PromptSession[str](completer=completer, complete_style=CompleteStyle.READLINE_LIKE)

    def ask(question: str) -> str | None:
        try:
            return session.prompt(question)
        except EOFError:
            return None

    return ask


def _ask_pipe(question: str) -> str | None:
    click.echo(question, nl=False)
    line = piped_line()
    click.echo(" ".join("".join(char if char.isprintable() else " " for char in line or "").split()))
    return line


def piped_line() -> str | None:
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    if len(line := sys.stdin.readline(LONGEST_LINE + 1)) > LONGEST_LINE:
        raise InputError(f"a line of the input has more than {LONGEST_LINE:,} characters")
    return line or None
