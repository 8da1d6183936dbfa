import json
from pathlib import Path
from typing import Any

import click

from solitaire_solver.batch.statistics import tally
from solitaire_solver.errors import require_extra

from ..options import INPUT, OUTPUT, json_option, source_of
from ..overwriting import force_option, keep_results


@click.command("stats")
@click.argument("files", type=INPUT, nargs=-1, required=True)
@click.option("--plot", "picture", type=OUTPUT, help="Draw them in this .png, .svg or .pdf file.")
@force_option
@json_option
def command(files: tuple[str, ...], picture: Path | None, force: bool, as_json: bool) -> None:
    """Sum up batch results, for each set of rules.

    A deal counts once. The interval counts unknowns as losses at its low end, and as wins at its high end.

    \b
    Examples:
      solitaire-solve stats results.jsonl
      solitaire-solve stats draw1.csv draw3.csv --plot rates.png
    """
    if picture:
        require_extra("matplotlib", "plot", "--plot")
        picture = picture if picture.suffix else picture.with_name(picture.name + ".png")
        if not force:
            keep_results(picture, *files)
    tallies = tally((file, source_of(file)) for file in files)
    for one in tallies:
        click.echo(json.dumps(one.summary()) if as_json else "\n".join([one.name, *_described(one.summary()), ""]))
    if picture:
        from solitaire_solver.batch.plot import plot

        plot(tallies, picture)


def _described(summary: dict[str, Any]) -> list[str]:
    low, high = summary["interval"]
    lines = {
        "deals": "{deals:,}: {wins:,} wins, {losses:,} losses, {unknown:,} unknown".format(**summary),
        "win rate": f"{summary['win_rate']:.2%} (95% interval {low:.2%} to {high:.2%})",
        "time": ", ".join(f"{name} {1000 * time:,.2f} ms" for name, time in summary["seconds"].items()),
        "length": ", ".join(f"{name} {length:.4g}" for name, length in (summary["length"] or {}).items()),
        "scores": ", ".join(f"{score}: {count:,}" for score, count in summary["scores"].items()),
        "hardest": ", ".join(
            f"{row['seed'] or 'line ' + str(row['line'])} ({row['seconds']:.3g} s)" for row in summary["hardest"]
        ),
    }
    return [f"  {name:9} {text}" for name, text in lines.items() if text]
