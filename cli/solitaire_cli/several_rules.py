"""Turns several values of the rule options into every combination of them."""

import re
from itertools import product
from math import prod
from typing import Any, NamedTuple

from solitaire_solver import InputError
from solitaire_solver.formats.text.settings import setting_value
from solitaire_solver.games.registry import SETTINGS
from solitaire_solver.games.rules import Settings
from solitaire_solver.games.settings import Setting

from .options import Options

MOST_COMBINATIONS = 200


class Combinations(NamedTuple):
    settings: list[Settings]
    varied: tuple[str, ...]  # the names of those with several values


def combinations_in(options: Options) -> Combinations:
    values = {name: _values_of(setting, options[name]) for name, setting in SETTINGS.items() if options[name]}
    if (count := prod(map(len, values.values()))) > MOST_COMBINATIONS:
        raise InputError(f"a batch may have at most {MOST_COMBINATIONS} sets of rules, and these values make {count:,}")
    game = {"game": options["game"]} if options["game"] else {}
    settings: list[Settings] = [game | dict(zip(values, one, strict=True)) for one in product(*values.values())]
    return Combinations(settings, tuple(name for name in values if values[name][1:]))


def _values_of(setting: Setting, given: tuple[str | bool, ...]) -> list[Any]:
    """Each value once. Several may be given as `1,3`, and numbers as `1..5`."""
    values: list[Any] = []
    for word in (part.strip() for one in given for part in str(one).split(",")):
        if not (span := re.fullmatch(r"([0-9]{1,9})\.\.([0-9]{1,9})", word)):
            values.append(setting.plain(setting_value(setting.name, word)))
        elif 0 <= int(span[2]) - int(span[1]) < MOST_COMBINATIONS:
            values += map(setting.plain, range(int(span[1]), int(span[2]) + 1))
        else:
            raise InputError(f"--{setting.label} {word} must rise, by less than {MOST_COMBINATIONS}")
    return list(dict.fromkeys(values))
