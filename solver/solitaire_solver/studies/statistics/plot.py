"""Draws the statistics."""

from itertools import accumulate
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...support.errors import InputError
from ...support.files import Check, replacing
from ...support.overwriting import has_content, refusal
from .tally import Tally

_MAKER = "solitaire-solve stats"
_FIELD_OF_MAKER = {"png": "Software", "svg": "Creator", "pdf": "Creator"}
_BEGINNINGS = b"\x89PNG", b"<?xml", b"%PDF"
LARGEST_PLOT = 20_000_000  # bytes


def require_a_plot(path: Path) -> None:
    """Refuses a file that has content and lacks the mark that `plot` leaves."""
    if has_content(path):
        with path.open("rb") as file:
            content = file.read(LARGEST_PLOT)
        if not content.startswith(_BEGINNINGS) or _MAKER.encode() not in content:
            raise refusal(path, "is not known to be one of these plots")


def _win_rates(axes: Axes, tallies: list[Tally]) -> None:
    for number, tally in enumerate(tallies):
        summary = tally.summary()
        rate, (low, high) = summary["win_rate"], summary["interval"]
        error = [[100 * max(0, rate - low)], [100 * max(0, high - rate)]]
        axes.barh(number, 100 * rate, xerr=error, color=f"C{number}", capsize=3)
        axes.text(100 * high + 1, number, f"{rate:.2%}", va="center")
    axes.set_yticks(range(len(tallies)), [tally.name.replace(", ", "\n", 1) for tally in tallies])
    axes.set(title="Win rate, with its 95% interval", xlabel="%", xlim=(0, 125), xticks=range(0, 101, 20))
    axes.invert_yaxis()


def plot(tallies: list[Tally], path: Path, check: Check) -> None:
    with_scores = any(tally.scores for tally in tallies)
    figure = Figure(figsize=(15 + 4 * with_scores, max(4, 0.5 * len(tallies))), layout="constrained")
    rates, times, lengths, *scores = figure.subplots(1, 3 + with_scores)
    _win_rates(rates, tallies)
    for number, tally in enumerate(tallies):
        slowest_first = sorted(tally.seconds, reverse=True)
        slower = accumulate(tally.seconds[time] / tally.seconds.total() for time in slowest_first)
        times.loglog(slowest_first, list(slower), color=f"C{number}")
        for axes, counts in zip([lengths, *scores], [tally.lengths, tally.scores], strict=False):
            axes.bar(
                list(counts), [count / counts.total() for count in counts.values()], 1, color=f"C{number}", alpha=0.5
            )
    times.set(title="Time", xlabel="seconds", ylabel="share of deals that take as long")
    lengths.set(title="Length of the wins", xlabel="moves", ylabel="share of wins")
    for axes in scores:
        axes.set(title="Score", xlabel="cards on the foundations", ylabel="share of deals", yscale="log")
    format = path.suffix[1:].lower()
    mark = {_FIELD_OF_MAKER[format]: _MAKER} if format in _FIELD_OF_MAKER else None
    try:
        with replacing(path, binary=True, check=check) as file:
            figure.savefig(file, format=format, metadata=mark)
    except ValueError as error:
        raise InputError(f"cannot draw {path}: {error}") from None
