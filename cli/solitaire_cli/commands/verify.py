from typing import Any

import click

from solitaire_solver.support.errors import InputError

from ..arguments import DealArguments
from ..checking import findings_in
from ..display import Terminal, show_json
from ..options import INPUT, OUTPUT, force_option, json_option, limit_options, limits_in, require_a_page, rule_options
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

    A pack of levels, or a file of rows, is checked deal by deal.

    Exits with 0 if each is a legal win or a proved loss, 1 if one is not, 2 if one cannot be read, and 3 if a limit
    stopped a check.

    \b
    Examples:
      solitaire-solve verify win.txt
      solitaire-solve verify wins/*.json --no-worry-back
      solitaire-solve verify game.txt -o game.html
      solitaire-solve verify pack.json
      solitaire-solve verify loss.cnf
    """
    settings, limits, output = DealArguments(options).settings, limits_in(options), options["output"]
    if output and len(files) > 1:
        raise InputError("-o writes the page of one transcript")
    if output:
        require_a_page(output)
    terminal, outcomes = Terminal(), set()
    for file in files:
        name = file if len(files) > 1 else ""
        for found in findings_in(file, name, settings, limits, output, options["force"]):
            if isinstance(found, InputError):
                terminal.error(found.within(name) if name else found)
                continue
            if options["as_json"]:
                show_json(found.fields | {"file": file})
            else:
                click.echo(f"{name}: {found.sentence}" if name else found.sentence)
            outcomes.add(found.holds)
    return BAD_INPUT if terminal.had_an_error else NO if False in outcomes else UNKNOWN if None in outcomes else YES
