"""A deal, or a position of a transcript, in any format."""

import json

from solitaire_solver.formats.deals.layouts.table import WRITTEN
from solitaire_solver.formats.deals.writing import cards_text, format_deal
from solitaire_solver.formats.source import DealSource
from solitaire_solver.games.result import deal_fields
from solitaire_solver.support.reporter import Reporter

FORMATS = WRITTEN


def run(given: DealSource, format: str, as_json: bool, reporter: Reporter) -> str:
    if isinstance(given.source, str) and given.after is None:
        from solitaire_solver.formats.deals.reading import deal_from  # a game number starts sooner without it

        deal = deal_from(given.source, given.settings)
    else:
        deal = given.position()[1]
    if as_json:
        return json.dumps(deal_fields(deal) | {"title": deal.title, "deal": cards_text(deal, format)}) + "\n"
    text = format_deal(deal, format)
    if format != "text" and deal.rules != type(deal.rules)():
        reporter.warn(f"the {format} format does not record the rules ({deal.rules})")
    return text
