from collections.abc import Iterator
from textwrap import fill
from typing import Any

import click

from solitaire_solver.analysis import findings as analyze

from ..display import Terminal, bold, in_colour, show, show_json, show_the_other_draw
from ..options import OUTPUT, deal_options, force_option, given_in, json_option, limit_options, limits_in
from ..status import status_of


@click.command("analyze")
@deal_options
@click.option("--player", metavar="NAME", help="In the rows of `strategy -o`, whose game; --seed says which.")
@click.option(
    "--line", type=click.IntRange(1), metavar="N", help="In place of --seed there: the deal's line in its file."
)
@click.option("--review", is_flag=True, help="Judge each move by what its player had seen; implied by `??` and by -o.")
@click.option("-o", "--output", type=OUTPUT, help="The review as a page (.html).")
@force_option
@limit_options
@json_option
def command(**options: Any) -> int:
    """Show which moves still win, which move lost, and why; or review a game for mistakes and bad luck.

    FILE is a deal, a position, or a transcript of a game, finished or not. The exit status is that of the last
    position: 0 winnable, 1 unwinnable, 3 unknown.

    \b
    Examples:
      solitaire-solve analyze --seed 24
      solitaire-solve analyze game.txt
      solitaire-solve analyze game.txt --review -o review.html
      solitaire-solve analyze games.jsonl --seed 24 --player best --review
    """
    terminal, asked = Terminal(), (options["review"], limits_in(options), options["output"], options["force"])
    with analyze.run(given_in(options), analyze.Pick(options["player"], options["line"]), *asked, terminal) as found:
        if options["as_json"]:
            show_json(found.fields())
        else:
            show(bold(found.heading()), *(_report if found.analysis.review is None else _review)(found))
            show_the_other_draw(found.other_draw)
            if found.analysis.limit:
                terminal.warn(f"{found.analysis.limit} in some search, so this may be incomplete")
    return status_of(found.analysis.verdict)


def _report(found: analyze.Findings) -> Iterator[str]:
    if found.moves:
        yield f"After {len(found.moves)} moves:"
    yield from ("", *found.board(), "", in_colour(found.headline(), found.analysis.verdict), *found.of_the_game())
    if options := found.options():
        yield ""
    for move, words, verdict in options:
        mark = "  <- throws the win away" if found.analysis.verdict.is_win and verdict == "unwinnable" else ""
        yield f"  {move:10} {words:42} {in_colour(verdict + mark, verdict)}"


def _review(found: analyze.Findings) -> Iterator[str]:
    analysis, (remarks, lesser) = found.analysis, found.remarks()
    yield from ("", in_colour(found.headline(), analysis.verdict), "", *found.board(), "")
    for remark, move in remarks:
        yield f"{bold(f'Move {remark.number}, {remark.kind}: ')}{move}."
        yield from (fill(remark.words, 100, initial_indent="  ", subsequent_indent="  "), "")
    if lesser:
        yield from (f"Smaller mistakes: {'moves' if lesser[1:] else 'move'} {', '.join(map(str, lesser))}.", "")
    if analysis.reason:
        yield f"The last position is {analysis.verdict}: {analysis.reason}."
    yield fill(found.account(), 100)
