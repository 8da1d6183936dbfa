"""What files of results add up to."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from solitaire_solver.studies.statistics.comparison import compare
from solitaire_solver.studies.statistics.standings import standings
from solitaire_solver.studies.statistics.tallies import tally
from solitaire_solver.support.errors import InputError, require_extra
from solitaire_solver.support.memory import MEGABYTE, system_has
from solitaire_solver.support.overwriting import refuse_inputs
from solitaire_solver.support.sources import source_of

PLOT_MEMORY = 260 * MEGABYTE


class Sums(NamedTuple):
    names: list[str]  # of the rules: one, or the two that are compared
    fields: dict[str, Any]


def run(files: Sequence[str], paired: bool, picture: Path | None, force: bool) -> Iterator[Sums]:
    """For each set of rules and player; or if `paired`, the second file against the first. The picture comes last."""
    if paired and len(files) != 2:
        raise InputError(f"--compare takes two files, not {len(files)}")
    check = None
    if picture:
        require_extra("matplotlib", "plot", "--plot")
        if not system_has(PLOT_MEMORY):  # NumPy ends the process if it runs out as it loads
            raise MemoryError
        from solitaire_solver.studies.statistics.plot import plot, require_a_plot

        picture = picture if picture.suffix else picture.with_name(picture.name + ".png")
        if not force:
            refuse_inputs(picture, *files)
            (check := partial(require_a_plot, picture))()
    sources = [(file, source_of(file)) for file in files]
    if paired:
        *tallies, found = compare(*sources)
        yield Sums([one.name for one in tallies], found)
    else:
        tallies, players = (sorted_out := tally(sources)).all(), sorted_out.of_players()
        of_players: dict[object, dict[str, Any]] = dict(zip(players, standings(players), strict=True))
        yield from (Sums([one.name], _joined(one.summary(), of_players.get(one, {}))) for one in tallies)
    if picture:
        plot(tallies, picture, check)


def _joined(summary: dict[str, Any], standing: dict[str, Any]) -> dict[str, Any]:
    return summary | {name: value for name, value in standing.items() if name not in summary}
