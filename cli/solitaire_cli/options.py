"""The options that several commands share, and the values that are made of them."""

import re
from collections.abc import Callable
from functools import partial, reduce
from typing import TYPE_CHECKING, Any

import click

from solitaire_solver import InputError, Limits
from solitaire_solver.formats.text.settings import settings_from
from solitaire_solver.games.registry import DEFAULT_GAME, GAMES, SETTINGS, games_with
from solitaire_solver.games.rules import Settings
from solitaire_solver.games.settings import Setting
from solitaire_solver.games.shuffles.numberings import NUMBERINGS
from solitaire_solver.games.solve import BACKENDS, Goal
from solitaire_solver.support.limits import MOST_JOBS, ProcessLimits, cores

if TYPE_CHECKING:
    from pathlib import Path

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
Options = dict[str, Any]


class _OutputPath(click.Path):
    """Gives a `pathlib.Path`, and loads that module only then, as it takes longer than an easy deal."""

    def coerce_path_result(self, value: Any) -> Any:
        from pathlib import Path

        return Path(value)


INPUT = click.Path(dir_okay=False, allow_dash=True, readable=False)
OUTPUT = _OutputPath(dir_okay=False)
JOBS = click.IntRange(1, MOST_JOBS)


def together(*decorators: Decorator) -> Decorator:
    return lambda function: reduce(lambda decorated, decorator: decorator(decorated), reversed(decorators), function)


def _size(text: str) -> int:
    size = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]+)?) ?([KMGT]?)(?:I?B)?", text.upper())
    if not size:
        raise click.BadParameter(f"{text!r} is not a size such as 512M or 2G")
    return int(float(size[1]) * 1024 ** " KMGT".index(size[2] or " "))


def _only_one(_: click.Context, option: click.Parameter, values: tuple[Any, ...]) -> Any:
    """Refuses differing values, of which click would take the last in silence."""
    if len(set(values)) > 1:
        remedy = "; `batch` takes several values of a rule" if option.name in SETTINGS else ""
        raise click.UsageError(f"{option.opts[0]} is given more than once, with different values{remedy}")
    return next(iter(values), None)


def single_option(*names: str, **more: Any) -> Decorator:
    return click.option(*names, multiple=True, callback=_only_one, **more)


def _words(setting: Setting, _: click.Context, __: click.Parameter, typed: str) -> list[str]:
    return [word for word in setting.words if word.startswith(typed)]


def _option_for(setting: Setting, takes_several: bool = False) -> Decorator:
    name, about = f"--{setting.label}", f"{' and '.join(games_with(setting.name)).title()}: {setting.about}."
    about += f"  [default: {setting.spelled(setting.default)}]"
    option = partial(click.option, multiple=True) if takes_several else single_option
    if setting.is_switch:
        return option(f"{name}/--no-{setting.label}", default=(), help=about)
    if not setting.numbers and takes_several:  # which may be joined by commas
        return option(name, metavar=f"[{'|'.join(setting.words)}]", help=about, shell_complete=partial(_words, setting))
    if not setting.numbers:
        return option(name, type=click.Choice(list(setting.words)), help=about)
    if setting.words:
        return option(name, metavar=f"N|{next(iter(setting.words))}", help=about)
    span = f"{setting.numbers[0]}..{setting.numbers[-1]}"
    return option(name, type=str if takes_several else int, metavar=span, help=about)


_game_option = single_option("--game", type=click.Choice(list(GAMES)), help=f"[default: {DEFAULT_GAME}]")
rule_options = together(_game_option, *map(_option_for, SETTINGS.values()))
several_rule_options = together(_game_option, *(_option_for(setting, True) for setting in SETTINGS.values()))
shuffle_option = single_option(
    "--shuffle", type=click.Choice(list(NUMBERINGS)), help="Whose numbers.  [default: pysolfc]"
)
_number_and_rules = together(
    single_option("--seed", metavar="N", help="A game number or a Green Felt address, in place of FILE."),
    shuffle_option,
    rule_options,
)
deal_options = together(click.argument("file", type=INPUT, required=False), _number_and_rules)
game_options = together(click.argument("files", type=INPUT, nargs=-1, metavar="[FILE]..."), _number_and_rules)
limit_options = together(
    click.option("--time-limit", type=float, default=60, metavar="SECONDS", show_default=True, help="For each deal."),
    click.option("--memory", type=_size, default="1G", metavar="SIZE", show_default=True, help="For each process."),
)
search_options = together(
    click.option("--backend", type=click.Choice(BACKENDS), default="auto", show_default=True, help="Who decides."),
    click.option("--shortest", is_flag=True, help="Find the win with the fewest moves."),
    click.option("--max-score", is_flag=True, help="Find the most cards that can reach the foundations."),
    limit_options,
)
worker_options = together(
    click.option("--jobs", type=JOBS, default=cores, help="Processes.  [default: all cores]"),
    click.option("--scheduler", metavar="ADDRESS", help="Run on the workers of this Dask scheduler instead."),
)
threads_option = click.option(
    "--jobs",
    "threads",
    type=JOBS,
    default=cores,
    help="Threads for --shortest.  [default: all cores]",
)
after_option = click.option(
    "--after", type=click.IntRange(0), metavar="N", help="Of a transcript: the position after N of its moves."
)
left_option = click.option(
    "--left-to-draw", type=click.IntRange(0, 24), metavar="N", help="The cards in the stock, which no picture shows."
)
force_option = click.option("--force", is_flag=True, help="Replace a file even if that would lose what it holds.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")


def settings_in(options: Options) -> Settings:
    return settings_from({name: options[name] for name in ("game", *SETTINGS) if options[name] is not None})


def limits_in(options: Options) -> Limits:
    return ProcessLimits(options["time_limit"], options["memory"], jobs=options.get("threads", 1))


def goal_in(options: Options) -> Goal:
    if options["shortest"] and options["max_score"]:
        raise InputError("--shortest and --max-score ask different questions; give one of them")
    return "shortest" if options["shortest"] else "max-score" if options["max_score"] else "win"


def require_a_page(output: "Path") -> None:
    if output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"-o writes a page, so its name must end in .html, and {output} does not")
