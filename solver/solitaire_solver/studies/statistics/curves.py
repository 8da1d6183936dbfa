"""Finds the setting against which win rates can be drawn."""

from collections import defaultdict
from typing import Any, NamedTuple

from ...formats.results.rows import named_settings
from ...games.registry import GAMES
from ...games.settings import Setting
from .standings import GameTally
from .tally import Tally


class Curves(NamedTuple):
    setting: Setting
    by_name: dict[str, dict[Any, Tally]]  # the tallies that differ in nothing else, by their value of it

    def values(self) -> list[Any]:
        """In rising order, with no limit last; words are in the order declared."""
        found = {value for curve in self.by_name.values() for value in curve}
        if self.setting.numbers:
            return sorted(found, key=lambda value: (value is None, value))
        return [value for value in dict.fromkeys(self.setting.words.values()) if value in found]


def _value_of(setting: Setting, tally: Tally) -> Any:
    return tally.rules.get(setting.name, setting.default)


def varied_in(tallies: list[Tally]) -> list[Setting]:
    """The settings in which tallies of one game differ."""
    settings = GAMES[tallies[0].game].settings().values() if len({one.game for one in tallies}) == 1 else ()
    return [setting for setting in settings if len({_value_of(setting, one) for one in tallies}) > 1]


def short_name(tally: Tally, settings: list[Setting]) -> str:
    player = [tally.name.removeprefix(f"{tally.rules_name}, ")] if isinstance(tally, GameTally) else []
    return ", ".join([*named_settings(tally.rules, [setting.name for setting in settings]), *player])


def curves_of(tallies: list[Tally]) -> Curves | None:
    """Against the setting that makes the fewest curves. None if no two tallies differ in just one setting."""
    found, varied = [], varied_in(tallies)
    for setting in varied:
        by_name = defaultdict[str, dict[Any, Tally]](dict)
        for one in tallies:
            by_name[short_name(one, [other for other in varied if other != setting])][_value_of(setting, one)] = one
        found += [Curves(setting, by_name)] if len(by_name) < len(tallies) else []
    return min(found, key=lambda curves: (len(curves.by_name), not curves.setting.numbers), default=None)
