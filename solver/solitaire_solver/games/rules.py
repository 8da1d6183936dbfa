"""Combines the settings of a file, of options and of a numbering into a game's rules."""

from collections.abc import Mapping
from typing import Any

from ..support.errors import InputError
from .registry import DEFAULT_GAME, GAMES, SETTINGS, AnyRules, game_of, games_with, is_foreign
from .settings import OPEN
from .shuffles.numberings import numbering_named

Settings = Mapping[str, Any]


def with_defaults(own: Settings, defaults: Settings) -> Settings:
    """Fills in a deal's settings from the defaults, leaving out those of another game than the one it names."""
    fitting = {name: value for name, value in defaults.items() if not is_foreign(name, own.get("game"))}
    return {**fitting, **own}


def settings_in_force(own: Settings, overrides: Settings) -> Settings:
    """A file's own settings, overridden by options. If an option changes the game, none of the file's holds.

    Vegas as an option brings its pass limit also to a file that says `passes: unlimited`, as every written one does.
    """
    if overrides.get("scoring") == "vegas" != own.get("scoring") and own.get("passes", OPEN) is None:
        own = {**own, "passes": OPEN}
    game = overrides.get("game")
    return {**own, **overrides} if game is None or own.get("game", game) == game else overrides


def rules_from(settings: Settings) -> AnyRules:
    """Builds the rules that the settings describe. A setting of another game is an error."""
    game = settings.get("game", DEFAULT_GAME)
    if foreign := min((name for name in settings if is_foreign(name, game)), default=None):
        raise InputError(f"{SETTINGS[foreign].label} is a setting of {games_with(foreign)[0]}, and the game is {game}")
    rules: AnyRules = GAMES[game].rules_type(**{name: settings[name] for name in settings.keys() & SETTINGS})
    return rules


def with_numbering_rules(shuffle: str, stated: Settings, draw: int | None = None) -> Settings:
    """Fills in the settings as the numbering's program has them. `draw` is one that the number's spelling shows."""
    numbering = numbering_named(shuffle)
    draw = stated.get("draw", draw or numbering.draw)
    return with_defaults(stated, {"draw": draw, "worry_back": draw not in numbering.draws_without_worry_back})


def leaves_the_draw_open(settings: Settings) -> bool:
    return "draw" not in settings and not is_foreign("draw", settings.get("game"))


def settings_of(rules: AnyRules | None) -> dict[str, Any]:
    if rules is None:
        return {}
    game = game_of(rules)
    return {"game": game.name} | {name: getattr(rules, name) for name in game.settings()}
