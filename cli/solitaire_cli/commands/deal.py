from typing import Any

import click

from solitaire_cli import old_deal as deal

from ..display import Terminal
from ..options import after_option, deal_options, given_in, json_option


@click.command("deal")
@deal_options
@click.option("--format", type=click.Choice(deal.FORMATS), default="text", show_default=True)
@after_option
@json_option
def command(**options: Any) -> None:
    """Print a deal, or convert it to another format.

    \b
    Examples:
      solitaire-solve deal --seed 24 > deal.txt
      solitaire-solve deal --seed 815 --shuffle greenfelt --format rows
      solitaire-solve deal deal.txt --format solvitaire
      solitaire-solve deal win.txt --after 20
    """
    click.echo(deal.run(given_in(options), options["format"], options["as_json"], Terminal()), nl=False)
