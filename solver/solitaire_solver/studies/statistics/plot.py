"""Draws the statistics."""

from functools import partial
from itertools import accumulate
from math import ceil
from pathlib import Path
from typing import Any, TypeAlias

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D

from ...support.errors import InputError
from ...support.files import Check, replacing
from ...support.overwriting import has_content, refusal
from .curves import Curves, curves_of, short_name, varied_in
from .tally import Tally

_MAKER = "solitaire-solve stats"
_FIELD_OF_MAKER = {"png": "Software", "svg": "Creator", "pdf": "Creator"}
_BEGINNINGS = b"\x89PNG", b"<?xml", b"%PDF"
LARGEST_PLOT = 20_000_000  # bytes
_MARKERS = "os^Dv"
_SPREADS = {
    "lengths": {"title": "Length of the wins", "xlabel": "moves", "ylabel": "share of wins"},
    "scores": {"title": "Score", "xlabel": "cards on the foundations", "ylabel": "share of deals", "yscale": "log"},
}

Colours: TypeAlias = dict[Tally, Any]


def require_a_plot(path: Path) -> None:
    """Refuses a file that has content and lacks the mark that `plot` leaves."""
    if has_content(path):
        with path.open("rb") as file:
            content = file.read(LARGEST_PLOT)
        if not content.startswith(_BEGINNINGS) or _MAKER.encode() not in content:
            raise refusal(path, "is not known to be one of these plots")


def _with_error(tally: Tally) -> tuple[float, float, float]:
    """The win rate in per cent, and how far its interval reaches below and above."""
    summary = tally.summary()
    rate, (low, high) = summary["win_rate"], summary["interval"]
    return 100 * rate, 100 * max(0, rate - low), 100 * max(0, high - rate)


def _win_rates(axes: Axes, colours: Colours) -> None:
    for number, (tally, colour) in enumerate(colours.items()):
        rate, below, above = _with_error(tally)
        axes.barh(number, rate, xerr=[[below], [above]], color=colour, capsize=3)
        axes.text(rate + above + 1, number, f"{rate:.2f}%", va="center")
    axes.set_yticks(range(len(colours)), [tally.name.replace(", ", "\n", 1) for tally in colours], parse_math=False)
    axes.set(title="Win rate, with its 95% interval", xlabel="%", xlim=(0, 125), xticks=range(0, 101, 20))
    axes.invert_yaxis()


def _curves(axes: Axes, curves: Curves) -> None:
    """Only numbers are joined by a full line. No limit stands a little past the last of them.

    A few curves are black, as the colours of the other panels mean something else.
    """
    setting, values = curves.setting, curves.values()
    numbers = [value for value in values if value is not None] if setting.numbers else []
    past = numbers[-1] + max(1, (numbers[-1] - numbers[0]) / 5) if numbers else 0
    places = dict(zip(values, [*numbers, past] if numbers else range(len(values)), strict=False))
    for number, (name, curve) in enumerate(curves.by_name.items()):
        points = [(places[value], *_with_error(curve[value])) for value in values if value in curve]
        x, rates, below, above = zip(*points, strict=True)
        style: dict[str, Any] = {"color": "black" if len(curves.by_name) <= len(_MARKERS) else f"C{number}"}
        marker, face = _MARKERS[number % len(_MARKERS)], "white" if number % 2 else None
        axes.errorbar(x, rates, [below, above], fmt=marker, mfc=face, capsize=3, label=name, zorder=3, **style)
        joined = sum(place in numbers for place in x)
        axes.plot(x[:joined], rates[:joined], **style)
        axes.plot(x[max(0, joined - 1) :], rates[max(0, joined - 1) :], ":", **style)
    shown = [*values[: -1 : 1 + len(values) // 13], values[-1]]
    axes.set_xticks([places[value] for value in shown], [setting.spelled(value) for value in shown])
    axes.set(title="Win rate, with its 95% interval", xlabel=setting.label, ylabel="%")
    axes.margins(x=0.1)
    axes.grid(alpha=0.3)
    if len(curves.by_name) > 1:
        _as_plain_text(axes.legend())


def _times(axes: Axes, colours: Colours) -> None:
    for tally, colour in colours.items():
        slowest_first = sorted(tally.seconds, reverse=True)
        slower = accumulate(tally.seconds[time] / tally.seconds.total() for time in slowest_first)
        axes.loglog(slowest_first, list(slower), ".-" if len(slowest_first) < 10 else "-", color=colour)
    axes.set(title="Time", xlabel="seconds", ylabel="share of deals that take as long")


def _spreads(axes: Axes, colours: Colours, spread: str) -> None:
    for tally, colour in colours.items():
        if counts := getattr(tally, spread):
            values = sorted({near for value in counts for near in (value - 1, value, value + 1)})
            shares = [counts[value] / counts.total() for value in values]
            axes.plot(values, shares, drawstyle="steps-mid", color=colour)
            axes.fill_between(values, shares, step="mid", color=colour, alpha=0.4 / len(colours))
    axes.set(**_SPREADS[spread])


def _as_plain_text(legend: Legend) -> None:
    for text in legend.get_texts():
        text.set_parse_math(False)


def figure_of(tallies: list[Tally]) -> Figure:
    """A panel for each thing that the tallies have figures of."""
    palette = colormaps["tab10"] if len(tallies) <= 10 else colormaps["turbo"].resampled(len(tallies))
    colours, curves = {tally: palette(number) for number, tally in enumerate(tallies)}, curves_of(tallies)
    panels = [partial(_curves, curves=curves) if curves else partial(_win_rates, colours=colours)]
    if any(any(tally.seconds) for tally in tallies):
        panels.append(partial(_times, colours=colours))
    for spread in _SPREADS:
        if any(getattr(tally, spread) for tally in tallies):
            panels.append(partial(_spreads, colours=colours, spread=spread))
    varied = varied_in(tallies)
    per_row = 1 + len(panels) if len(varied) < 3 else len(panels)
    height = 4.3 + 0.25 * ceil(len(tallies) / per_row) if curves else max(4, 0.5 * len(tallies))
    figure = Figure(figsize=(2 + 4.3 * len(panels), height), layout="constrained")
    for axes, draw in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True):
        draw(axes)
    if curves and panels[1:]:  # without the bars, nothing else says whose each colour is
        names = [short_name(tally, varied) for tally in tallies]
        keys = [Line2D([], [], color=colour) for colour in colours.values()]
        _as_plain_text(figure.legend(keys, names, loc="outside lower right", ncols=per_row, frameon=False))
    return figure


def plot(tallies: list[Tally], path: Path, check: Check) -> None:
    figure = figure_of(tallies)
    format = path.suffix[1:].lower()
    mark = {_FIELD_OF_MAKER[format]: _MAKER} if format in _FIELD_OF_MAKER else None
    try:
        with replacing(path, binary=True, check=check) as file:
            figure.savefig(file, format=format, metadata=mark)
    except ValueError as error:
        raise InputError(f"cannot draw {path}: {error}") from None
