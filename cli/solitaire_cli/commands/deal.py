from typing import Any

import click

from solitaire_solver.formats.deals.layouts.table import WRITTEN
from solitaire_solver.formats.deals.writing import cards_text, format_deal
from solitaire_solver.games.result import deal_fields

from ..arguments import DealArguments
from ..display import Terminal, show_json
from ..options import after_option, deal_options, json_option


@click.command("deal")
@deal_options
@click.option("--format", type=click.Choice(WRITTEN), default="text", show_default=True)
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
    source, format = DealArguments(options).source, options["format"]
    if isinstance(source.content, str) and source.after is None:
        from solitaire_solver.formats.deals.reading import deal_from  # a game number starts sooner without it

        deal = deal_from(source.content, source.settings)
    else:
        deal = source.position()[1]
    if options["as_json"]:
        show_json(deal_fields(deal) | {"title": deal.title, "deal": cards_text(deal, format)})
        return
    text = format_deal(deal, format)
    if format != "text" and deal.rules != type(deal.rules)():
        Terminal().warn(f"the {format} format does not record the rules ({deal.rules})")
    click.echo(text, nl=False)
