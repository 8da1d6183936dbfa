from typing import Any

import click

from solitaire_cli import old_verify as verify

from ..display import Terminal, show_json
from ..options import INPUT, OUTPUT, force_option, given_in, json_option, limit_options, limits_in, rule_options
from ..status import BAD_INPUT, NO, UNKNOWN, YES


@click.command("verify")
@click.argument("files", type=INPUT, nargs=-1, required=True)
@rule_options
@click.option("-o", "--output", type=OUTPUT, help="A page (.html) that replays the transcript, won or not.")
@force_option
@limit_options
@json_option
def command(files: tuple[str, ...], **options: Any) -> int:
    """Replay transcripts before the referee, or check the formulas of losses.

    Exits with 0 if each is a legal win or a proved loss, 1 if one is not, 2 if one cannot be read, and 3 if a limit
    stopped the check of a formula.

    \b
    Examples:
      solitaire-solve verify win.txt
      solitaire-solve verify wins/*.json --no-worry-back
      solitaire-solve verify game.txt -o game.html
      solitaire-solve verify loss.cnf
    """
    terminal, found = Terminal(), set()
    for one in verify.run(files, given_in(options), limits_in(options), options["output"], options["force"], terminal):
        if options["as_json"]:
            show_json(one.fields)
        else:
            click.echo(one.sentence)
        found.add(one.holds)
    return BAD_INPUT if terminal.had_an_error else NO if False in found else UNKNOWN if None in found else YES
