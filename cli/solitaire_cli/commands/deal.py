import json
from typing import Any

import click

from solitaire_solver import InputError, format_deal
from solitaire_solver.deals.writing import cards_text
from solitaire_solver.formats.klondike import FORMATS
from solitaire_solver.replay import deal_after, require_legal
from solitaire_solver.results import deal_fields

from ..options import deal_in, deal_options, given_deal, json_option, transcript_from


@click.command("deal")
@deal_options
@click.option("--format", type=click.Choice(FORMATS), default="text", show_default=True)
@click.option("--after", type=click.IntRange(0), metavar="N", help="Of a transcript: the position after N moves.")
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
    format, after = options["format"], options["after"]
    deal, moves = (deal_in(given_deal(options), options), ()) if after is None else transcript_from(options)
    if after:
        if after > len(moves):
            raise InputError(f"--after {after} is past the end: there are {len(moves)} moves")
        require_legal(deal, moves[:after])
        deal = deal_after(deal, moves[:after])
    if options["as_json"]:
        text = cards_text(deal) if format == "text" else format_deal(deal, format).rstrip()
        click.echo(json.dumps(deal_fields(deal) | {"title": deal.title, "deal": text}))
        return
    click.echo(format_deal(deal, format), nl=False)
    if format != "text" and deal.rules != type(deal.rules)():
        click.echo(f"Warning: the {format} format does not record the rules ({deal.rules})", err=True)
